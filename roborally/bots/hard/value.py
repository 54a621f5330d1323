"""What the end of a round is worth to a robot, in rounds still to go."""

import numpy as np

from roborally.bots.goals import goal_of
from roborally.bots.goals.situation import Situation
from roborally.bots.hard.grid import Numbers, Rounds, grid_of
from roborally.bots.hard.iteration import LATE_PHASE, STEPS_A_ROUND
from roborally.bots.hard.outcomes import Outcomes
from roborally.bots.hard.rounds_to_go import rounds_to_go_for
from roborally.bots.walking import STEP
from roborally.engine.state import FATAL_DAMAGE, Robot

ROUND = STEP * STEPS_A_ROUND  # in a goal's quarters of a step
LOST_LIVES = np.array([12, 1.0, 0.3, 0, 0, 0])  # rounds, by lives left
TIME_TO_USE = 4  # rounds: with fewer to go, a bonus is worth that much less


class ValueFunction:
    """Values the outcomes of a round for one robot and its goal. Fewer rounds are better."""

    def __init__(self, situation: Situation, robot: Robot) -> None:
        self.situation, self.robot, self.goal = situation, robot, goal_of(situation, robot)
        self.grid = grid = grid_of(situation.board)
        self.rounds_to_go = rounds_to_go_for(grid, situation, self.goal)
        self._repairs, self._bonuses = np.zeros(grid.wreck + 1, np.intp), np.zeros(grid.wreck + 1)
        for square, service in situation.sites.items():
            self._repairs[grid.poses_on(square)] = service.repairs
        for square, bonus in self.goal.bonuses.items():
            self._bonuses[grid.poses_on(square)] = bonus / ROUND

    def rounds_left(self, outcomes: Outcomes) -> Rounds:
        """Less than one is a finish."""
        damage, leg, pose = self._next_round(outcomes)
        wrecked = self.rounds_to_go.from_archive[leg, outcomes.archive] + self.goal.life / ROUND
        rounds = np.where(pose == self.grid.wreck, wrecked, self.rounds_to_go.best[damage, leg, pose])
        if self.goal.bonuses:
            rounds -= self._bonuses[pose] * np.minimum(1, (rounds - 1) / TIME_TO_USE)
        phase = outcomes.finished_in
        return np.where(phase, LATE_PHASE * phase, rounds + LOST_LIVES[outcomes.lives])

    def gain_by_power_down(self, outcomes: Outcomes) -> Rounds:
        """What a power down in the next round would save. It is nothing to a robot that will not see it."""
        damage, leg, pose = self._next_round(outcomes)
        gone = (pose == self.grid.wreck) | (outcomes.finished_in > 0)
        saved = self.rounds_to_go.running[damage, leg, pose] - self.rounds_to_go.powered_down[leg, pose]
        return np.where(gone, 0, saved)

    def _next_round(self, outcomes: Outcomes) -> tuple[Numbers, Numbers, Numbers]:
        damage = np.maximum(outcomes.damage, self.robot.damage)  # unused protection repairs nothing
        damage = np.clip(damage - self._repairs[outcomes.pose], 0, FATAL_DAMAGE - 1)
        return damage, np.minimum(outcomes.stops, len(self.goal.stops) - 1), outcomes.pose
