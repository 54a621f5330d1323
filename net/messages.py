"""What peers send one another during a race, and what each keeps to itself."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from net.hashing import Count, Data, Hash
from net.identity import Key, Signed
from net.record.entries import FIRST_EPOCH, MAX_PEERS, Bars, Entry, Epoch, Keys, Name, Opening, Slots

MAX_NOTE = 16_000
Addresses = Annotated[tuple[Name, ...], Meta(max_length=8)]


class Roll(Data, frozen=True):
    """Who is in a charter."""

    epoch: Epoch
    members: Keys


class Goodbye(Data, frozen=True):
    """The sender will never again play under these charters: its own, and any that it has signed since."""

    rolls: Annotated[tuple[Roll, ...], Meta(min_length=1)]
    retire: bool = False


class Wish(Data, frozen=True):
    """A peer without a seat would like this one."""

    seat: Count
    name: Name
    person: Key | None = None  # the key of the person who asks, if the game gives people keys


class Admission(Data, frozen=True):
    key: Key
    wish: Wish


class Proposal(Data, frozen=True):
    epoch: Epoch
    members: Keys
    bars: Bars = ()
    retiring: Keys = ()
    admission: Admission | None = None
    forced: bool = False


class Vote(Data, frozen=True):
    epoch: Epoch
    index: Count
    hashes: tuple[Hash, ...]
    signature: bytes


class Pause(NamedTuple):
    """The highest wins, so anyone can begin or end a break."""

    changes: Count = 0
    by: Key = ""

    @property
    def on(self) -> bool:
        return self.changes % 2 == 1


class Status(Data, frozen=True):
    """All that a peer has to say. Only the newest counts, so nothing is resent or comes too early."""

    number: tuple[Count, Count]  # the process, and the status within it
    hears: Keys
    links: Keys  # those whom it hears without a relay
    # Its record
    steps: Count
    head: Hash
    charter: Epoch
    diverged: Keys
    # The step under way
    playing: bool
    slots: Slots
    opened: bool
    vote: Vote | None
    # Changing the charter
    promised: Epoch
    proposal: Proposal | None
    signature: bytes | None  # on the charter of the promised epoch
    signed: tuple[Roll, ...]  # charters newer than its own, which may hold elsewhere
    goodbyes: Annotated[tuple[Signed, ...], Meta(max_length=MAX_PEERS)]
    # The people behind it
    watching: bool
    gone: bool
    wish: Wish | None
    pause: Pause
    addresses: Addresses
    note: Annotated[str, Meta(max_length=MAX_NOTE)]  # the game's own, such as chat


class Reveal(Data, frozen=True, tag=True):
    """A peer's slots as it opens, ahead of its status. An opening counts only if it fits a signed seal."""

    slots: Annotated[Slots, Meta(max_length=MAX_PEERS)]


class Ballot(Data, frozen=True, tag=True):
    """A vote's signature, sent ahead of its status. It counts only if it fits the receiver's own result."""

    signature: Annotated[bytes, Meta(max_length=64)]


class CatchUp(Data, frozen=True, tag=True):
    entries: tuple[Entry, ...]


class Exhibit(Data, frozen=True, tag=True):
    """Signed statuses that prove a foul, or may do so beside one that the receiver holds."""

    statuses: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=2)]


Slip = Reveal | Ballot  # it proves itself, so it has no envelope, and is not passed on
Message = Signed | Slip | CatchUp | Exhibit


class Pending(Data, frozen=True):
    """What a peer holds of the step under way."""

    epoch: Epoch
    index: int
    slots: Slots
    opened: bool = False


class Secret(Data, frozen=True):
    index: int
    seat: int
    opening: Opening


class PrivateState(Struct, omit_defaults=True):
    """A peer's private file. A change is on disk before any message that depends on it is sent."""

    secret_key: bytes
    process: int = 0
    promised: Epoch = FIRST_EPOCH
    signed: tuple[Roll, ...] = ()
    goodbyes: tuple[Signed, ...] = ()
    pending: Pending | None = None
    secrets: tuple[Secret, ...] = ()
    addresses: tuple[tuple[Key, tuple[str, ...]], ...] = ()  # where the others were last seen
    bound: tuple[tuple[int, int], ...] = ()  # each a step, and a seat that has done what it cannot take back
    note: str = ""  # the game's own secrets
