"""HTTP and the WebSocket. All of it, and every guest's presenter, runs on the page's thread."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from aiohttp import WSMsgType, web
from msgspec import json
from msgspec.structs import asdict

from net.transport.addresses import is_own
from roborally.web import gestures, limits, moving
from roborally.web.blocks import View
from roborally.web.files import page_files
from roborally.web.host import PageHost
from roborally.web.reception import Reception, Visit

TICK = 0.025  # seconds, while robots move on a page
TOUR_TICK = 0.1  # while a page shows the flags
IDLE_TICK = 0.4  # unless there is news from the table or from a page
HEARTBEAT = 0.7  # a page that hears nothing for two seconds connects again
OPENED_ELSEWHERE = 4001  # a code for closing, after which the page waits for a tap

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{host} {others}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-store",  # or a script that was cut off could stay in the cache
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# Bad requests are the sender's problem, and must not fill the terminal or the log.
_quiet = logging.Logger("requests", logging.CRITICAL)


def run(host: PageHost, listener: socket.socket) -> None:
    """Returns once the table has stopped."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(Server(host).serve(listener))


class Server:
    """Serves the page's files and a socket for each page, and keeps the guests' screens running."""

    def __init__(self, host: PageHost) -> None:
        self._host = host
        self._reception = Reception(host)
        self._sockets: set[PageSocket] = set()
        self._gate: limits.Gate
        self._news = asyncio.Event()
        self._clock_ms = round(monotonic() * 1000)
        self._bucket_of = limits.buckets(limits.MESSAGES_PER_SECOND, limits.BURST)

    async def serve(self, listener: socket.socket) -> None:
        self._gate = limits.Gate(web.Server(self._answer, access_log=None, logger=_quiet))
        loop = asyncio.get_running_loop()
        port = await loop.create_server(self._gate.protocol, sock=listener)
        self._host.table.on_new_views = partial(self._hear_from_table, loop)
        try:
            await self._keep_time()
            port.close()
            await asyncio.sleep(4 * TICK if self._sockets else 0)  # for the last views to go out
        finally:
            self._gate.close()

    def _hear_from_table(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._news.set)

    async def _keep_time(self) -> None:
        host, has_stopped = self._host, False
        while not has_stopped:
            has_stopped = host.table.has_stopped  # one more turn follows, to tell the guests
            await (asyncio.sleep(TICK) if has_stopped or self._reception.is_playing_back else self._idle())
            self._pass_time()
            for page_socket in self._sockets:
                page_socket.wake_if_due(is_last=has_stopped)
            host.is_showing_a_race = self._reception.is_showing_a_race
            host.refresh_address()

    async def _idle(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(TOUR_TICK if self._reception.is_moving else IDLE_TICK):
                await self._news.wait()
        self._news.clear()

    def _pass_time(self) -> None:
        before, self._clock_ms = self._clock_ms, round(monotonic() * 1000)
        self._reception.tick(self._clock_ms - before)

    def _expect_change(self) -> None:
        """A gesture may start a playback, to which the time before the gesture must not be added."""
        self._pass_time()
        self._news.set()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        # A page on the internet can point a name of its own at this computer, so only addresses will do.
        host = request.headers.get("Host", "")
        name, _, port = host.partition(":")
        if not (name == "localhost" or is_own(name)) or not (port.isascii() and port.isdecimal()):
            return _refusal(421)
        if request.method not in ("GET", "HEAD"):
            return _refusal(405)
        origin = request.headers.get("Origin", "")
        may_move_here = moving.may_move_here(origin, self._host.table.view)
        if request.path == "/socket":
            is_moving = origin != f"http://{host}"
            if is_moving and not may_move_here:
                return _refusal(403)
            return await self._talk(request, is_moving)
        if not (file := page_files().get(request.path)):
            return _refusal(404)
        headers = HEADERS | {
            "Content-Security-Policy": POLICY.format(host=host, others=moving.OTHER_COMPUTERS)
        }
        if may_move_here:  # such a page asks for a file before it opens a socket
            headers["Access-Control-Allow-Origin"] = origin
        if takes_gzip := "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        body = file.gzipped if takes_gzip else file.plain
        response = web.Response(body=body, headers=headers, content_type=file.content_type, charset="utf-8")
        response.force_close()
        return response

    async def _talk(self, request: web.BaseRequest, is_moving: bool) -> web.StreamResponse:
        page = web.WebSocketResponse(
            timeout=1,
            autoping=False,  # so that pings count as messages too
            heartbeat=limits.SILENT_SECONDS,
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES,
        )
        await page.prepare(request)
        first, transport = await page.receive(), request.transport
        hello = gestures.decode(first.data) if first.type == WSMsgType.TEXT else None
        if not transport:
            return page
        if isinstance(hello, gestures.Hello):
            self._gate.keep(transport)
            self._host.has_had_visitors = True
            self._expect_change()
            visit = self._reception.begin(hello, request.remote or "", is_moving)
            page_socket = PageSocket(page, visit, self._bucket_of(hello.ticket), self._expect_change)
            self._sockets.add(page_socket)
            try:
                await page_socket.run()
            finally:
                self._sockets.remove(page_socket)
                self._reception.end(visit)
        transport.abort()
        return page


class PageSocket:
    """The socket of one page. Only its latest view is ever sent, so nothing piles up for a slow reader."""

    def __init__(
        self,
        page: web.WebSocketResponse,
        visit: Visit,
        bucket: limits.TokenBucket,
        before_gesture: Callable[[], None],
    ) -> None:
        self._page, self._visit, self._bucket, self._before_gesture = page, visit, bucket, before_gesture
        self._due = asyncio.Event()
        self._sent: View | None = None
        self._sent_at = 0.0

    async def run(self) -> None:
        """Returns when the page has gone, or has broken a limit."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._tell())]
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                with suppress(ConnectionError, TimeoutError):
                    task.result()
        except Exception:
            logging.getLogger(__name__).exception("A guest's page has failed")
        finally:
            for task in tasks:
                task.cancel()

    def wake_if_due(self, is_last: bool) -> None:
        visit, is_quiet = self._visit, monotonic() > self._sent_at + HEARTBEAT
        if is_last or is_quiet or visit.is_displaced or not visit.still_sees(self._sent):
            self._due.set()

    async def _listen(self) -> None:
        async for message in self._page:
            gesture = gestures.decode(message.data) if message.type == WSMsgType.TEXT else None
            if not self._bucket.spend(limits.TEXT_COST if isinstance(gesture, gestures.Write) else 1):
                return
            if message.type == WSMsgType.PING:
                await self._page.pong(message.data)
            elif message.type != WSMsgType.PONG:
                if not gesture:
                    return
                self._before_gesture()
                if not self._visit.is_displaced:
                    self._visit.act(gesture)
                    self._due.set()
                    await asyncio.sleep(0)  # the other pages get their turn between two gestures

    async def _tell(self) -> None:
        while not self._visit.is_displaced:
            self._due.clear()
            view, known = self._visit.view(), asdict(self._sent) if self._sent else {}
            news = {
                part: new for part, new in asdict(view).items() if part not in known or known[part] != new
            }
            self._sent, self._sent_at = view, monotonic()
            async with asyncio.timeout(limits.SILENT_SECONDS):
                await self._page.send_str(json.encode(news).decode())
            await self._due.wait()
        async with asyncio.timeout(limits.SILENT_SECONDS):
            await self._page.close(code=OPENED_ELSEWHERE)


def _refusal(status: int) -> web.Response:
    response = web.Response(status=status, headers=HEADERS)
    response.force_close()
    return response
