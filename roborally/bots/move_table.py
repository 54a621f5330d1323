"""What a board does to a lone robot. Every entry comes from running the engine, when it is first needed."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from roborally.engine.amendments import Motion
from roborally.engine.board import Board
from roborally.engine.cards import KIND_OF, PRIORITIES, REGISTERS, Card, Kind
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import perform
from roborally.engine.race import run_unasked
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, State

# Priority means nothing to a lone robot, so one card stands for all of its kind.
SAMPLE_OF = {card: cards[0] for cards in PRIORITIES.values() for card in cards}
SAMPLES = tuple(cards[0] for cards in PRIORITIES.values())
MOTION_OF = {card: Motion.of(kind) for card, kind in KIND_OF.items()}
STILL, FORWARD = Motion(), Motion.of(Kind.MOVE_1)


class Pose(NamedTuple):
    square: Square
    facing: Direction


class PhaseResult(NamedTuple):
    """Where a robot ends up, and the damage that it takes on the way."""

    pose: Pose
    damage: int


class MoveTable:
    """A cache of where each card and each phase leave a lone robot on one board.

    A result of None means that the robot is destroyed.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.after_phase = cache(self._after_phase)
        self.survives = cache(self._survives)
        self.distances = lru_cache(maxsize=64)(self._distances)  # a hunter has new goals every round
        self.after_motion = cache(self._run_motion)
        self._floor = cache(self._run_floor)
        # Only pushers tell one phase from another.
        pushing = [[at + 1 in pusher.phases for pusher in board.pushers] for at in range(REGISTERS)]
        self._first_like = {at + 1: pushing.index(each) + 1 for at, each in enumerate(pushing)}

    def step(self, pose: Pose, card: Card | None, number: int) -> PhaseResult | None:
        """A whole phase. With no card the robot is powered down."""
        return self.after_phase(pose, MOTION_OF[card] if card else STILL, number, False)

    def _after_phase(self, pose: Pose, motion: Motion, number: int, steady: bool) -> PhaseResult | None:
        """In two halves, which many entries share."""
        moved = self.after_motion(pose, motion)
        return moved and self.after_floor(moved.pose, number, steady)

    def after_floor(self, pose: Pose, number: int, steady: bool = False) -> PhaseResult | None:
        """The floor turns a robot by as much whichever way it faces, unless the robot holds steady."""
        if not (outcome := self._floor(pose.square, self._first_like[number])):
            return None
        quarters = 0 if steady else Direction.N.quarters_to(outcome.pose.facing)
        return PhaseResult(Pose(outcome.pose.square, pose.facing.turned(quarters)), outcome.damage)

    def _survives(self, pose: Pose, number: int = 1) -> bool:
        """Whether any cards at all get a robot from this phase to the end of the round."""
        return number > REGISTERS or any(
            (outcome := self.step(pose, card, number)) and self.survives(outcome.pose, number + 1)
            for card in SAMPLES
        )

    @cached_property
    def _comes_from(self) -> dict[Square, list[Square]]:
        comes_from = defaultdict(list)
        for square in self.board.squares():
            for facing in Direction:
                if not self.board.is_fatal(square) and (ahead := self.ahead(Pose(square, facing))):
                    comes_from[ahead].append(square)
        return comes_from

    def _distances(self, goals: tuple[Square, ...]) -> dict[Square, int]:
        """The steps on foot to the nearest of the goals, from each square that has a way there."""
        steps, frontier = dict.fromkeys(goals, 0), deque(goals)
        while frontier:
            square = frontier.popleft()
            for before in self._comes_from[square]:
                if before not in steps:
                    steps[before] = steps[square] + 1
                    frontier.append(before)
        return steps

    def ahead(self, pose: Pose) -> Square | None:
        """Where one step forward leads."""
        moved = self.after_motion(pose, FORWARD)
        return moved.pose.square if moved else None

    def _run_motion(self, pose: Pose, motion: Motion) -> PhaseResult | None:
        return self.run([pose], lambda game: perform(game, 0, motion))[0]

    def _run_floor(self, square: Square, number: int) -> PhaseResult | None:
        return self.run([Pose(square, Direction.N)], lambda game: phase(game, number))[0]

    def run(self, poses: Sequence[Pose], rule: Callable[[Game], Rule]) -> list[PhaseResult | None]:
        """What a rule does to robots that are powered down, and seated in this order."""
        # With every flag behind it a robot touches none, and so never ends the race.
        flags = len(self.board.flags)
        robots = [
            Robot(seat, seat + 1, *pose, archive=pose.square, lives=None, flags=flags, powered_down=True)
            for seat, pose in enumerate(poses)
        ]
        game = Game(self.board, Settings(), State(tuple(robots), deck=SAMPLES * len(poses)))
        game.rules = []  # course rules change what a robot is after, but not how it moves
        deque(run_unasked(game, rule(game)), maxlen=0)
        return [
            PhaseResult(Pose(robot.square, robot.facing), robot.damage) if robot.on_board else None
            for robot in game.state.robots
        ]


@lru_cache(maxsize=4)
def move_table_of(board: Board) -> MoveTable:
    """Equal boards share a table, since a worker process gets a new copy of the board with each question."""
    return MoveTable(board)
