"""Finding tables, and being found, by mDNS."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from zeroconf import (
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSQuestionType,
    Error,
    InterfaceChoice,
    IPVersion,
    ServiceStateChange,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from net.identity import Key
from net.transport.addresses import MAX_ADDRESSES, Address, own_addresses
from net.transport.multicast import MulticastBlocked, is_echoed
from net.transport.network_thread import NetworkThread

SERVICE = "_roborally._tcp.local."
MAX_SERVICES = 128
POLL = 2.0  # seconds between two looks at the addresses, and between two queries while searching
IDLE_QUERY_INTERVAL = 10.0  # with nothing to search for, a query only shows that multicast still works
CURRENT_FOR = 4 * POLL  # so that a lost packet does not make an advertisement seem to have ended
QUERY_FLAGS, TYPE_PTR, CLASS_IN = 0, 12, 1  # from RFC 1035

# zeroconf logs a traceback for each socket that a change of network kills.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())


class Advert(NamedTuple):
    """What this peer says of its table by mDNS."""

    table: str
    key: Key
    name: str
    port: int


class Sighting(NamedTuple):
    """A peer that has advertised a table. Records outlive a killed process, so only a call shows it alive."""

    table: str
    key: Key
    name: str
    addresses: tuple[Address, ...]


class Discovery:
    """Advertises one table by mDNS, and keeps a list of the advertisements that it sees.

    The callbacks and `doubt` are called on the network thread. `close` must be called from another.
    """

    def __init__(
        self,
        network: NetworkThread,
        interface: str | None,
        on_sighting: Callable[[str], None] = lambda _: None,
        is_searching: Callable[[], bool] = lambda: True,
    ) -> None:
        self._network, self._interface = network, interface
        self._on_sighting, self._is_searching = on_sighting, is_searching
        self.addresses = own_addresses(interface)
        self.sightings: dict[str, Sighting] = {}  # by service name; replaced whole on a change
        self.failure: Exception | None = None  # why it can neither advertise nor search just now
        self._heard: dict[str, float] = {}  # when each service was last advertised, in zeroconf's time
        self._doubted: set[str] = set()
        self._advert: Advert | None = None
        self._changed = asyncio.Event()
        self._stale = self._closing = False
        self._closed = asyncio.Event()
        network.call(network.spawn, self._run())

    def doubt(self, name: str, is_doubted: bool) -> None:
        """Each query asks a doubted service to advertise again, so `is_current` tells if it has ended."""
        if is_doubted and name in self.sightings:
            self._doubted.add(name)
        else:
            self._doubted.discard(name)

    def is_current(self, name: str) -> bool:
        return name in self._heard and current_time_millis() - self._heard[name] < 1000 * CURRENT_FOR

    def advertise(self, advert: Advert | None) -> None:
        if advert != self._advert:
            self._advert = advert
            self._network.call(self._changed.set)

    def restart(self) -> None:
        self._stale = True
        self._network.call(self._changed.set)

    def close(self) -> None:
        self._closing = True
        self.restart()
        self._network.wait_for(self._closed.wait())

    async def _run(self) -> None:
        """zeroconf does not notice a change of network, so it is started afresh at each."""
        try:
            while not self._closing:
                try:
                    self._stale, self.addresses = False, own_addresses(self._interface)
                    await (self._serve() if self.addresses else self._wait_for_request())
                except Exception as error:  # whatever it is, the player is told and it is tried again
                    self.failure = error
                    await self._wait_for_request()
        finally:
            self._closed.set()

    def _is_on_same_network(self) -> bool:
        return own_addresses(self._interface) == self.addresses

    async def _wait_for_request(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), POLL)
        self._changed.clear()

    async def _serve(self) -> None:
        interfaces = [self._interface] if self._interface else InterfaceChoice.All
        async with (
            AsyncZeroconf(interfaces, ip_version=IPVersion.V4Only) as zeroconf,
            # Without QM, two processes on one computer take a second or two to find each other.
            AsyncServiceBrowser(
                zeroconf.zeroconf, SERVICE, [self._on_change], question_type=DNSQuestionType.QM
            ),
        ):
            querying = self._network.spawn(self._keep_querying(zeroconf.zeroconf))
            try:
                await self._keep_advertising(zeroconf, querying)
            finally:
                querying.cancel()

    async def _keep_advertising(self, zeroconf: AsyncZeroconf, querying: asyncio.Task[None]) -> None:
        """Returns when it is time to start afresh, and raises whatever ends `querying`."""
        advertised = None
        while not self._stale and self._is_on_same_network():
            if querying.done():
                querying.result()
            if (advert := self._advert) != advertised:
                await zeroconf.async_unregister_all_services()
                if advertised := advert:
                    # The random name needs no probing for conflicts, which takes over a second.
                    await zeroconf.async_register_service(self._info(advert), cooperating_responders=True)
            await self._wait_for_request()

    async def _keep_querying(self, zeroconf: Zeroconf) -> None:
        """zeroconf's browser asks only in its first 14 s, and multicast may be blocked for longer."""
        await zeroconf.async_wait_for_start()
        idle_until = 0.0
        while True:
            if self._is_searching() or self.failure or monotonic() >= idle_until:
                idle_until = monotonic() + IDLE_QUERY_INTERVAL
                failure = await self._query(zeroconf)
                if self._is_on_same_network():  # otherwise it is about to start afresh
                    self.failure = failure
            await asyncio.sleep(POLL)

    async def _query(self, zeroconf: Zeroconf) -> Exception | None:
        """Asks for the tables that are not known yet. Returns what stopped it, if anything did."""
        query, now = DNSOutgoing(QUERY_FLAGS), current_time_millis()
        query.add_question(DNSQuestion(SERVICE, TYPE_PTR, CLASS_IN))
        cached = zeroconf.cache.get_all_by_details(SERVICE, TYPE_PTR, CLASS_IN)
        pointers = [each for each in cached if isinstance(each, DNSPointer) and each.alias in self.sightings]
        self._heard = {each.alias: each.created for each in pointers}
        self._doubted &= self.sightings.keys()
        for pointer in pointers:
            if pointer.alias not in self._doubted:
                query.add_answer_at_time(pointer, now)  # a service that is named in the query keeps quiet
        send = partial(zeroconf.async_send, query)
        try:
            return None if await is_echoed(self.addresses[0], send) else MulticastBlocked()
        except OSError as error:
            send()  # another adapter may still work
            return error

    def _info(self, advert: Advert) -> AsyncServiceInfo:
        label = f"roborally-{secrets.token_hex(6)}"
        return AsyncServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=advert.port,
            properties={"table": advert.table, "key": advert.key, "name": advert.name},
            server=f"{label}.local.",
            parsed_addresses=list(self.addresses),
        )

    def _on_change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.sightings = {each: sighting for each, sighting in self.sightings.items() if each != name}
        else:
            self._network.spawn(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            if not await info.async_request(zeroconf, 3000, DNSQuestionType.QM) or not info.port:
                return
        except Error:
            return
        table, key, title = (info.decoded_properties.get(field) or "" for field in ("table", "key", "name"))
        addresses = tuple(
            (each, info.port) for each in info.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
        )
        newest = list(self.sightings.items())[1 - MAX_SERVICES :]
        self.sightings = {**dict(newest), name: Sighting(table, key, title, addresses)}
        self._heard = {**self._heard, name: current_time_millis()}
        self._on_sighting(name)
