"""Frames on a TCP stream, and the greeting that opens one."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, cast

from msgspec import Meta, Struct

from net.hashing import Data, Malformed, decode, encode
from net.identity import Key
from net.record.entries import Json, Name
from net.transport.addresses import Address

MAX_FRAME = 1_000_000
MAX_GREETING = 4_000
GREETING_TIME = 3.0
CHUNK = 32_768  # read from one link at a time, so that it cannot crowd out the others
Challenge = Annotated[bytes, Meta(max_length=32)]


class Versions(Struct, frozen=True):
    """The first frame each way. Its form never changes, so any two releases can tell which is behind."""

    release: Name
    protocol: int
    rules: int

    def matches(self, other: "Versions") -> bool:
        return (self.protocol, self.rules) == (other.protocol, other.rules)


class Welcome(Data, frozen=True):
    """The listener's second frame. Someone who is only looking hangs up after it."""

    table: Name
    key: Key
    challenge: Challenge
    about: Json  # the game's own description of the table


class Hello(Data, frozen=True):
    """Answers the other side's challenge."""

    key: Key
    signature: bytes
    challenge: Challenge = b""


class Incompatible(Exception):
    """The other side speaks another protocol, or plays by other rules."""

    def __init__(self, theirs: Versions) -> None:
        self.theirs = theirs


LINK_ERRORS = (OSError, EOFError, Malformed, Incompatible)  # a timeout is an OSError


class Stream(asyncio.BufferedProtocol):
    """A TCP connection that carries frames, each a four-byte length and so many bytes.

    During the greeting, `expect` awaits them one by one. After it, `listen` delivers them as they come.
    """

    def __init__(self, on_connection: Callable[["Stream"], None] = lambda _: None) -> None:
        self._on_connection = on_connection
        self._transport: asyncio.Transport
        self._chunk, self._unread = memoryview(bytearray(CHUNK)), bytearray()
        self._on_frame: Callable[[bytes], None] | None = None
        self._has_news = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._on_connection(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._has_news.set()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._chunk

    def buffer_updated(self, nbytes: int) -> None:
        self._unread += self._chunk[:nbytes]
        if self._on_frame:
            self._deliver_frames(self._on_frame)
        elif len(self._unread) > MAX_FRAME:
            self.abort()
        else:
            self._has_news.set()

    async def expect(self, shape: Any) -> Any:
        while (frame := self._take(MAX_GREETING)) is None:
            await self._wait_for_more()
        return decode(frame, shape)

    async def listen(self, on_frame: Callable[[bytes], None]) -> None:
        """Delivers frames, and raises `EOFError` when the link ends. `on_frame` may raise `Malformed`."""
        self._on_frame = on_frame
        self._deliver_frames(on_frame)
        while True:
            await self._wait_for_more()

    async def _wait_for_more(self) -> None:
        if self._transport.is_closing():
            raise EOFError
        self._has_news.clear()
        await self._has_news.wait()

    def _deliver_frames(self, on_frame: Callable[[bytes], None]) -> None:
        try:
            while (frame := self._take(MAX_FRAME)) is not None:
                on_frame(frame)
        except Malformed:
            self.abort()

    def _take(self, limit: int) -> bytes | None:
        size = int.from_bytes(self._unread[:4])
        if size > limit:
            raise Malformed(f"a frame of {size} bytes")
        if len(self._unread) < 4 + size:
            return None
        frame = bytes(self._unread[4 : 4 + size])
        del self._unread[: 4 + size]
        return frame

    def write(self, frame: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(len(frame).to_bytes(4) + frame)

    def say(self, message: Struct) -> None:
        self.write(encode(message))

    @property
    def remote_address(self) -> Address:
        """In numbers, even if it was called by name."""
        host, port, *_ = self._transport.get_extra_info("peername")
        return host, port

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def finish(self) -> None:
        """Ends our half of the stream. A full close could make the other side discard unread frames."""
        if not self._transport.is_closing():
            self._transport.write_eof()

    def abort(self) -> None:
        self._transport.abort()

    def eof_received(self) -> None:
        self.abort()


class Greeted(NamedTuple):
    """A connection on which the listener has said which table it is at."""

    address: Address
    stream: Stream
    welcome: Welcome


async def greet(address: Address, versions: Versions, interface: str | None) -> Greeted:
    """Connects, compares versions and reads the welcome. Raises one of `LINK_ERRORS`."""
    async with asyncio.timeout(GREETING_TIME):
        try:
            _, stream = await asyncio.get_running_loop().create_connection(
                Stream, *address, local_addr=(interface, 0) if interface else None
            )
        except ValueError as error:  # a name that no host can have
            raise OSError(str(error)) from None
        try:
            stream.say(versions)
            if not versions.matches(theirs := await stream.expect(Versions)):
                raise Incompatible(theirs)
            return Greeted(address, stream, await stream.expect(Welcome))
        except BaseException:
            stream.abort()
            raise


async def greet_any(
    addresses: Sequence[Address], versions: Versions, interface: str | None, key: Key | None = None
) -> Greeted:
    """Greets all addresses at once, so that a dead one delays no other. A key picks the peer to accept."""
    attempts = [asyncio.create_task(greet(address, versions, interface)) for address in addresses]
    failure: Exception = ConnectionError("nobody answered")
    chosen = None
    try:
        for attempt in asyncio.as_completed(attempts):
            try:
                greeted = await attempt
            except LINK_ERRORS as error:
                failure = failure if isinstance(failure, Incompatible) else error
                continue
            if key in (None, greeted.welcome.key):
                chosen = greeted
                return greeted
        raise failure
    finally:
        for task in attempts:
            if (
                not task.cancel()
                and not task.cancelled()
                and not task.exception()
                and task.result() != chosen
            ):
                task.result().stream.abort()
