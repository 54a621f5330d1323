"""The people at a table, as against the computers that they use and the robots that they drive."""

from msgspec import Struct

from net.hashing import digest
from net.identity import Identity, Key
from roborally.engine.state import Seat

PersonKey = Key
Ticket = bytes  # a person's random secret: whoever shows it is that person
ScreenId = int

OWN_SCREEN: ScreenId = 0  # the one that comes with the computer, such as its window
TICKET_BYTES = 32


class Person(Struct, frozen=True):
    """Someone at the table. They are known by their key: a name is only a label, and can change."""

    key: PersonKey
    name: str
    seats: tuple[Seat, ...] = ()  # the racer comes before its blocker; someone who watches has none
    screen: ScreenId | None = None  # None if they sit at another computer, or their screen has gone


def identity_of(ticket: Ticket) -> Identity:
    """The Ed25519 key that is derived from a ticket."""
    return Identity(bytes.fromhex(digest("person", ticket)))


def key_of(ticket: Ticket) -> PersonKey:
    return identity_of(ticket).key
