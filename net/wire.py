"""Frames on a TCP stream, and the greeting that opens one."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from net.addresses import Address
from net.entries import Json, Name
from net.hashing import Data, Malformed, decode, encode
from net.identity import Key

MAX_FRAME = 1_000_000
MAX_GREETING = 4_000
GREETING_TIME = 3.0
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
    def __init__(self, theirs: Versions) -> None:
        self.theirs = theirs


LINK_ERRORS = (OSError, EOFError, Malformed, Incompatible)  # a timeout is an OSError


class Stream:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def read(self, limit: int) -> bytes:
        size = int.from_bytes(await self._reader.readexactly(4))
        if size > limit:
            raise Malformed(f"a frame of {size} bytes")
        return await self._reader.readexactly(size)

    async def expect(self, shape: Any) -> Any:
        return decode(await self.read(MAX_GREETING), shape)

    def write(self, frame: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(len(frame).to_bytes(4) + frame)

    def say(self, message: Struct) -> None:
        self.write(encode(message))

    @property
    def unsent(self) -> int:
        return self._writer.transport.get_write_buffer_size()

    def finish(self) -> None:
        """Ends our half after what has been written. Closing outright could reset it away unread."""
        if not self._writer.is_closing():
            self._writer.write_eof()

    def abort(self) -> None:
        self._writer.transport.abort()


class Greeted(NamedTuple):
    address: Address
    stream: Stream
    welcome: Welcome


async def greet(address: Address, versions: Versions, interface: str | None) -> Greeted:
    async with asyncio.timeout(GREETING_TIME):
        try:
            stream = Stream(
                *await asyncio.open_connection(*address, local_addr=(interface, 0) if interface else None)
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
    """Tries all at once, so that a dead address delays no good one. Given a key, only that peer will do."""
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
