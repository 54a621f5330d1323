"""Everything that changes during a race."""

from operator import attrgetter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.geometry import Direction, Square

Seat = int
Registers = tuple[Card | None, ...]

EMPTY_REGISTERS: Registers = (None,) * REGISTERS
FULL_HAND = 9
FATAL_DAMAGE = 10


class Value(Struct, frozen=True, omit_defaults=True):
    """Fields at their default stay out of the encoding, so a new field changes no earlier game's hashes."""


class Robot(Value, frozen=True):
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

    @property
    def racing(self) -> bool:
        """On the board, or waiting to re-enter."""
        return self.lives != 0 and not self.finished and not self.retired

    @property
    def running(self) -> bool:
        return self.on_board and not self.powered_down

    @property
    def locked(self) -> range:
        """The locked registers, from 0."""
        return range(max(0, FULL_HAND - self.damage), REGISTERS)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.hand + tuple(card for card in self.registers if card is not None)


class Result(Value, frozen=True):
    places: tuple[Seat, ...]
    winners: tuple[Seat, ...]


class State(Value, frozen=True):
    robots: tuple[Robot, ...] = ()  # in seat order
    round: int = 0
    phase: int = 0  # 0 until the round's first phase
    deck: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    wrecks: tuple[Seat, ...] = ()  # those waiting to re-enter, in order
    last_round: bool = False
    result: Result | None = None

    def with_robot(self, seat: Seat, **changes: Any) -> "State":
        robots = list(self.robots)
        robots[seat] = replace(robots[seat], **changes)
        return replace(self, robots=tuple(robots))

    def in_dock_order(self) -> list[Robot]:
        return sorted(self.robots, key=attrgetter("dock"))
