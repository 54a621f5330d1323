"""What one browser may ask of this computer. Whoever goes beyond a limit loses that connection."""

import asyncio
from collections.abc import Callable
from time import monotonic

MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 20
BURST = 80  # messages
TEXT_COST = 8  # everyone has to read a name or a line of chat, so it counts as this many messages
CONNECTIONS = 256
CONNECTIONS_PER_ADDRESS = 64
GUESTS = 32  # players and watchers
GUESTS_PER_ADDRESS = 8
GREETING_SECONDS = 10.0  # for a connection to fetch its file, or to say whose page it is
SILENT_SECONDS = 6.0  # for a page to take a message, or to answer a ping


class Allowance:
    """A token bucket for the messages of one connection."""

    def __init__(self) -> None:
        self._left, self._at = float(BURST), monotonic()

    def spend(self, cost: int) -> bool:
        """Returns whether there was enough."""
        now = monotonic()
        self._left = min(BURST, self._left + (now - self._at) * MESSAGES_PER_SECOND) - cost
        self._at = now
        return self._left >= 0


class Gate:
    """Counts the open connections, and drops those that are too many or that never greet."""

    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        self._addresses: dict[asyncio.Transport, str] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self._admit)

    def keep(self, transport: asyncio.Transport) -> None:
        """Lets a connection stay for as long as it likes."""
        if deadline := self._deadlines.pop(transport, None):
            deadline.cancel()

    def close(self) -> None:
        for transport in self._addresses:
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        self._addresses = {each: at for each, at in self._addresses.items() if not each.is_closing()}
        address, others = (transport.get_extra_info("peername") or ("",))[0], [*self._addresses.values()]
        if len(others) >= CONNECTIONS or others.count(address) >= CONNECTIONS_PER_ADDRESS:
            transport.abort()
            return
        self._addresses[transport] = address
        loop = asyncio.get_running_loop()
        self._deadlines[transport] = loop.call_later(GREETING_SECONDS, self._drop, transport)
        transport.set_protocol(handler := self._new_handler())
        handler.connection_made(transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        del self._deadlines[transport]
        transport.abort()


class _Arrival(asyncio.Protocol):
    """Hands a new connection to the gate, before a byte of it is read."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._admit(transport)
