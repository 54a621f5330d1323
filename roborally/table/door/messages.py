"""What computers tell one another about who may come in."""

from typing import Annotated, Literal

from msgspec import Meta

from net.hashing import Data, Malformed, digest
from net.identity import Key, Signed, is_signature
from roborally.table.attendance import LocalPerson
from roborally.table.door.guest_list import MOST_RULINGS
from roborally.table.people import PersonKey, identity_of
from roborally.table.views import Knock, Watcher

MOST_KNOCKS = 16  # that are shown or passed on at once; the rest wait their turn
MOST_WATCHERS = 64

Standing = Literal["inside", "knocking", "turned_away", "removed"]


class Introduction(Data, frozen=True, tag=True):
    """The first message on a link. It proves who sits at the sender's own screen, if anyone does."""

    person: PersonKey = ""
    name: str = ""
    signature: bytes = b""

    @classmethod
    def of(cls, person: LocalPerson | None, table: str, computer: Key) -> "Introduction":
        if not (person and person.ticket):
            return cls(name=person.name if person else "")
        return cls(person.key, person.name, identity_of(person.ticket).sign(_statement(table, computer)))

    def check(self, table: str, computer: Key) -> None:
        if self.person and not is_signature(self.signature, self.person, _statement(table, computer)):
            raise Malformed("a forged introduction")


class DoorNews(Data, frozen=True, tag=True):
    """How the receiver stands with the sender. Only someone who is inside is told the rest."""

    standing: Standing = "inside"
    rulings: Annotated[tuple[Signed, ...], Meta(max_length=MOST_RULINGS)] = ()
    knocks: Annotated[tuple[Knock, ...], Meta(max_length=MOST_KNOCKS)] = ()
    watchers: Annotated[tuple[Watcher, ...], Meta(max_length=MOST_WATCHERS)] = ()


DoorMessage = Introduction | DoorNews


def _statement(table: str, computer: Key) -> str:
    return digest("introduction", table, computer)
