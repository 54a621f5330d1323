"""The live list of tables. A table is listed only while one of its peers answers a call."""

import asyncio
from collections.abc import Sequence

from net.identity import Key
from net.transport.adapters import working_addresses
from net.transport.addresses import Address, belongs_on, worth_showing
from net.transport.discovery import Discovery, Sighting
from net.transport.network_thread import NetworkThread
from net.transport.wire import LINK_ERRORS, Incompatible, greet_any
from roborally.table.network import known_addresses, versions
from roborally.table.network.advert import info_of, listing_of
from roborally.table.network.advice import advice, own_trouble, silence_trouble
from roborally.table.players import MAX_TABLE_NAME, clean_text
from roborally.table.views import Listing

CALL_INTERVAL = 1.0
KNOWN_ADDRESS_INTERVAL = 2.0
FIRST_ANSWER_TIME = 1.0  # a call that a firewall drops takes longer to fail than `discover` looks


class TableBrowser:
    """Finds tables by mDNS and at the addresses of earlier ones, and keeps calling each.

    Any thread can read it without waiting, since its dictionaries are replaced whole on a change.
    """

    def __init__(self, interface: str | None) -> None:
        self._interface = interface
        self._advertised: dict[str, Listing | None] = {}  # the last answers, by service name
        self._known: dict[Address, Listing | None] = {}  # the last answers from earlier tables' addresses
        self._watched: set[str] = set()
        self._is_connected = bool(working_addresses(interface))
        self._network = NetworkThread()
        self._network.wait_for(self._start())

    async def _start(self) -> None:
        """On the network thread, so that no sighting can arrive before `_discovery` is set."""
        self._discovery: Discovery = Discovery(self._network, self._interface, self._on_sighting)
        self._network.spawn(self._watch_adapters())
        for address in known_addresses.load():
            self._network.spawn(self._watch_known(address))

    @property
    def tables(self) -> tuple[Listing, ...]:
        """A table that answers at several addresses counts once."""
        sighted = {address for each in self.sightings for address in each.addresses}
        # A table of another version does not tell its id, so only its address shows that it is the same.
        known = [each for at, each in self._known.items() if not (each and each.refusal and at in sighted)]
        by_id = {each.id: each for each in reversed([*self._advertised.values(), *known]) if each}
        return tuple(
            sorted(by_id.values(), key=lambda listing: (listing.race is not None, listing.name, listing.id))
        )

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return tuple(self._discovery.sightings.values())

    @property
    def silent(self) -> tuple[Sighting, ...]:
        """One advertisement for each table that is still being advertised, and does not answer."""
        listed = {listing.id for listing in self.tables}
        by_table = {
            sighting.table: sighting
            for name, sighting in self._discovery.sightings.items()
            if name in self._advertised and sighting.table not in listed and self._discovery.is_current(name)
        }
        return tuple(by_table.values())

    @property
    def addresses(self) -> tuple[str, ...]:
        return worth_showing(self._discovery.addresses)

    def own_trouble(self) -> str | None:
        discovery = self._discovery
        return own_trouble(
            discovery.addresses, discovery.failure, self._interface, is_connected=self._is_connected
        )

    def troubles(self) -> tuple[str, ...]:
        """All that is known to be keeping tables off the list."""
        # With no network every table is silent, and no firewall is to blame.
        silence = silence_trouble(self.silent, self._discovery.addresses) if self._is_connected else None
        return tuple(filter(None, (self.own_trouble(), silence)))

    def advice(self) -> tuple[str, ...]:
        return tuple(advice(self.addresses))

    def retry(self) -> None:
        self._discovery.restart()

    def close(self) -> None:
        self._discovery.close()
        self._network.close()

    def _on_sighting(self, name: str) -> None:
        if name not in self._watched:
            self._watched.add(name)
            self._network.spawn(self._watch_advertised(name))

    async def _watch_advertised(self, name: str) -> None:
        while sighting := self._discovery.sightings.get(name):
            call = self._network.spawn(
                self._call(sighting.addresses, sighting.key, sighting.table, sighting.name)
            )
            if name not in self._advertised:
                await asyncio.wait([call], timeout=FIRST_ANSWER_TIME)
                if not call.done():
                    self._note_answer(name, None)
            self._note_answer(name, await call)
            await asyncio.sleep(CALL_INTERVAL)
        self._advertised = {each: answer for each, answer in self._advertised.items() if each != name}
        self._watched.remove(name)

    def _note_answer(self, name: str, answer: Listing | None) -> None:
        self._advertised = {**self._advertised, name: answer}
        self._discovery.doubt(name, answer is None)

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(CALL_INTERVAL)
            self._is_connected = bool(working_addresses(self._interface))

    async def _watch_known(self, address: Address) -> None:
        host, port = address
        while True:
            # This is asked each time, since a VPN may come up later.
            may_call = not self._interface or belongs_on(self._interface, host)
            answer = await self._call([address], None, f"{host}:{port}", host) if may_call else None
            self._known = {**self._known, address: answer}
            await asyncio.sleep(KNOWN_ADDRESS_INTERVAL)

    async def _call(
        self, addresses: Sequence[Address], key: Key | None, table: str, name: str
    ) -> Listing | None:
        """A table of another version tells only its version, so it is listed as `table` and `name`."""
        try:
            greeted = await greet_any(addresses, versions.OURS, self._interface, key)
            greeted.stream.abort()
            about = info_of(greeted)
        except Incompatible as error:
            name, refusal = clean_text(name, MAX_TABLE_NAME), versions.explain(error.theirs)
            return Listing(table, name, "", (), 0, None, 0, *addresses[0], refusal)
        except LINK_ERRORS:
            return None
        return listing_of(greeted, about) if about.accepts_joins else None
