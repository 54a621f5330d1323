"""What a robot's lot at the end of a round is worth to it, in rounds still to go."""

import numpy as np

from roborally.bots.goals import goal_of
from roborally.bots.goals.survey import Survey
from roborally.bots.hard.grid import Numbers, Rounds, grid_of
from roborally.bots.hard.iteration import LATE_PHASE, STEPS_A_ROUND
from roborally.bots.hard.lots import Lots
from roborally.bots.hard.outlook import outlook_of
from roborally.bots.walking import STEP
from roborally.engine.state import FATAL_DAMAGE, Robot

ROUND = STEP * STEPS_A_ROUND  # in a goal's quarters of a step
LOST_LIVES = np.array([12, 1.0, 0.3, 0, 0, 0])  # rounds, by lives left
TIME_TO_USE = 4  # rounds: with fewer to go, a prize is worth that much less


class Prospect:
    def __init__(self, survey: Survey, robot: Robot) -> None:
        self.survey, self.robot, self.goal = survey, robot, goal_of(survey, robot)
        self.grid = grid = grid_of(survey.board)
        self.outlook = outlook_of(grid, survey, self.goal)
        self._repairs, self._prizes = np.zeros(grid.wreck + 1, np.intp), np.zeros(grid.wreck + 1)
        for square, service in survey.sites.items():
            self._repairs[grid.poses_on(square)] = service.repairs
            self._prizes[grid.poses_on(square)] = self.goal.prizes.get(square, 0) / ROUND

    def rounds_left(self, lots: Lots) -> Rounds:
        """Less than one is a finish."""
        damage, leg, pose = self._next_round(lots)
        wrecked = self.outlook.from_archive[leg, lots.archive] + self.goal.life / ROUND
        rounds = np.where(pose == self.grid.wreck, wrecked, self.outlook.best[damage, leg, pose])
        if self.goal.prizes:
            rounds -= self._prizes[pose] * np.minimum(1, (rounds - 1) / TIME_TO_USE)
        return np.where(lots.finished_in, LATE_PHASE * lots.finished_in, rounds + LOST_LIVES[lots.lives])

    def gain_by_resting(self, lots: Lots) -> Rounds:
        """What a power down in the next round would save. It is nothing to a robot that will not see it."""
        damage, leg, pose = self._next_round(lots)
        gone = (pose == self.grid.wreck) | (lots.finished_in > 0)
        return np.where(gone, 0, self.outlook.running[damage, leg, pose] - self.outlook.resting[leg, pose])

    def _next_round(self, lots: Lots) -> tuple[Numbers, Numbers, Numbers]:
        damage = np.maximum(lots.damage, self.robot.damage)  # cover that is left over mends nothing
        damage = np.clip(damage - self._repairs[lots.pose], 0, FATAL_DAMAGE - 1)
        return damage, np.minimum(lots.stops, len(self.goal.stops) - 1), lots.pose
