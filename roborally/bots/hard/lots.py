"""Many ways in which a round may go for some robots, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roborally.bots.atlas import Pose
from roborally.bots.goals.goal import Goal
from roborally.bots.goals.survey import Survey
from roborally.bots.hard.grid import FACINGS, Grid, Numbers
from roborally.engine.amendments import Option
from roborally.engine.cards import REGISTERS
from roborally.engine.state import FATAL_DAMAGE, Robot

UNLIMITED = 5  # lives; more than any table gives


class Lots(NamedTuple):
    """An array for each field."""

    who: Numbers  # the robot's place in the tally
    pose: Numbers
    damage: Numbers  # less the cover that it began with
    stops: Numbers  # of its goal, that it has behind it
    archive: Numbers  # a square
    lives: Numbers
    finished_in: Numbers  # the phase, or 0

    def take(self, which: Numbers) -> "Lots":
        return Lots(*(field.take(which) for field in self))


class Tally:
    """Keeps the score for some robots, each with a goal of its own."""

    def __init__(self, grid: Grid, survey: Survey, robots: Sequence[Robot], goals: Sequence[Goal]) -> None:
        self._grid, self._all_stops = grid, np.array([len(goal.stops) for goal in goals])
        self._is_site = np.zeros(grid.wreck + 1, bool)
        self._is_site[grid.poses_among(survey.sites)] = True
        self._touches = np.zeros((REGISTERS, len(goals), self._all_stops.max() + 1, grid.wreck + 1), bool)
        for who, goal in enumerate(goals):
            for number, stop in list(enumerate(goal.stops))[goal.done : goal.most]:
                for register, squares in enumerate(stop.touched_from):
                    self._touches[register, who, number, grid.poses_among(squares)] = True
        rows = [
            (
                who,
                grid.number[Pose(robot.square, robot.facing)] if robot.on_board else grid.wreck,
                robot.damage - _cover(survey, robot),
                goal.done,
                grid.square_number(robot.archive),
                UNLIMITED if robot.lives is None else robot.lives,
                0,
            )
            for who, (robot, goal) in enumerate(zip(robots, goals, strict=True))
        ]
        self.start = Lots(*np.array(rows).T)

    def after_phase(self, lots: Lots, register: int, pose: Numbers, hits: Numbers) -> Lots:
        """Given where the phase has left each robot, and what has hit it."""
        wreck, damage = self._grid.wreck, lots.damage + hits
        pose = np.where(damage < FATAL_DAMAGE, pose, wreck)
        _, _, stops, poses = self._touches.shape
        touches = self._touches[register].take((lots.who * stops + lots.stops) * poses + pose)
        behind = lots.stops + touches
        return Lots(
            lots.who,
            pose,
            damage,
            behind,
            archive=np.where(self._is_site[pose], pose // FACINGS, lots.archive),
            lives=lots.lives - ((pose == wreck) & (lots.pose != wreck)),
            finished_in=np.where(
                touches & (behind == self._all_stops[lots.who]), register + 1, lots.finished_in
            ),
        )


def _cover(survey: Survey, robot: Robot) -> int:
    """The points that its Options will take for it."""
    options = (each for each in survey.game.amendments(robot) if isinstance(each, Option))
    return sum(option.cancels(robot, (), FATAL_DAMAGE) for option in options)
