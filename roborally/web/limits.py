"""What one browser may ask of this computer. Whoever goes beyond a limit loses that connection."""

import asyncio
from collections.abc import Callable, Hashable
from functools import lru_cache
from time import monotonic

MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 20
BURST = 80  # messages
TEXT_COST = 8  # everyone has to read a name or a line of chat, so it counts as this many messages
CONNECTIONS = 256
CONNECTIONS_PER_ADDRESS = 64
CONNECTIONS_PER_SECOND = 20  # new ones from one address; loading the page takes a dozen
CONNECTION_BURST = 400
GUESTS = 32  # players and watchers
GUESTS_PER_ADDRESS = 8
GREETING_SECONDS = 10.0  # for a connection to fetch its file, or to say whose page it is
REMEMBERED = 1024  # addresses or tickets, with what each has used up
SILENT_SECONDS = 6.0  # for a page to take a message, or to answer a ping


class TokenBucket:
    """Allows a steady rate, with bursts."""

    def __init__(self, per_second: int, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._at = float(burst), monotonic()

    def spend(self, cost: int) -> bool:
        """Returns whether there was enough. If not, nothing is spent."""
        now = monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        if is_enough := cost <= self._left:
            self._left -= cost
        return is_enough


def buckets(per_second: int, burst: int) -> Callable[[Hashable], TokenBucket]:
    """Gives one for each address or ticket, so that connecting again does not renew it."""
    return lru_cache(REMEMBERED)(lambda _whose: TokenBucket(per_second, burst))


class Gate:
    """Counts connections and bytes, and drops those that are too many or that never greet."""

    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        self._addresses: dict[asyncio.Transport, str] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._bucket_of = buckets(CONNECTIONS_PER_SECOND, CONNECTION_BURST)

    def protocol(self) -> asyncio.Protocol:
        return _Connection(self._admit, self._forget)

    def keep(self, transport: asyncio.Transport) -> None:
        """Lets a connection stay for as long as it likes."""
        if deadline := self._deadlines.pop(transport, None):
            deadline.cancel()

    def close(self) -> None:
        for transport in self._addresses:
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> asyncio.Protocol | None:
        address, others = (transport.get_extra_info("peername") or ("",))[0], [*self._addresses.values()]
        is_full = len(others) >= CONNECTIONS or others.count(address) >= CONNECTIONS_PER_ADDRESS
        if is_full or not self._bucket_of(address).spend(1):
            transport.abort()
            return None
        self._addresses[transport] = address
        self._deadlines[transport] = asyncio.get_running_loop().call_later(GREETING_SECONDS, transport.abort)
        return self._new_handler()

    def _forget(self, transport: asyncio.Transport) -> None:
        self.keep(transport)
        self._addresses.pop(transport, None)


class _Connection(asyncio.Protocol):
    """Asks the gate before a byte is read, and then passes all on to the server.

    It counts the bytes, since a flood need never amount to a whole message.
    """

    def __init__(
        self,
        admit: Callable[[asyncio.Transport], asyncio.Protocol | None],
        forget: Callable[[asyncio.Transport], None],
    ) -> None:
        self._admit, self._forget = admit, forget
        self._handler = asyncio.Protocol()  # it ignores everything
        self._bytes = TokenBucket(MESSAGES_PER_SECOND * MESSAGE_BYTES, BURST * MESSAGE_BYTES)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport, self._handler = transport, self._admit(transport) or self._handler
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            self._handler.data_received(data)
        else:
            self._transport.abort()

    def eof_received(self) -> bool | None:
        return self._handler.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget(self._transport)
        self._handler.connection_lost(exc)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
