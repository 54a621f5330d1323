"""The hooks by which Options and course rules change the core rules. Each does nothing until overridden.

A subclass with a name is in play from then on: the name is how states, courses and records speak of it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from inspect import getmembers, isfunction
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from roborally.engine.board import Board
from roborally.engine.cards import Kind
from roborally.engine.events import Cause, Event, Move
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import Result, Robot, Seat, State, Value

if TYPE_CHECKING:
    from roborally.engine.game import Ask, Finding, Game
    from roborally.engine.questions import AskProgram, Program

    Happenings = Iterable[Event | Ask]

OPTIONS: dict[str, Option] = {}
EFFECTS: dict[str, Effect] = {}
COURSE_RULES: dict[str, CourseRule] = {}


class Motion(Value, frozen=True):
    """What a register makes a robot do: drive, then turn. Both angles are quarter turns to the right."""

    squares: int = 0
    heading: int = 0
    turn: int = 0

    @classmethod
    def of(cls, kind: Kind) -> Motion:
        return cls(abs(kind.squares), 2 if kind.squares < 0 else 0, kind.quarters)


class Gun(Value, frozen=True):
    """A robot's main laser, and whether it has one at the rear too."""

    damage: int = 1
    doubled: bool = False  # by the course, which never does so twice
    pierces: int = 0  # obstacles
    rear: bool = False

    @property
    def points(self) -> int:
        return self.damage * 2 if self.doubled else self.damage

    @property
    def rear_gun(self) -> Gun:
        """No Option changes the rear laser, but a course doubles it."""
        return Gun(doubled=self.doubled)


class Hit(Value, frozen=True):
    target: Seat
    points: int
    toward: Direction | None = None
    laser_of: Seat | None = None
    from_rear: bool = False  # that robot's rear laser, and not its main one


class Service(Value, frozen=True):
    """What a robot gets for ending the round on a flag or a repair site."""

    repairs: int
    options: int


class Objective(Value, frozen=True):
    """A square that a robot should make for, and why."""

    square: Square
    kind: Literal["next_flag", "claim", "hunt", "capture", "bring_home", "stop_carrier", "rescue"]
    flag: int = 0  # from 1, where its number matters


class Amendment:
    """A change to the core rules. Its hooks concern one robot, and are in the order of the round."""

    name: ClassVar[str]
    hooks: ClassVar[set[object]]  # those that it overrides
    _register: ClassVar[dict[str, Any]]
    ignores_own_cards = False
    drives_others = False  # so that its registers are revealed even once it has left the board

    def __init_subclass__(cls) -> None:
        hooks = getmembers(Amendment, isfunction)
        cls.hooks = {hook for name, hook in hooks if getattr(cls, name) is not hook}
        if "name" in vars(cls):
            cls._register[cls.name] = cls()

    def hand_size(self, cards: int) -> int:
        return cards

    def offer(self, game: Game, robot: Robot, question: AskProgram) -> AskProgram:
        return question

    def after_programs(self, game: Game, robot: Robot, program: Program) -> Happenings:
        return ()

    def before_reveal(self, game: Game, robot: Robot) -> Happenings:
        return ()

    def after_reveal(self, game: Game, robot: Robot) -> Happenings:
        return ()

    def alternative(self, kind: Kind) -> Motion | None:
        """What the owner may choose to do with a lone card of this kind."""
        return None

    def paired(self, move: Kind, turn: Kind) -> Motion | None:
        return None

    def paired_with_motion(self, motion: Motion, turn: Kind) -> Motion | None:
        """What its pair does if the move card takes an alternative; None if that is not allowed."""
        return None

    def before_step(self, game: Game, robot: Robot, toward: Direction) -> Happenings:
        return ()

    def after_step(self, game: Game, robot: Robot) -> Happenings:
        """Also after a step that a wall has stopped."""
        return ()

    def after_card(self, game: Game, robot: Robot, motion: Motion) -> Happenings:
        return ()

    def holds_steady(self, robot: Robot) -> bool:
        """Whether gears and belts fail to turn it."""
        return False

    def gun(self, gun: Gun) -> Gun:
        return gun

    def aim(self, game: Game, robot: Robot, gun: Gun) -> Finding[Gun]:
        """The gun as it fires this time, which may be the player's choice."""
        yield from ()
        return gun

    def before_damage(self, game: Game, robot: Robot, hits: list[Hit]) -> Happenings:
        """May change the hits of this phase, which are those on all robots."""
        return ()

    def before_strike(self, game: Game, robot: Robot, by: Seat) -> Happenings:
        """Another robot is about to damage it ahead of the lasers."""
        return ()

    def on_destroyed(self, game: Game, robot: Robot) -> Happenings:
        return ()

    def reach(self, game: Game, robot: Robot) -> Sequence[Square]:
        """The squares that it could touch besides its own."""
        return ()

    def before_touching(self, game: Game, robot: Robot) -> Happenings:
        return ()

    def touches(self, game: Game, robot: Robot) -> Sequence[Square]:
        """Those within its reach that it does touch in this phase."""
        return ()

    def extra_service(self, game: Game, robot: Robot) -> Happenings:
        """Follows the repairs and Options that all robots get on their own squares."""
        return ()

    def after_service(self, game: Game, robot: Robot) -> Happenings:
        return ()

    def may_reenter(self, game: Game, robot: Robot) -> bool:
        return True

    def reentry_damage(self, points: int) -> int:
        return points

    def after_reentry(self, game: Game, robot: Robot) -> Happenings:
        return ()


class Option(Amendment):
    """An Option card. It applies to its owner while that is on the board."""

    _register = OPTIONS
    needs_no_power = False
    orders: tuple[str, ...] = ()  # the standing orders that it takes, the initial one first
    order_for_people: str | None = None  # what a person's robot is given instead, as an ordinary order
    uses: int | None = None  # after which it is discarded
    keeps_card = False  # beyond the round in which it was stored

    def cancels(self, robot: Robot, hits: Sequence[Hit], points: int) -> int:
        """How many of the points that are left of these hits on its owner."""
        return 0


class Weapon(Option):
    """An Option that fires in place of the main laser, at the first robot ahead."""

    damage = 0
    shoves: int | None = None  # quarter turns from the line of fire: 0 is away from the shooter

    def can_hit(self, game: Game, shooter: Robot, target: Robot) -> bool:
        return True

    def reprogram(self, game: Game, shooter: Seat, target: Seat) -> Happenings:
        return ()


class Effect(Amendment):
    """A change that applies to a robot with the mark of its name, and outlasts what left the mark."""

    _register = EFFECTS


class CourseRule(Amendment):
    """A special rule of a course. It applies to every robot, and has hooks for the race as a whole."""

    _register = COURSE_RULES
    decides_winner = False
    hands_out_options = False
    needs_flags = needs_docks = True
    robots_each = 1  # for a player
    removed_options: tuple[str, ...] = ()
    allows_power_down = True
    tosses_coins = False
    counts_flags_in_order = True

    def team_count(self, seats: int) -> int:
        return 0

    def dock_order(self, game: Game, docks: tuple[int, ...]) -> tuple[int, ...]:
        """The dock of each seat, from 0."""
        return docks

    def set_up(self, game: Game) -> Happenings:
        return ()

    def begin_phase(self, game: Game) -> Happenings:
        return ()

    def before_moves(self, game: Game, cause: Cause, moves: Sequence[Move], by: Seat | None) -> Happenings:
        """`by` is the robot whose card or weapon is the cause."""
        return ()

    def after_belts(self, game: Game, cause: Cause) -> Happenings:
        return ()

    def after_destruction(self, game: Game) -> Happenings:
        return ()

    def flag_sites(self, game: Game, flags: Sequence[Square | None]) -> Sequence[Square | None]:
        """Those of the flags that archive and repair."""
        return flags

    def anchor(self, game: Game, square: Square) -> int:
        """The flag, from 1, that an archive made here travels with; or 0."""
        return 0

    def earns_flags(self, robot: Robot) -> bool:
        return True

    def wanted_flags(self, game: Game, robot: Robot) -> Sequence[Square]:
        """Where a touch would do the robot some good under this rule."""
        return ()

    def partners(self, game: Game, robot: Robot) -> Sequence[Robot]:
        """The others that share its count of flags."""
        return ()

    def after_flags(self, game: Game) -> Happenings:
        return ()

    def judge(self, game: Game, result: Result | None) -> Result | None:
        """The result, if the race ends here, given the one that the core rules have found."""
        return result

    def end_phase(self, game: Game) -> Happenings:
        return ()

    def service(self, service: Service) -> Service:
        return service

    def after_reentries(self, game: Game) -> Happenings:
        return ()

    # What to tell a player. These two decide nothing in the race.

    def objectives(
        self, board: Board, state: State, robot: Robot, usual: Iterable[Objective]
    ) -> Iterable[Objective]:
        """What the robot is after, given what the core rules say: its next flag."""
        return usual

    def progress(self, state: State, robot: Robot, usual: tuple[bool, ...]) -> tuple[bool, ...]:
        """For each flag that the robot needs, whether it or its team has that one."""
        return usual
