"""Value iteration: the rounds that a lone robot still needs from each pose, over the hands it may draw.

A round is searched backward by bag and not by hand, so that all hands share the work.
"""

from collections.abc import Sequence

import numpy as np

from roborally.bots.hard.grid import FACINGS, KINDS, Grid, Rounds
from roborally.bots.hard.hands import BAGS, bags_in_sample_hands, with_one_more
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Square
from roborally.engine.state import FULL_HAND

HAND_SIZES = range(FULL_HAND, REGISTERS - 1, -1)  # by damage, up to the first lock

# Prices, in rounds.
HIT = 0.12  # a point of damage on the way
FALL = 1.0  # beyond going back
LATE_PHASE = 0.04  # each phase before the finish
NO_WAY = 10  # a square with no way to the flag on foot

STEPS_A_ROUND = 4  # for the first guess
MAX_SWEEPS = 12
SETTLED = 0.02

# For each number of cards left to play, the best that each bag can do from each pose.
Endgames = Sequence[Rounds]


def rounds_needed(grid: Grid, one_flag_a_round: bool) -> Rounds:
    """By damage, flags touched and pose. Damage shrinks the first hand only."""
    board = grid.move_table.board
    beyond: Endgames = [
        np.full((len(BAGS[left]), grid.wreck + 1), LATE_PHASE * (REGISTERS - left), np.float32)
        for left in range(REGISTERS)
    ]
    legs = []
    for start, flag in reversed(list(zip((board.docks[0].square, *board.flags), board.flags, strict=False))):
        rounds = _settle(grid, start, flag, beyond)
        endgames = _endgames(grid, rounds, flag, beyond)
        legs.append([_expected(endgames, size) for size in HAND_SIZES])
        beyond = _endgames(grid, rounds, None, ()) if one_flag_a_round else endgames
    return np.array(legs[::-1]).swapaxes(0, 1)


def _settle(grid: Grid, start: Square, flag: Square, beyond: Endgames) -> Rounds:
    """One leg of the race. A wreck is taken to go back to the start of the leg."""
    rounds: Rounds = first_guess(grid, (flag,)) + beyond[0][0, grid.poses_on(flag)].mean()
    for _ in range(MAX_SWEEPS):
        before, rounds = rounds, _expected(_endgames(grid, rounds, flag, beyond), FULL_HAND)
        rounds[grid.wreck] = rounds[grid.poses_on(start)].min() + FALL
        if np.abs(rounds - before).max() < SETTLED:
            break
    return rounds


def first_guess(grid: Grid, goals: tuple[Square, ...]) -> Rounds:
    steps = grid.move_table.distances(goals)
    walks = {square: 1 + count / STEPS_A_ROUND for square, count in steps.items()}
    longest = max(walks.values())
    by_square = [walks.get(square, longest + NO_WAY) for square in grid.squares]
    return np.append(np.repeat(by_square, FACINGS), longest).astype(np.float32)


def _endgames(grid: Grid, rounds: Rounds, flag: Square | None, beyond: Endgames) -> Endgames:
    """A phase that ends on the flag goes on in the endgames beyond it."""
    endgames = [rounds[np.newaxis]]
    for left, register in enumerate(reversed(range(REGISTERS))):
        after = endgames[left].copy()
        if flag:
            after[:, grid.poses_on(flag)] = beyond[left][:, grid.poses_on(flag)]
        best = np.full((len(BAGS[left + 1]), len(rounds)), np.inf, np.float32)
        for kind in range(KINDS):
            played = after.take(grid.leads_to[register, kind], axis=1)
            played += (HIT * grid.damage[register, kind]).astype(np.float32)
            bags = with_one_more(left, kind)
            best[bags] = np.minimum(best[bags], played, out=played)
        endgames.append(best)
    return endgames


def _expected(endgames: Endgames, hand_size: int) -> Rounds:
    bests = np.array([endgames[REGISTERS][bags].min(axis=0) for bags in bags_in_sample_hands(hand_size)])
    rounds: Rounds = 1 + bests.mean(axis=0)
    return rounds
