"""Finding tables, and being found, by mDNS."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from net.identity import Key
from net.transport.addresses import MAX_ADDRESSES, Address, own_addresses
from net.transport.network_thread import NetworkThread

SERVICE = "_roborally._tcp.local."
MAX_SERVICES = 128
ADDRESS_POLL = 2.0

# It logs a traceback for each socket that a change of network kills.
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

    `on_sighting` is called on the network thread. `close` must be called from another.
    """

    def __init__(
        self,
        network: NetworkThread,
        interface: str | None,
        on_sighting: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._network, self._interface, self._on_sighting = network, interface, on_sighting
        self.addresses = own_addresses(interface)
        self.sightings: dict[str, Sighting] = {}  # by service name; replaced whole on a change
        self.failure: Exception | None = None
        self._advert: Advert | None = None
        self._changed = asyncio.Event()
        self._stale = self._closing = False
        self._closed = asyncio.Event()
        network.call(network.spawn, self._run())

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
        """The library does not notice a change of network, so it is started afresh at each."""
        try:
            while not self._closing:
                self._stale, self.addresses = False, own_addresses(self._interface)
                try:
                    await self._serve()
                except (OSError, RuntimeError, Error) as error:  # no network, or no permission to use it
                    self.failure = error
                    await self._wait_for_change()
        finally:
            self._closed.set()

    async def _wait_for_change(self) -> None:
        """Returns when there is a request, or when it is time to look at the addresses again."""
        try:
            await asyncio.wait_for(self._changed.wait(), ADDRESS_POLL)
        except TimeoutError:
            self._stale |= own_addresses(self._interface) != self.addresses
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
            self.failure, advertised = None, None
            while not self._stale:
                if (advert := self._advert) != advertised:
                    await zeroconf.async_unregister_all_services()
                    if advertised := advert:
                        # The random name needs no probing for conflicts, which takes over a second.
                        await zeroconf.async_register_service(self._info(advert), cooperating_responders=True)
                await self._wait_for_change()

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
        self._on_sighting(name)
