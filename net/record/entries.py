"""What a record is made of: its founding, then charters and steps, each signed by every member."""

from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from net.hashing import Count, Data, Hash, digest, encode
from net.identity import Key

RECORD_FORMAT = 1
MAX_ANSWER = 2048
MAX_PEERS = 32

Json = dict[str, Any]
Keys = Annotated[tuple[Key, ...], Meta(max_length=MAX_PEERS)]
Name = Annotated[str, Meta(max_length=64)]
Offence = Literal["two_seals", "false_opening", "withheld_opening", "slow", "mismatch"]


class Epoch(NamedTuple):
    """Orders the charters. With the proposer's key in it, no two proposals have the same."""

    number: Count
    proposer: Key


FIRST_EPOCH = Epoch(0, "")


class Opening(Data, frozen=True):
    """What a seal hides: an answer, and a random nonce that keeps it from being guessed."""

    answer: Annotated[str, Meta(max_length=MAX_ANSWER, pattern=r"^[ -~]*\Z")]
    nonce: Hash

    def seal(self, context: Hash, step: int, seat: int) -> Hash:
        return digest(context, step, seat, self.answer, self.nonce)


class Slot(Data, frozen=True):
    """One seat's answer to the step under way."""

    by: Key  # the peer that sealed it
    seal: Hash
    opening: Opening | None = None
    forfeited: bool = False  # nobody can open it, so the seat gets the default


Slots = tuple[Slot | None, ...]
Openings = tuple[Opening | None, ...]


def seals_in(slots: Slots) -> tuple[Hash | None, ...]:
    return tuple(slot.seal if slot else None for slot in slots)


def openings_in(slots: Slots) -> Openings:
    return tuple(slot.opening if slot else None for slot in slots)


class SeatAssignment(Data, frozen=True):
    """Whose a seat is under one charter."""

    holder: Key | None  # the player's peer; None for a bot's seat
    owner: Key  # the driving peer, which answers: the player's if it is a member, or else one that runs a bot
    name: Name | None = None  # of a holder who came after the start
    retired: bool = False  # its holder has left, and wants no bot to play on
    person: Key | None = None  # like `name`, from the `JoinRequest` of a holder who came after the start
    replaces: Key | None = None  # the key that this person had first, if they have come back with another
    claim: Count = 0  # the number of the last claim by which its person has moved


class Bar(Data, frozen=True):
    """A peer that returns only if a member lets it in."""

    key: Key
    offence: Offence


Bars = Annotated[tuple[Bar, ...], Meta(max_length=MAX_PEERS)]


class Charter(Data, frozen=True, dict=True):
    """Which peers play from now on, and which of them answers for each seat."""

    epoch: Epoch
    members: Keys
    seats: tuple[SeatAssignment, ...]
    after: Count = 0  # the number of steps that it follows
    head: Hash = ""
    slots: Slots = ()  # what stands of the next step
    opened: bool = False
    barred: Bars = ()
    forced: bool = False  # a person chose to go on without the others
    former_holders: Keys = ()  # they have lost a seat by a claim, and stay players' peers

    def statement(self, context: Hash) -> Hash:
        """What the members sign."""
        return digest(context, "charter", encode(self))

    def carries(self, step: "Step") -> bool:
        """Whether this charter took that step over, unfinished, from an older one."""
        return self.opened and (self.after, openings_in(self.slots)) == (step.index, step.openings)

    def repeats(self, older: "Charter") -> bool:
        """Whether this charter has the same members as the older one, with no step between them."""
        return older.epoch != FIRST_EPOCH and (self.members, self.after) == (older.members, older.after)

    def bars(self, key: Key) -> bool:
        return any(bar.key == key for bar in self.barred)

    def entitles(self, key: Key) -> bool:
        """Whether this peer may be a member without being let in."""
        return key in self._entitled

    @cached_property
    def known(self) -> frozenset[Key]:
        """The members, and the players' peers that are away."""
        return frozenset(
            {*self.members, *self.former_holders, *(each.holder for each in self.seats if each.holder)}
        )

    @cached_property
    def _entitled(self) -> frozenset[Key]:
        return self.known - {bar.key for bar in self.barred}


class Step(Data, frozen=True):
    """Every seat's answer to one question, and the hashes of what came of them."""

    index: Count
    follows: Hash  # the last hash of the step before
    openings: Openings
    hashes: Annotated[tuple[Hash, ...], Meta(min_length=1)]  # one for each checkpoint
    snapshot: Json | None = None  # a state from which the game can be taken up after this step
    last: bool = False
    again: bool = (
        False  # it plays the first step since the last snapshot again, and its own answers go unused
    )

    def statement(self, context: Hash, epoch: Epoch) -> Hash:
        """What the members sign."""
        return digest(context, "step", *epoch, encode(self))


class Founding(Data, frozen=True, tag="founding"):
    """The first line of a record. All peers of a game start from the same one."""

    format: int
    table: Name  # an id that stays the same for a rematch
    race: Name
    founders: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MAX_PEERS)]
    holders: Annotated[tuple[Key | None, ...], Meta(min_length=1, max_length=MAX_PEERS)]
    setup: Json  # the game's own

    def first_charter(self) -> Charter:
        """The charter before any is signed. Nobody plays under it: the start is a change like any other."""
        seats = tuple(SeatAssignment(holder, holder or "") for holder in self.holders)
        return Charter(FIRST_EPOCH, tuple(sorted(self.founders)), seats)


class SignedCharter(Data, frozen=True, tag="charter"):
    charter: Charter
    signatures: tuple[bytes, ...]  # in the order of its members


class SignedStep(Data, frozen=True, tag="step"):
    epoch: Epoch
    step: Step
    signatures: tuple[bytes, ...]  # in the order of that epoch's members


RecordEntry = SignedCharter | SignedStep
