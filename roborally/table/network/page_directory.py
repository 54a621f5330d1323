"""Where each computer at the table serves the guests' page."""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated

from msgspec import Meta

from net.hashing import Data
from net.identity import Key
from net.record.entries import MAX_PEERS
from net.transport.addresses import MAX_ADDRESSES

PageAddress = Annotated[str, Meta(pattern=r"^[0-9]{1,3}(\.[0-9]{1,3}){3}:[0-9]{1,5}\Z")]


class Serves(Data, frozen=True, tag=True):
    """The sender serves the page at these addresses."""

    addresses: Annotated[tuple[PageAddress, ...], Meta(max_length=MAX_ADDRESSES)]


class PageDirectory:
    """Tells the linked computers of this one's page, and remembers theirs, also after they have gone."""

    def __init__(self, send: Callable[[Key, Serves], None]) -> None:
        self.port: int | None = None  # of this computer's page
        self._send = send
        self._told: dict[Key, Serves] = {}
        self._heard: dict[Key, tuple[str, ...]] = {}

    def announce(self, own_addresses: Iterable[str], links: Collection[Key]) -> None:
        """`own_addresses` are those of the table itself."""
        news = Serves(tuple(f"{host_of(each)}:{self.port}" for each in own_addresses))
        for key in links if self.port else ():
            if self._told.get(key) != news:
                self._told[key] = news
                self._send(key, news)

    def forget_link(self, key: Key) -> None:
        self._told.pop(key, None)

    def hear(self, key: Key, news: Serves, keep: Collection[Key]) -> None:
        """Of those that it need not `keep`, it remembers only the latest."""
        self._heard[key] = news.addresses
        for stranger in [each for each in self._heard if each not in keep][:-MAX_PEERS]:
            del self._heard[stranger]

    def addresses_of(self, keys: Iterable[Key]) -> tuple[str, ...]:
        return tuple(address for key in sorted(keys) for address in self._heard.get(key, ()))

    def all_addresses(self) -> tuple[str, ...]:
        return self.addresses_of(self._heard)


def host_of(address: str) -> str:
    return address.partition(":")[0]
