"""Many ways in which a round may go for some robots, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roborally.bots.goals.goal import Goal
from roborally.bots.goals.situation import Situation
from roborally.bots.hard.grid import FACINGS, Grid, Numbers
from roborally.bots.move_table import Pose
from roborally.engine.amendments import Option
from roborally.engine.cards import REGISTERS
from roborally.engine.state import FATAL_DAMAGE, Robot

UNLIMITED = 5  # lives; more than any table gives


class Outcomes(NamedTuple):
    """Many possible states of a robot, as one array for each field."""

    who: Numbers  # which of the tracker's robots
    pose: Numbers
    damage: Numbers  # less the points that its Options could absorb at the start
    stops: Numbers  # of its goal, that it has behind it
    archive: Numbers  # a square
    lives: Numbers
    finished_in: Numbers  # the phase, or 0

    def take(self, which: Numbers) -> "Outcomes":
        return Outcomes(*(field.take(which) for field in self))


class Tracker:
    """Follows the damage, stops, archives and lives of some robots, each with a goal of its own."""

    def __init__(
        self, grid: Grid, situation: Situation, robots: Sequence[Robot], goals: Sequence[Goal]
    ) -> None:
        self._grid, self._all_stops = grid, np.array([len(goal.stops) for goal in goals])
        self._is_site = np.zeros(grid.wreck + 1, bool)
        self._is_site[grid.poses_among(situation.sites)] = True
        self._touches = np.zeros((REGISTERS, len(goals), self._all_stops.max() + 1, grid.wreck + 1), bool)
        for who, goal in enumerate(goals):
            for number, stop in list(enumerate(goal.stops))[goal.done : goal.most]:
                for register, squares in enumerate(stop.touched_from):
                    self._touches[register, who, number, grid.poses_among(squares)] = True
        rows = [
            (
                who,
                grid.number[Pose(robot.square, robot.facing)] if robot.on_board else grid.wreck,
                robot.damage - _protection(situation, robot),
                goal.done,
                grid.square_number(robot.archive),
                UNLIMITED if robot.lives is None else robot.lives,
                0,
            )
            for who, (robot, goal) in enumerate(zip(robots, goals, strict=True))
        ]
        self.start = Outcomes(*np.array(rows).T)

    def after_phase(self, outcomes: Outcomes, register: int, pose: Numbers, hits: Numbers) -> Outcomes:
        """Given where the phase has left each robot, and what has hit it."""
        wreck, damage = self._grid.wreck, outcomes.damage + hits
        pose = np.where(damage < FATAL_DAMAGE, pose, wreck)
        _, _, stops, poses = self._touches.shape
        touches = self._touches[register].take((outcomes.who * stops + outcomes.stops) * poses + pose)
        behind = outcomes.stops + touches
        return Outcomes(
            outcomes.who,
            pose,
            damage,
            behind,
            archive=np.where(self._is_site[pose], pose // FACINGS, outcomes.archive),
            lives=outcomes.lives - ((pose == wreck) & (outcomes.pose != wreck)),
            finished_in=np.where(
                touches & (behind == self._all_stops[outcomes.who]), register + 1, outcomes.finished_in
            ),
        )


def _protection(situation: Situation, robot: Robot) -> int:
    """The points that its Options will take for it."""
    options = (each for each in situation.game.amendments(robot) if isinstance(each, Option))
    return sum(option.cancels(robot, (), FATAL_DAMAGE) for option in options)
