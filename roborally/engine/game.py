"""What every rule works with: the board, the settings, the current state and the latest answers."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from operator import attrgetter
from typing import TypeVar

from roborally.engine.amendments import COURSE_RULES, EFFECTS, OPTIONS, Amendment
from roborally.engine.board import Board, RepairSite
from roborally.engine.events import Event, LastRoundCalled, OrdersGiven, Retired, Shot
from roborally.engine.geometry import Square
from roborally.engine.orders import updated_orders
from roborally.engine.questions import Answer, Choice, Question
from roborally.engine.reasons import AtSite, Reason
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, Seat, State, Value

Asked = TypeVar("Asked", bound=Question)
Found = TypeVar("Found")
Item = TypeVar("Item", int, str)
_IS_ON_BOARD = attrgetter("on_board")


class Ask(Value, frozen=True):
    """Suspends the rules until every seat has answered."""

    questions: tuple[Question, ...]


# Each event is applied before its rule resumes, so a rule reads a robot again after a yield.
Rule = Iterator[Event | Ask]
Finding = Generator[Event | Ask, None, Found]  # a rule that also returns something


class Game:
    """A race as its rules see it. They read it, and change its state only by yielding events."""

    def __init__(self, board: Board, settings: Settings, state: State) -> None:
        self.board = board  # as it lies in this state
        self.rules = [COURSE_RULES[name] for name in board.rules]
        self.settings = settings
        self.state = state
        self.seed = b""
        self.answers: Mapping[Seat, Answer] = {}
        self.shots: Sequence[Shot] = ()  # of the latest laser stage
        self._explained: tuple[Event | None, Reason | None] = None, None
        self._on_board: tuple[object, Sequence[Robot]] = None, ()
        self._amendments: dict[Seat, tuple[object, Sequence[Amendment]]] = {}

    @classmethod
    def foreseen(cls, board: Board, settings: Settings, state: State) -> "Game":
        """For looking ahead, in which nothing happens that hangs on a coin."""
        game = cls(board, settings, state)
        game.rules = [rule for rule in game.rules if not rule.tosses_coins]
        return game

    def robot(self, seat: Seat) -> Robot:
        return self.state.robots[seat]

    def on_board(self) -> Sequence[Robot]:
        """In dock order, which breaks every tie."""
        robots = self.state.robots
        if self._on_board[0] is not robots:  # most stages leave them as they are
            self._on_board = robots, [robot for robot in self.state.in_dock_order() if robot.on_board]
        return self._on_board[1]

    def running(self) -> list[Robot]:
        return [robot for robot in self.on_board() if not robot.powered_down]

    def occupants(self) -> dict[Square, Robot]:
        return {robot.square: robot for robot in self.state.robots if robot.on_board}

    def flag_squares(self) -> Sequence[Square | None]:
        return flag_squares(self.board, self.state)

    def sites(self) -> set[Square | None]:
        """Where a robot archives and repairs."""
        return {*self._flag_sites(), *self.board.repair_sites}

    def site_at(self, square: Square) -> AtSite:
        """Which kind of site one of those is."""
        if square in self._flag_sites():
            return AtSite("flag")
        return AtSite(
            "upgrade_site" if self.board.tile(square) == RepairSite(upgrade=True) else "repair_site"
        )

    def _flag_sites(self) -> Sequence[Square | None]:
        flags = self.flag_squares()
        for rule in self.rules:
            flags = rule.flag_sites(self, flags)
        return flags

    def amendments(self, robot: Robot) -> Sequence[Amendment]:
        """All that changes the rules for this robot just now."""
        if not (robot.options or robot.marks):
            return self.rules
        # Asked some eighty times in a phase, and seldom changed.
        basis = (robot.options, robot.marks, robot.on_board, robot.powered_down)
        known = self._amendments.get(robot.seat)
        if not known or known[0] != basis:
            known = self._amendments[robot.seat] = basis, [*_own_amendments(robot), *self.rules]
        return known[1]

    def amended(
        self, hook: Callable[..., object], among: Callable[[Robot], bool] = _IS_ON_BOARD
    ) -> Iterator[tuple[Amendment, Robot]]:
        """Each such robot, as it stands by then, with each of its amendments that overrides this hook."""
        found = [
            (robot, amendment)
            for robot in self.state.robots
            if robot.options or robot.marks or self.rules
            for amendment in self.amendments(robot)
            if hook in amendment.hooks
        ]
        for robot, amendment in sorted(found, key=lambda each: each[0].dock) if found else ():
            if among(now := self.state.robots[robot.seat]):
                yield amendment, now

    def because(self, event: Event, reason: Reason | None) -> Event:
        """Notes why the event happens, and returns it to be yielded at once."""
        self._explained = event, reason
        return event

    def explaining(self, rule: Rule, kind: type[Event], reason: Reason) -> Rule:
        """Follows another rule, and gives this reason for its events of one kind."""
        for happening in rule:
            yield self.because(happening, reason) if isinstance(happening, kind) else happening

    def reason_for(self, event: Event) -> Reason | None:
        """For the event that a rule has just yielded."""
        explained, reason = self._explained
        return reason if explained is event else None

    def shuffled(self, items: Iterable[Item], label: str) -> tuple[Item, ...]:
        """Sorts by a hash, since the algorithms of `random` may change between Python versions.

        Each shuffle has its own label, so that adding one disturbs no other.
        """
        prefix = self.seed + label.encode()
        return tuple(sorted(items, key=lambda item: blake2b(prefix + f"/{item}".encode()).digest()))

    def tosses_heads(self, label: str) -> bool:
        return self.shuffled((0, 1), label)[0] == 1

    def ask(self, questions: Sequence[Asked]) -> Finding[list[tuple[Asked, Choice | None]]]:
        """Takes one step, and returns the choices of the robots that are still racing after it."""
        yield Ask(tuple(questions))
        for robot in self.state.in_dock_order():
            answer = self._answer(robot.seat)
            changes = answer.choice.orders if answer.choice and self.settings.options else ()
            if changes and (orders := updated_orders(robot, changes)) != robot.orders:
                yield OrdersGiven(robot.seat, orders)
            if answer.retire and robot.racing:
                yield Retired(robot.seat)
            if answer.last_round and not self.state.last_round:
                yield LastRoundCalled()
        return [(each, self._answer(each.seat).choice) for each in questions if self.robot(each.seat).racing]

    def _answer(self, seat: Seat) -> Answer:
        return self.answers.get(seat, Answer())


def flag_squares(board: Board, state: State) -> Sequence[Square | None]:
    """Where each flag is now."""
    return [flag.square for flag in state.flags] if state.flags else board.flags


def _own_amendments(robot: Robot) -> list[Amendment]:
    options = [OPTIONS[held.name] for held in robot.options if robot.on_board]
    working = [each for each in options if each.needs_no_power] if robot.powered_down else options
    return [*(EFFECTS[mark.name] for mark in robot.marks if mark.name in EFFECTS), *working]
