"""What peers send one another during a game."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from net.hashing import Count, Data, Hash, digest
from net.identity import Key, Signed
from net.record.entries import MAX_PEERS, Bars, Epoch, Keys, Name, RecordEntry, Slots

MAX_NOTE = 16_000
Addresses = Annotated[tuple[Name, ...], Meta(max_length=8)]
Seats = Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)]


class MemberList(Data, frozen=True):
    """Who is in a charter."""

    epoch: Epoch
    members: Keys


class Goodbye(Data, frozen=True):
    """A promise never to play again under these charters: the sender's own, and any that it signed since."""

    rolls: Annotated[tuple[MemberList, ...], Meta(min_length=1)]
    retire: bool = False  # no bot is to play on for the sender
    spared: Seats = ()  # except in these, whose people have not retired


class JoinRequest(Data, frozen=True):
    """A peer without a seat asks for this one."""

    seat: Count
    name: Name
    person: Key | None = None  # the key of the person who asks, if the game gives people keys
    replaces: Key | None = None  # that person's earlier key, if they say that the seat is already theirs
    other_seats: Seats = ()  # that go with it
    even_if_held: bool = False  # the person has lost only their key, and their peer may be a member

    @property
    def seats(self) -> tuple[int, ...]:
        return self.seat, *self.other_seats


class Admission(Data, frozen=True):
    """A member grants that peer's request."""

    key: Key
    wish: JoinRequest


AdmissionList = Annotated[tuple[Admission, ...], Meta(max_length=MAX_PEERS)]


class Claim(Data, frozen=True):
    """A seat's person says that they are at this peer now."""

    seat: Count
    peer: Key
    number: Count  # above that of the last claim that the seat's charter holds
    signature: bytes = b""  # by the person's key

    def statement(self, context: Hash) -> Hash:
        return digest(context, "claim", self.seat, self.peer, self.number)


ClaimList = Annotated[tuple[Claim, ...], Meta(max_length=MAX_PEERS)]


class Proposal(Data, frozen=True):
    """The outline of a new charter. Each member works out the rest for itself."""

    epoch: Epoch
    members: Keys
    bars: Bars = ()
    retiring: Keys = ()
    admissions: AdmissionList = ()
    forced: bool = False  # a person chose to go on without the others
    claims: ClaimList = ()
    spared: Seats = ()  # of those who are retiring


class Vote(Data, frozen=True):
    """A member's hashes for a step, and its signature on that result."""

    epoch: Epoch
    index: Count
    hashes: tuple[Hash, ...]
    signature: bytes


class Pause(NamedTuple):
    """Whether the table is taking a break. The highest count wins, so anyone can begin or end one."""

    changes: Count = 0
    by: Key = ""
    person: Key = ""  # which of that peer's people made a stop

    @property
    def on(self) -> bool:
        return self.changes % 2 == 1


class Status(Data, frozen=True):
    """All that a peer has to say. Only the newest counts, so nothing needs resending or comes too early."""

    number: tuple[Count, Count]  # which of its processes this is, and which status of that process
    hears: Keys  # the peers from which it has a recent status
    links: Keys  # those that it hears without a relay
    # Its record
    steps: Count
    head: Hash
    charter: Epoch
    diverged: Keys  # the peers that it can see to be in another game
    # The step under way
    playing: bool
    slots: Slots
    opened: bool
    vote: Vote | None
    # Changing the charter
    promised: Epoch
    proposal: Proposal | None
    signature: bytes | None  # on the charter of the promised epoch
    signed: tuple[MemberList, ...]  # charters newer than its own that it has signed, which may hold elsewhere
    goodbyes: Annotated[tuple[Signed, ...], Meta(max_length=MAX_PEERS)]
    # The people behind it
    watching: bool
    gone: bool
    wish: JoinRequest | None
    admissions: AdmissionList  # that were granted there, until a charter holds them
    pause: Pause
    stop: Pause  # a break that closes the table, and lasts over a restart
    at_roll_call: bool
    addresses: Addresses
    note: Annotated[str, Meta(max_length=MAX_NOTE)]  # the game's own, such as chat
    claims: ClaimList = ()  # that were made there, until they are outbid
    irrevocable: Seats = ()  # those that have done something in this step that cannot be undone


class CatchUp(Data, frozen=True, tag=True):
    """The next entries of the record, for a peer that is behind."""

    entries: tuple[RecordEntry, ...]


class Evidence(Data, frozen=True, tag="Exhibit"):
    """Signed statuses that prove cheating, or that may do so beside one that the receiver holds."""

    statuses: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=2)]


Message = Signed | CatchUp | Evidence  # the body of a `Signed` is a `Status`
