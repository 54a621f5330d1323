"""What a robot's lot at the end of a round is worth, in rounds still to go."""

from functools import lru_cache

import numpy as np

from roborally.bots.atlas import atlas_of
from roborally.bots.hard.grid import FACINGS, IDLE, Grid, Numbers, Rounds
from roborally.bots.hard.iteration import LATE_PHASE, rounds_needed
from roborally.bots.hard.lots import Lots
from roborally.bots.hard.pairs import Pairs
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import REENTRY_DAMAGE
from roborally.engine.settings import Settings
from roborally.engine.state import FATAL_DAMAGE

# Prices, in rounds.
WEAR = np.array([0, 0.04, 0.09, 0.17, 0.3, 0.45, 0.6, 0.7, 0.8, 0.9])  # each later round, by damage
MOST_WEAR = 1.2  # since a power down ends it
LOCK = 0.25  # each locked register, in the next round
LOST_LIVES = np.array([12, 1.0, 0.3, 0, 0, 0])  # by lives left
WRECK = 3  # a power down that ends in one, beyond the worst damage

HITS_WHILE_DOWN = 1  # from robots


class Outlook:
    def __init__(self, board: Board, one_flag_a_round: bool) -> None:
        self.grid = Grid(atlas_of(board))
        self.pairs = Pairs(self.grid)
        # By damage, flags touched and pose, as a round begins.
        self.running = _with_damage(rounds_needed(self.grid, one_flag_a_round))
        self.resting = self._after_a_rest()  # the same for any damage
        self._best = np.minimum(self.running, self.resting)
        reentering = self._best[REENTRY_DAMAGE, :, : self.grid.wreck]
        self._from_archive = reentering.reshape(len(board.flags), -1, FACINGS).min(axis=2)

    def rounds_left(self, lots: Lots) -> Rounds:
        damage, leg, pose = self._next_round(lots)
        rounds = np.where(
            pose == self.grid.wreck, self._from_archive[leg, lots.archive], self._best[damage, leg, pose]
        )
        return np.where(lots.finished_in, LATE_PHASE * lots.finished_in, rounds + LOST_LIVES[lots.lives])

    def gain_by_resting(self, lots: Lots) -> Rounds:
        """What a power down in the next round would save. It is nothing to a robot that will not see it."""
        damage, leg, pose = self._next_round(lots)
        gone = (pose == self.grid.wreck) | (lots.finished_in > 0)
        return np.where(gone, 0, self.running[damage, leg, pose] - self.resting[leg, pose])

    def _next_round(self, lots: Lots) -> tuple[Numbers, Numbers, Numbers]:
        damage = np.clip(lots.damage - self.grid.is_site[lots.pose], 0, FATAL_DAMAGE - 1)
        return damage, np.minimum(lots.flags, len(self.resting) - 1), lots.pose

    def _after_a_rest(self) -> Rounds:
        grid = self.grid
        pose = np.arange(grid.wreck + 1)
        damage = np.full_like(pose, HITS_WHILE_DOWN)
        for register in range(REGISTERS):
            pose, damage = grid.leads_to[register, IDLE, pose], damage + grid.damage[register, IDLE, pose]
        wrecked = (pose == grid.wreck) | (damage >= FATAL_DAMAGE)
        after = self.running[np.where(wrecked, 0, damage), :, pose].T
        return np.where(wrecked, self.running[-1] + WRECK, 1 + after)


def _with_damage(by_hand: Rounds) -> Rounds:
    """Adds the price of locked registers, and of carrying damage through the rounds after the next."""
    damage = np.arange(FATAL_DAMAGE)
    locks = np.maximum(0, damage - (len(by_hand) - 1))
    wear = np.minimum(np.multiply.outer(WEAR, by_hand[0] - 1), MOST_WEAR)
    rounds: Rounds = by_hand[damage - locks] + (LOCK * locks).reshape(-1, 1, 1) + wear
    return rounds


def outlook_of(board: Board, settings: Settings) -> Outlook:
    return _cached(board, settings.flags_per_round == "one")


_cached = lru_cache(maxsize=4)(Outlook)
