"""A rough count of the rounds to go, for large boards and for goals that do not stay put.

It looks one card ahead and not five: in each phase a robot is taken to play the best of a few cards.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from roborally.bots.goals.goal import Squares
from roborally.bots.hard.grid import KIND_NUMBER, KINDS, Grid, Rounds
from roborally.bots.hard.hands import sample_hands
from roborally.bots.hard.iteration import FALL, HAND_SIZES, HIT, SETTLED, first_guess
from roborally.engine.cards import REGISTERS

CARDS_A_PHASE = 5
HANDS = 16
MAX_SWEEPS = 10

# In rounds.
TOUCH = 0.5  # to land on a square, beyond getting near it
CARD_SHORT = 0.06
HORIZON = 4  # how long damage is carried where no finish is in sight

NEARNESS = 0.5  # what a round of travel counts for, toward a place that wins nothing


def rough_rounds_needed(grid: Grid, route: Sequence[Squares], has_finish: bool) -> Rounds:
    """By damage, stops behind and pose."""
    legs: list[Rounds] = []
    for goals in reversed(route):
        beyond = legs[-1][grid.poses_among(goals)].mean() + TOUCH if legs else 1
        legs.append(_rounds_to(grid, goals) + np.float32(beyond))
    rounds = np.array(legs[::-1]) if has_finish else HORIZON + NEARNESS * np.array(legs[::-1])
    return np.array([rounds + CARD_SHORT * short for short in range(len(HAND_SIZES))], np.float32)


@lru_cache(maxsize=64)
def _rounds_to(grid: Grid, goals: Squares) -> Rounds:
    hands = np.array([[KIND_NUMBER[card] for card in hand] for hand in sample_hands(CARDS_A_PHASE)[:HANDS]]).T
    leads_to, there = grid.leads_to[:, :KINDS], grid.poses_among(goals)
    prices = (1 / REGISTERS + HIT * grid.damage[:, :KINDS]).astype(np.float32)
    rounds = first_guess(grid, goals) - np.float32(1)
    for _ in range(MAX_SWEEPS):
        before = rounds
        for register in reversed(range(REGISTERS)):
            after = np.where(leads_to[register] == grid.wreck, rounds + FALL, rounds[leads_to[register]])
            rounds = (after + prices[register])[hands].min(axis=0).mean(axis=0)
            rounds[there], rounds[grid.wreck] = 0, before[grid.wreck]
        if np.abs(rounds - before).max() < SETTLED:
            break
    return rounds
