"""What a board does to a lone robot. Every entry comes from running the engine, when it is first needed."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from roborally.engine.board import Board
from roborally.engine.cards import PRIORITIES, REGISTERS, Card, Kind
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import play_card
from roborally.engine.race import run
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, State

# Priority means nothing to a lone robot, so one card stands for all of its kind.
SAMPLE_OF = {card: cards[0] for cards in PRIORITIES.values() for card in cards}
SAMPLES = tuple(cards[0] for cards in PRIORITIES.values())


class Pose(NamedTuple):
    square: Square
    facing: Direction


class Outcome(NamedTuple):
    pose: Pose
    damage: int


class Atlas:
    """An outcome of None is a robot destroyed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.step = cache(self._step)
        self.survives = cache(self._survives)
        self.distances = cache(self._distances)
        self.after_card = cache(self._run_card)
        self.after_floor = cache(self._run_floor)

    def _step(self, pose: Pose, card: Card | None, number: int) -> Outcome | None:
        """A whole phase, in two halves that many entries share. With no card the robot is powered down."""
        moved = self.after_card(pose, card) if card else Outcome(pose, 0)
        return moved and self.after_floor(moved.pose, number)

    def _survives(self, pose: Pose, number: int = 1) -> bool:
        """Whether any cards at all get a robot from this phase to the end of the round."""
        return number > REGISTERS or any(
            (outcome := self.step(pose, card, number)) and self.survives(outcome.pose, number + 1)
            for card in SAMPLES
        )

    def _distances(self, goal: Square) -> dict[Square, int]:
        """The steps to the goal on foot, from each square that has a way there."""
        comes_from = defaultdict(list)
        for square in self.board.squares():
            for facing in Direction:
                if not self.board.is_fatal(square) and (ahead := self.ahead(Pose(square, facing))):
                    comes_from[ahead].append(square)
        steps, frontier = {goal: 0}, deque([goal])
        while frontier:
            square = frontier.popleft()
            for before in comes_from[square]:
                if before not in steps:
                    steps[before] = steps[square] + 1
                    frontier.append(before)
        return steps

    def ahead(self, pose: Pose) -> Square | None:
        """Where one step forward leads."""
        moved = self.after_card(pose, PRIORITIES[Kind.MOVE_1][0])
        return moved.pose.square if moved else None

    def _run_card(self, pose: Pose, card: Card) -> Outcome | None:
        return self.outcomes([pose], lambda game: play_card(game, 0, card))[0]

    def _run_floor(self, pose: Pose, number: int) -> Outcome | None:
        return self.outcomes([pose], lambda game: phase(game, number))[0]

    def outcomes(self, poses: Sequence[Pose], rule: Callable[[Game], Rule]) -> list[Outcome | None]:
        """What a rule does to robots that are powered down, and seated in this order."""
        # With every flag behind it a robot touches none, and so never ends the race.
        flags = len(self.board.flags)
        robots = [
            Robot(seat, seat + 1, *pose, archive=pose.square, lives=None, flags=flags, powered_down=True)
            for seat, pose in enumerate(poses)
        ]
        game = Game(self.board, Settings(), State(tuple(robots), deck=SAMPLES * len(poses)))
        return [
            Outcome(Pose(robot.square, robot.facing), robot.damage) if robot.on_board else None
            for robot in next(run(game, rule(game))).state.robots
        ]


@lru_cache(maxsize=4)
def atlas_of(board: Board) -> Atlas:
    """Equal boards share an atlas, as a board that has crossed to a worker process needs."""
    return Atlas(board)
