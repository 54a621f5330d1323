"""TCP links to the other peers of one table, each proved to lead to the key that it claims."""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Protocol

from net.hashing import Malformed, digest
from net.identity import Identity, Key, is_signature
from net.record.entries import Json
from net.transport.addresses import DEFAULT_PORT, Address
from net.transport.inbox import Job
from net.transport.network_thread import NetworkThread
from net.transport.wire import (
    GREETING_TIME,
    LINK_ERRORS,
    MAX_FRAME,
    Hello,
    Incompatible,
    Stream,
    Versions,
    Welcome,
    greet_any,
)

MAX_GREETINGS = 64  # connections that have yet to prove a key; one more displaces the oldest
MAX_STRANGERS = 16  # links to peers that are not sought
MAX_UNSENT = 4 * MAX_FRAME  # bytes that wait to be sent on one link
MAX_BACKLOG = 4 * MAX_FRAME  # bytes from one link that wait for the listener
CALL_SIZE = 500  # about what a waiting call takes in memory, beside its frame
FRAMES_PER_SECOND = 2_000  # a large frame counts as several
LINK_SILENCE = 3.5  # TCP would back off for minutes, so a silent link is dropped and dialled again
KEEP_ALIVE = 1.5  # a link on which nothing has been sent for so long gets an empty frame
REDIAL = 0.5


class Listener(Protocol):
    """Whoever is told what happens on a mesh."""

    def link(self, key: Key) -> None: ...

    def unlink(self, key: Key) -> None: ...

    def receive(self, key: Key, frame: bytes, /) -> bool | None:
        """Raises `Malformed` to have the link cut. Returns False if the frame held no news."""


class _Backlog:
    """Counts the bytes that wait for the listener. Each thread writes one number, so no lock is needed."""

    def __init__(self) -> None:
        self.posted = 0  # by the network thread
        self.handled = 0  # by the listener's thread

    @property
    def is_full(self) -> bool:
        return self.posted - self.handled > MAX_BACKLOG


class _Link:
    """A connection to a peer that has proved its key."""

    def __init__(self, key: Key, stream: Stream, dialled_by: Key) -> None:
        self.key, self.stream, self.dialled_by = key, stream, dialled_by
        self.made = self.last_sent = self.last_heard = self._busy_until = monotonic()
        self.backlog = _Backlog()
        self.is_cut = False

    def send(self, frame: bytes) -> None:
        self.last_sent = monotonic()
        self.stream.write(frame)
        if self.stream.unsent > MAX_UNSENT:
            self.stream.abort()

    def check_limits(self, frame: bytes) -> None:
        """Counts a frame that has arrived. A link may run two seconds ahead of its rate."""
        now = self.last_heard = monotonic()
        self._busy_until = max(self._busy_until, now) + (1 + len(frame) // 16_000) / FRAMES_PER_SECOND
        if self._busy_until > now + 2 or self.backlog.is_full:
            raise Malformed("a flood")


class Mesh:
    """One peer's links: it listens, dials the peers that it seeks, and keeps each link alive.

    All of that happens on the network thread. The listener is never called there: each call is given to
    `post`, which passes it to the listener's own thread. So the links outlast a listener that is held up.
    """

    def __init__(
        self,
        network: NetworkThread,
        identity: Identity,
        table: str,
        versions: Versions,
        interface: str | None,
        listener: Listener,
        post: Callable[[Job], None],
    ) -> None:
        self._network, self._identity, self._table, self._versions = network, identity, table, versions
        self._interface, self._listener, self._post = interface, listener, post
        self.about: Json = {}  # the game's description of the table, which every caller is told
        self._sought: Mapping[Key, Sequence[Address]] = {}
        self._links: dict[Key, _Link] = {}
        self._dials: dict[Key, list[float]] = {}  # when each attempt under way began
        self._greetings: list[Stream] = []
        self._backlog = _Backlog()  # of all links, also those that have ended
        self._server: asyncio.Server | None = None
        self._closing = False

    def listen(self, port: int | None) -> int:
        """Returns the port. If none is given, it takes the default if that is free, and otherwise any."""
        return self._network.wait_for(self._listen(port))

    def seek(self, peers: Mapping[Key, Sequence[Address]]) -> None:
        """Keeps dialling these peers whenever they are not linked."""
        if peers != self._sought:
            self._sought = peers
            self._network.call(self._dial_missing)

    def is_missing_a_peer(self) -> bool:
        """Call it on the network thread."""
        return any(key not in self._links for key in self._sought)

    def send(self, frames: Sequence[tuple[Key, bytes]]) -> None:
        self._network.call(self._send, frames)

    def close(self) -> None:
        self._network.wait_for(self._close())

    async def _listen(self, port: int | None) -> int:
        new_stream, host = partial(Stream, self._on_connection), self._interface or "0.0.0.0"
        start = partial(asyncio.get_running_loop().create_server, new_stream, host)
        try:
            self._server = await start(port or DEFAULT_PORT)
        except OSError:
            if port:
                raise
            self._server = await start(0)
        self._network.spawn(self._maintain_links())
        return int(self._server.sockets[0].getsockname()[1])

    async def _close(self) -> None:
        self._closing = True
        if self._server:
            self._server.close()
        for link in self._links.values():
            with suppress(OSError):
                link.stream.finish()
        deadline = monotonic() + 0.3
        while self._links and monotonic() < deadline:
            await asyncio.sleep(0.01)

    def _send(self, frames: Sequence[tuple[Key, bytes]]) -> None:
        for key, frame in frames:
            if key in self._links and not self._closing:
                self._links[key].send(frame)

    async def _maintain_links(self) -> None:
        while not self._closing:
            self._dial_missing()
            for link in self._links.values():
                if monotonic() - link.last_heard > LINK_SILENCE:
                    link.stream.abort()
                elif monotonic() - link.last_sent > KEEP_ALIVE:
                    link.send(b"")
            await asyncio.sleep(REDIAL)

    def _dial_missing(self) -> None:
        now = monotonic()
        for key, addresses in self._sought.items():
            attempts = self._dials.setdefault(key, [])
            # An attempt made while the network was down may hang, so the next does not wait for it.
            if (
                addresses
                and key not in self._links
                and not self._closing
                and all(now - at > 1 for at in attempts)
            ):
                attempts.append(now)
                self._network.spawn(self._dial(key, addresses, now))

    def _statement(self, challenge: bytes, prover: Key, verifier: Key) -> str:
        return digest("link", self._table, challenge, prover, verifier)

    def _hello(self, to: Key, their_challenge: bytes, challenge: bytes = b"") -> Hello:
        me = self._identity.key
        return Hello(me, self._identity.sign(self._statement(their_challenge, me, to)), challenge)

    def _check(self, hello: Hello, challenge: bytes) -> Key:
        me = self._identity.key
        if hello.key == me or not is_signature(
            hello.signature, hello.key, self._statement(challenge, hello.key, me)
        ):
            raise Malformed("a forged greeting")
        return hello.key

    async def _dial(self, key: Key, addresses: Sequence[Address], began: float) -> None:
        stream = None
        try:
            try:
                _, stream, welcome = await greet_any(addresses, self._versions, self._interface, key)
                if key in self._links:
                    return
                stream.say(self._hello(key, welcome.challenge, challenge := secrets.token_bytes(32)))
                async with asyncio.timeout(GREETING_TIME):
                    proved = self._check(await stream.expect(Hello), challenge)
            finally:
                self._dials[key].remove(began)
            await self._serve(_Link(proved, stream, self._identity.key))
        except LINK_ERRORS:
            pass
        finally:
            if stream:
                stream.abort()

    def _on_connection(self, stream: Stream) -> None:
        self._greetings.append(stream)
        if len(self._greetings) > MAX_GREETINGS:
            self._greetings.pop(0).abort()
        self._network.spawn(self._accept(stream))

    async def _accept(self, stream: Stream) -> None:
        try:
            async with asyncio.timeout(GREETING_TIME):
                stream.say(self._versions)
                if not self._versions.matches(theirs := await stream.expect(Versions)):
                    raise Incompatible(theirs)
                challenge = secrets.token_bytes(32)
                stream.say(Welcome(self._table, self._identity.key, challenge, self.about))
                key = self._check(hello := await stream.expect(Hello), challenge)
            self._end_greeting(stream)
            if key in self._sought or len(self._links.keys() - self._sought.keys()) < MAX_STRANGERS:
                stream.say(self._hello(key, hello.challenge))
                await self._serve(_Link(key, stream, key))
        except LINK_ERRORS:
            pass
        finally:
            self._end_greeting(stream)
            stream.abort()

    def _end_greeting(self, stream: Stream) -> None:
        if stream in self._greetings:
            self._greetings.remove(stream)

    async def _serve(self, link: _Link) -> None:
        if self._backlog.is_full:
            return  # otherwise a link that was cut for its backlog could come back and add another
        if old := self._links.get(link.key):
            # When both dial at once, both keep the lower key's call. Otherwise the old link is a dead one.
            if old.dialled_by < link.dialled_by and link.made - old.made < GREETING_TIME:
                return
            old.stream.abort()
        self._links[link.key] = link
        self._tell_listener(link, partial(self._listener.link, link.key))
        try:
            await link.stream.listen(partial(self._on_frame, link))
        finally:
            if self._links.get(link.key) is link:
                del self._links[link.key]
                self._tell_listener(link, partial(self._listener.unlink, link.key))

    def _on_frame(self, link: _Link, frame: bytes) -> None:
        link.check_limits(frame)
        if frame and not self._closing:
            self._tell_listener(link, partial(self._deliver, link, frame), len(frame))

    def _tell_listener(self, link: _Link, call: Job, frame_size: int = 0) -> None:
        """Posts a call, and counts it as backlog until it is made."""
        size = CALL_SIZE + frame_size
        link.backlog.posted += size
        self._backlog.posted += size

        def job() -> object:
            link.backlog.handled += size
            self._backlog.handled += size
            return call()

        self._post(job)

    def _deliver(self, link: _Link, frame: bytes) -> bool | None:
        """Runs on the listener's thread."""
        try:
            return not link.is_cut and self._listener.receive(link.key, frame)
        except Malformed:
            link.is_cut = True
            self._network.call(link.stream.abort)
            return False
