"""Everything that changes during a race."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.geometry import Direction, Square

Seat = int
Registers = tuple[Card | None, ...]
Orders = tuple[tuple[str, str], ...]  # each a decision, and the standing order for it

EMPTY_REGISTERS: Registers = (None,) * REGISTERS
FULL_HAND = 9
FATAL_DAMAGE = 10
_DOCK = attrgetter("dock")


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Fields at their default stay out of the encoding, so a new field changes no earlier game's hashes."""


class Held(Value, frozen=True):
    """An Option in a robot's hands."""

    name: str
    card: Card | None = None  # stored on it
    worn: int = 0  # of its uses, if they are limited


class Pair(Value, frozen=True):
    """A turn card that shares a register with a move card."""

    register: int  # from 0
    card: Card
    option: str


class Mark(Value, frozen=True):
    """What an Option or a course rule has left on a robot, for the rest of the round unless it is lasting."""

    name: str
    by: Seat | None = None
    number: int = 0
    toward: Direction | None = None
    lasting: bool = False


class Flag(Value, frozen=True):
    """Kept only where a course rule moves or hands out the flags."""

    start: Square
    square: Square | None  # None while it is carried, or has fallen
    team: int | None = None
    carrier: Seat | None = None


class Robot(Value, frozen=True, cache_hash=True):
    """One robot, with its place, its damage, its cards and its Options."""

    seat: Seat
    dock: int  # from 1
    square: Square  # where it last stood, once it is off the board
    facing: Direction
    archive: Square
    lives: int | None  # None is unlimited
    on_board: bool = True
    damage: int = 0
    flags: int = 0
    last_touch: tuple[int, int] = (0, 0)  # the round and phase of its latest flag
    hand: tuple[Card, ...] = ()
    # Always encoded: msgspec knows a default tuple by identity, so equal robots could hash differently.
    registers: Registers = field(default_factory=lambda: EMPTY_REGISTERS)
    face_down: tuple[int, ...] = ()  # the registers, from 0, that others have yet to see
    powered_down: bool = False
    announced: bool = False
    finished: bool = False
    retired: bool = False
    options: tuple[Held, ...] = ()  # oldest first
    orders: Orders = ()  # those that differ from the initial ones
    pairs: tuple[Pair, ...] = ()
    pins: tuple[int, ...] = ()  # registers that single points of its damage lock, oldest first
    marks: tuple[Mark, ...] = ()  # oldest first
    team: int | None = None
    archive_flag: int = 0  # the moving flag, from 1, that its archive travels with

    @property
    def racing(self) -> bool:
        """On the board, or waiting to re-enter."""
        return self.lives != 0 and not self.finished and not self.retired

    @property
    def running(self) -> bool:
        return self.on_board and not self.powered_down

    @property
    def locked(self) -> Sequence[int]:
        """The locked registers, from 0."""
        by_damage = range(max(0, FULL_HAND - self.damage), REGISTERS)
        return tuple(sorted({*by_damage, *self.pins})) if self.pins else by_damage

    @property
    def cards_in_play(self) -> tuple[Card, ...]:
        cards = (*self.hand, *[card for card in self.registers if card is not None])
        return (*cards, *[pair.card for pair in self.pairs]) if self.pairs else cards

    @property
    def stored_cards(self) -> tuple[Card, ...]:
        return tuple(held.card for held in self.options if held.card is not None)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.cards_in_play + self.stored_cards if self.options else self.cards_in_play

    def holds(self, option: str) -> Held | None:
        return next((held for held in self.options if held.name == option), None)

    def stored_on(self, option: str) -> Card | None:
        return held.card if (held := self.holds(option)) else None

    def marked(self, name: str) -> Mark | None:
        """Its latest mark of that name."""
        return next((mark for mark in reversed(self.marks) if mark.name == name), None)

    def pair_in(self, register: int) -> Pair | None:
        return next((pair for pair in self.pairs if pair.register == register), None)

    def sides_with(self, other: "Robot") -> bool:
        return self.seat == other.seat or (self.team is not None and self.team == other.team)


class Result(Value, frozen=True):
    places: tuple[Seat, ...]
    winners: tuple[Seat, ...]


class State(Value, frozen=True):
    """A race at one moment: the robots, the decks, and how far the race has got."""

    robots: tuple[Robot, ...] = ()  # in seat order
    round: int = 0
    phase: int = 0  # 0 until the round's first phase
    deck: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    wrecks: tuple[Seat, ...] = ()  # those waiting to re-enter, in order
    last_round: bool = False
    result: Result | None = None
    option_deck: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    turns: tuple[int, ...] = ()  # a panel's number, from 0, for each quarter turn that it has made

    def with_robot(self, seat: Seat, **changes: Any) -> "State":
        robots = list(self.robots)
        robots[seat] = replace(robots[seat], **changes)
        return replace(self, robots=tuple(robots))

    def with_flag(self, number: int, **changes: Any) -> "State":
        flags = list(self.flags)
        flags[number - 1] = replace(flags[number - 1], **changes)
        return replace(self, flags=tuple(flags))

    def discarding(self, cards: Sequence[Card]) -> "State":
        return replace(self, discards=(*self.discards, *cards))

    def in_dock_order(self) -> list[Robot]:
        return sorted(self.robots, key=_DOCK)
