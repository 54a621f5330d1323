"""Whom a robot would like to shoot and push, and whom it would not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from roborally.bots.goals.goal import Goal, Squares
from roborally.bots.goals.situation import Situation
from roborally.bots.move_table import MOTION_OF, SAMPLES, MoveTable, Pose
from roborally.engine.amendments import Motion
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import perform
from roborally.engine.state import Robot

# In quarters of a step.
SURE_SHOT = 8  # at a robot that is powered down
SHOTS = (6, 5, 4, 3, 3)  # by register, as the guess at the target grows stale
FRIENDLY_FIRE = (3, 2, 2, 1, 1)  # the same for a shot at a teammate, or a bump
PUSH = 6
FALL = 40

DRIVES = [MOTION_OF[card] for card in SAMPLES if MOTION_OF[card].squares]


def hunting(situation: Situation, goal: Goal, prey: Sequence[Robot], toward: Squares = ()) -> Goal:
    """`toward` is where the prey is going, if not to its next flag."""
    shots, rams = Counter(goal.shots), Counter(goal.rams)
    for robot in (each for each in prey if each.on_board):
        likely_path = situation.likely_path(robot, toward)
        for at, pose in enumerate(likely_path[1:]):
            for shooter in _in_sight_of(situation.move_table, pose.square):
                shots[at, shooter] += SURE_SHOT if robot.powered_down else SHOTS[at]
        # A push takes knowing the very square.
        for at, pose in enumerate(likely_path[:-1] if robot.powered_down else likely_path[:1]):
            for pusher, motion, gain in _pushes(situation.move_table, pose):
                rams[at, pusher, motion] += gain
    return goal._replace(shots=shots, rams=rams)


def sparing_teammates(situation: Situation, robot: Robot, goal: Goal) -> Goal:
    shots = Counter(goal.shots)
    for mate in situation.team(robot):
        if mate.on_board and mate.seat != robot.seat:
            for at, (square, _) in enumerate(situation.likely_path(mate)[1:]):
                for pose in (
                    *_in_sight_of(situation.move_table, square),
                    *(Pose(square, to) for to in Direction),
                ):
                    shots[at, pose] -= FRIENDLY_FIRE[at]
    return goal._replace(shots=shots)


def _in_sight_of(move_table: MoveTable, target: Square) -> Iterator[Pose]:
    for side in Direction:
        yield from (Pose(square, side.opposite) for square in move_table.board.line_of_sight(target, side))


def _pushes(move_table: MoveTable, target: Pose) -> Iterator[tuple[Pose, Motion, int]]:
    for side in Direction:
        for gap, square in enumerate(move_table.board.line_of_sight(target.square, side)):
            for motion in (each for each in DRIVES if each.squares > gap):
                pusher = Pose(square, side.opposite.turned(-motion.heading))
                if not move_table.board.is_fatal(square) and (
                    gain := _gain(move_table, pusher, motion, target)
                ):
                    yield pusher, motion, gain


def _gain(move_table: MoveTable, pusher: Pose, motion: Motion, target: Pose) -> int:
    _, pushed = move_table.run([pusher, target], lambda game: perform(game, 0, motion))
    return PUSH * (pushed.pose != target) if pushed else FALL
