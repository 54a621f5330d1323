"""A table's place on the network: its port, its links and its advertisement."""

import errno
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from net.hashing import Malformed
from net.identity import Identity, Key
from net.transport.addresses import Address, parse_address
from net.transport.discovery import Advert, Discovery
from net.transport.inbox import Job
from net.transport.mesh import Listener, Mesh
from net.transport.network_thread import NetworkThread
from net.transport.wire import Greeted, Incompatible, greet
from roborally import Refusal
from roborally.table.network import versions
from roborally.table.network.advert import TableInfo, info_of
from roborally.table.network.advice import no_route_advice, own_trouble
from roborally.table.plans import Preferences
from roborally.table.race.game_adapter import as_json
from roborally.words import _

MOST_ADDRESSES_TRIED = 24


def ask_table_at(address: Address, interface: str | None) -> tuple[Greeted, TableInfo]:
    """Asks what table is at an address, without joining it."""

    async def ask() -> Greeted:
        greeted = await greet(address, versions.OURS, interface)
        greeted.stream.abort()
        return greeted

    where, network = f"{address[0]}:{address[1]}", NetworkThread()
    try:
        return (greeted := network.wait_for(ask())), info_of(greeted)
    except Incompatible as error:
        raise Refusal(versions.explain(error.theirs)) from None
    except (EOFError, Malformed):
        raise Refusal(
            _("What answers at {address} is not a RoboRally table.").format(address=where)
        ) from None
    except OSError as error:
        hint = no_route_advice() if error.errno == errno.EHOSTUNREACH else None
        usual = _("Check the address in their lobby, and that their firewall lets the game through.")
        raise Refusal(
            _("No table answers at {address}. {advice}").format(address=where, advice=hint or usual)
        ) from None
    finally:
        network.close()


class Connection:
    """One table's mesh of links and its mDNS advertisement, with the thread that serves them."""

    def __init__(
        self,
        identity: Identity,
        table: str,
        preferences: Preferences,
        listener: Listener,
        post: Callable[[Job], None],
    ) -> None:
        self._key, self._table, self._interface = identity.key, table, preferences.interface
        self._network = NetworkThread()
        self.mesh = Mesh(self._network, identity, table, versions.OURS, self._interface, listener, post)
        try:
            self._port = self.mesh.listen(preferences.port)
        except OSError as error:
            self._network.close()
            if error.errno == errno.EADDRINUSE:
                raise Refusal(
                    _("Port {port} is in use. Choose another, or leave it out.").format(port=preferences.port)
                ) from None
            raise Refusal(_("The game cannot listen on the network: {cause}.").format(cause=error)) from None
        self._discovery = Discovery(self._network, self._interface, is_searching=self.mesh.is_missing_a_peer)
        self._about: TableInfo | None = None
        self._last_search: object = None

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(f"{address}:{self._port}" for address in self._discovery.addresses)

    def trouble(self) -> str | None:
        """What is stopping the table from being advertised, if this computer should be doing that."""
        if not (self._about and self._about.accepts_joins):
            return None
        return own_trouble(self._discovery.addresses, self._discovery.failure, self._interface)

    def describe(self, about: TableInfo) -> None:
        """Sets what callers are told of the table, and advertises it if this computer accepts joins."""
        if about != self._about:
            self._about, self.mesh.about = about, as_json(about)
            self._discovery.advertise(
                Advert(self._table, self._key, about.name, self._port) if about.accepts_joins else None
            )

    def seek(self, peers: Mapping[Key, Sequence[str]]) -> None:
        """Looks for these peers where they were last seen, and wherever they advertise now."""
        search = (dict(peers), self._discovery.sightings)
        if search == self._last_search:
            return
        self._last_search = search
        sought: dict[Key, list[Address]] = {key: [] for key in peers}
        for sighting in reversed(self._discovery.sightings.values()):
            if sighting.table == self._table and sighting.key in peers:
                sought[sighting.key].extend(sighting.addresses)
        for key, addresses in peers.items():
            for text in addresses:
                with suppress(ValueError):
                    sought[key].insert(0, parse_address(text))
        sought.pop(self._key, None)
        self.mesh.seek(
            {key: list(dict.fromkeys(each))[:MOST_ADDRESSES_TRIED] for key, each in sought.items()}
        )

    def close(self) -> None:
        self.mesh.close()
        self._discovery.close()
        self._network.close()
