"""Whom a robot would like to shoot and push, and whom it would not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from roborally.bots.atlas import MOTION_OF, SAMPLES, Atlas, Pose
from roborally.bots.goals.goal import Goal, Squares
from roborally.bots.goals.survey import Survey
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


def hunting(survey: Survey, goal: Goal, prey: Sequence[Robot], toward: Squares = ()) -> Goal:
    """`toward` is where the prey is going, if not to its next flag."""
    shots, rams = Counter(goal.shots), Counter(goal.rams)
    for robot in (each for each in prey if each.on_board):
        trail = survey.trail(robot, toward)
        for at, pose in enumerate(trail[1:]):
            for shooter in _in_sight_of(survey.atlas, pose.square):
                shots[at, shooter] += SURE_SHOT if robot.powered_down else SHOTS[at]
        # A push takes knowing the very square.
        for at, pose in enumerate(trail[:-1] if robot.powered_down else trail[:1]):
            for pusher, motion, gain in _pushes(survey.atlas, pose):
                rams[at, pusher, motion] += gain
    return goal._replace(shots=shots, rams=rams)


def sparing_teammates(survey: Survey, robot: Robot, goal: Goal) -> Goal:
    shots = Counter(goal.shots)
    for mate in survey.team(robot):
        if mate.on_board and mate.seat != robot.seat:
            for at, (square, _) in enumerate(survey.trail(mate)[1:]):
                for pose in (*_in_sight_of(survey.atlas, square), *(Pose(square, to) for to in Direction)):
                    shots[at, pose] -= FRIENDLY_FIRE[at]
    return goal._replace(shots=shots)


def _in_sight_of(atlas: Atlas, target: Square) -> Iterator[Pose]:
    for side in Direction:
        yield from (Pose(square, side.opposite) for square in atlas.board.line_of_sight(target, side))


def _pushes(atlas: Atlas, target: Pose) -> Iterator[tuple[Pose, Motion, int]]:
    for side in Direction:
        for gap, square in enumerate(atlas.board.line_of_sight(target.square, side)):
            for motion in (each for each in DRIVES if each.squares > gap):
                pusher = Pose(square, side.opposite.turned(-motion.heading))
                if not atlas.board.is_fatal(square) and (gain := _gain(atlas, pusher, motion, target)):
                    yield pusher, motion, gain


def _gain(atlas: Atlas, pusher: Pose, motion: Motion, target: Pose) -> int:
    _, pushed = atlas.outcomes([pusher, target], lambda game: perform(game, 0, motion))
    return PUSH * (pushed.pose != target) if pushed else FALL
