"""The live list of tables. A table is listed only while one of its peers answers a call."""

import asyncio

from net.transport.discovery import Discovery, Sighting
from net.transport.network_thread import NetworkThread
from net.transport.wire import LINK_ERRORS, Incompatible, greet_any
from roborally.table.network import versions
from roborally.table.network.advert import info_of, listing_of
from roborally.table.network.advice import advice
from roborally.table.players import MAX_TABLE_NAME, clean_text
from roborally.table.views import Listing

CALL_INTERVAL = 1.0


class TableBrowser:
    """Finds tables by mDNS, and calls each once a second. Any thread can read `tables` without waiting."""

    def __init__(self, interface: str | None) -> None:
        self._interface = interface
        self._answers: dict[str, Listing | None] = {}  # by service name; replaced whole on a change
        self._watched: set[str] = set()
        self._network = NetworkThread()
        self._discovery = Discovery(self._network, interface, self._on_sighting)

    @property
    def tables(self) -> tuple[Listing, ...]:
        """A table that several peers advertise counts once."""
        by_id = {listing.id: listing for listing in reversed(self._answers.values()) if listing}
        return tuple(
            sorted(by_id.values(), key=lambda listing: (listing.race is not None, listing.name, listing.id))
        )

    @property
    def addresses(self) -> tuple[str, ...]:
        return self._discovery.addresses

    def advice(self) -> tuple[str, ...]:
        answers, listed = self._answers, {listing.id for listing in self.tables}
        silent = {
            host
            for name, sighting in self._discovery.sightings.items()
            if name in answers and sighting.table not in listed
            for host, _ in sighting.addresses[:1]
        }
        return tuple(advice(self.addresses, self._discovery.failure, sorted(silent)[:3]))

    def retry(self) -> None:
        self._discovery.restart()

    def close(self) -> None:
        self._discovery.close()
        self._network.close()

    def _on_sighting(self, name: str) -> None:
        if name not in self._watched:
            self._watched.add(name)
            self._network.spawn(self._watch(name))

    async def _watch(self, name: str) -> None:
        while sighting := self._discovery.sightings.get(name):
            answer = await self._call(sighting)
            self._answers = {**self._answers, name: answer}
            await asyncio.sleep(CALL_INTERVAL)
        self._answers = {each: answer for each, answer in self._answers.items() if each != name}
        self._watched.remove(name)

    async def _call(self, sighting: Sighting) -> Listing | None:
        try:
            greeted = await greet_any(sighting.addresses, versions.OURS, self._interface, sighting.key)
            greeted.stream.abort()
            about = info_of(greeted)
        except Incompatible as error:
            name, refusal = clean_text(sighting.name, MAX_TABLE_NAME), versions.explain(error.theirs)
            return Listing(sighting.table, name, "", (), 0, None, 0, *sighting.addresses[0], refusal)
        except LINK_ERRORS:
            return None
        return listing_of(greeted, about) if about.accepts_joins else None
