"""What every rule works with: the board, the settings, the current state and the latest answers."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from roborally.engine.board import Board
from roborally.engine.events import Event, LastRoundCalled, Retired
from roborally.engine.geometry import Square
from roborally.engine.questions import Answer, Choice, Question
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, Seat, State, Value

Asked = TypeVar("Asked", bound=Question)


class Ask(Value, frozen=True):
    """Suspends the rules until every seat has answered."""

    questions: tuple[Question, ...]


# Each event is applied before its rule resumes, so a rule reads a robot again after a yield.
Rule = Iterator[Event | Ask]


class Game:
    def __init__(self, board: Board, settings: Settings, state: State) -> None:
        self.board = board
        self.settings = settings
        self.state = state
        self.seed = b""
        self.answers: Mapping[Seat, Answer] = {}

    def robot(self, seat: Seat) -> Robot:
        return self.state.robots[seat]

    def on_board(self) -> list[Robot]:
        """In dock order, which breaks every tie."""
        return [robot for robot in self.state.in_dock_order() if robot.on_board]

    def running(self) -> list[Robot]:
        return [robot for robot in self.state.in_dock_order() if robot.running]

    def occupants(self) -> dict[Square, Robot]:
        return {robot.square: robot for robot in self.state.robots if robot.on_board}

    def shuffled(self, items: Iterable[int], label: str) -> tuple[int, ...]:
        """Sorts by a hash, since the algorithms of `random` may change between Python versions.

        Each shuffle has its own label, so that adding one disturbs no other.
        """
        prefix = self.seed + label.encode()
        return tuple(sorted(items, key=lambda item: blake2b(b"%b/%d" % (prefix, item)).digest()))

    def ask(
        self, questions: Sequence[Asked]
    ) -> Generator[Event | Ask, None, list[tuple[Asked, Choice | None]]]:
        """Takes one step, and returns the choices of the robots that are still racing after it."""
        yield Ask(tuple(questions))
        for robot in self.state.in_dock_order():
            answer = self._answer(robot.seat)
            if answer.retire and robot.racing:
                yield Retired(robot.seat)
            if answer.last_round and not self.state.last_round:
                yield LastRoundCalled()
        return [(each, self._answer(each.seat).choice) for each in questions if self.robot(each.seat).racing]

    def _answer(self, seat: Seat) -> Answer:
        return self.answers.get(seat, Answer())
