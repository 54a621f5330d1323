"""The rounds that a robot has to go on a route, as a round begins."""

from functools import lru_cache

import numpy as np

from roborally.bots.goals.goal import Goal, Squares
from roborally.bots.goals.situation import Situation
from roborally.bots.hard.grid import FACINGS, IDLE, Grid, Rounds
from roborally.bots.hard.iteration import rounds_needed
from roborally.bots.hard.rough_estimate import rough_rounds_needed
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import REENTRY_DAMAGE
from roborally.engine.state import FATAL_DAMAGE

MOST_WORK = 3000  # squares times flags, for value iteration: four boards with four flags

# Prices, in rounds.
DAMAGE_COST = np.array([0, 0.04, 0.09, 0.17, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9])  # each later round, by damage
MOST_DAMAGE_COST = 1.2  # since a power down ends it
LOCK = 0.25  # each locked register, in the next round
WRECK = 3  # a power down that ends in one, beyond the worst damage

HITS_WHILE_DOWN = 1  # from robots


class RoundsToGo:
    """Tables of the rounds that a robot still needs, if it runs next round and if it powers down."""

    def __init__(self, grid: Grid, by_hand: Rounds, can_power_down: bool) -> None:
        # By damage, stops behind and pose.
        self.running = _with_damage(by_hand)
        # The same for any damage.
        self.powered_down = (
            _after_power_down(grid, self.running) if can_power_down else self.running[-1] + WRECK
        )
        self.best = np.minimum(self.running, self.powered_down)
        reentering = self.best[REENTRY_DAMAGE, :, : grid.wreck]
        self.from_archive = reentering.reshape(len(reentering), -1, FACINGS).min(axis=2)


def rounds_to_go_for(grid: Grid, situation: Situation, goal: Goal) -> RoundsToGo:
    """Value iteration takes too long for a large board, or to do again whenever the course changes."""
    route, game = tuple(stop.later for stop in goal.stops), situation.game
    stays_put = not (situation.state.flags or any(rule.tosses_coins for rule in game.rules))
    if goal.is_race and stays_put and len(grid.squares) * len(route) <= MOST_WORK:
        return _iterated(grid, game.settings.flags_per_round == "one", goal.can_power_down)
    return _estimated(grid, route, goal.is_race or goal.most > goal.done, goal.can_power_down)


@lru_cache(maxsize=4)
def _iterated(grid: Grid, one_flag_a_round: bool, can_power_down: bool) -> RoundsToGo:
    return RoundsToGo(grid, rounds_needed(grid, one_flag_a_round), can_power_down)


@lru_cache(maxsize=16)
def _estimated(grid: Grid, route: tuple[Squares, ...], has_finish: bool, can_power_down: bool) -> RoundsToGo:
    return RoundsToGo(grid, rough_rounds_needed(grid, route, has_finish), can_power_down)


def _after_power_down(grid: Grid, running: Rounds) -> Rounds:
    pose = np.arange(grid.wreck + 1)
    damage = np.full_like(pose, HITS_WHILE_DOWN)
    for register in range(REGISTERS):
        pose, damage = grid.leads_to[register, IDLE, pose], damage + grid.damage[register, IDLE, pose]
    wrecked = (pose == grid.wreck) | (damage >= FATAL_DAMAGE)
    after = running[np.where(wrecked, 0, damage), :, pose].T
    return np.where(wrecked, running[-1] + WRECK, 1 + after)


def _with_damage(by_hand: Rounds) -> Rounds:
    """Adds the price of locked registers, and of carrying damage through the rounds after the next."""
    damage = np.arange(FATAL_DAMAGE)
    locks = np.maximum(0, damage - (len(by_hand) - 1))
    carried = np.minimum(np.multiply.outer(DAMAGE_COST, by_hand[0] - 1), MOST_DAMAGE_COST)
    rounds: Rounds = by_hand[damage - locks] + (LOCK * locks).reshape(-1, 1, 1) + carried
    return rounds
