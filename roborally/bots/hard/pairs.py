"""What two robots do to each other. Wherever they could touch, the engine is asked, and only once."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import FACINGS, MOTIONS, Grid, Numbers
from roborally.engine.amendments import Motion
from roborally.engine.game import Game, Rule
from roborally.engine.movement import perform
from roborally.engine.rounds import phase

REMEMBERED = 50_000  # meetings of each sort
NOWHERE = -1

Meeting = tuple[int, ...]  # the first robot's pose and damage, then the second's


class Pairs:
    """Moves many pairs of robots at once, with the pushes between the two of each pair."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._ways = _ways(grid)
        self._x, self._y = np.array([*(pose.square for pose in grid.poses), (NOWHERE, NOWHERE)]).T
        self._sights = _sights(grid)
        self._card_meeting = lru_cache(REMEMBERED)(self._run_card)
        self._floor_meeting = lru_cache(REMEMBERED)(self._run_floor)

    def after_card(self, motion: Numbers, mover: Numbers, other: Numbers) -> tuple[Numbers, Numbers]:
        """Both poses, once the mover has played its card."""
        moved, pushed = self._grid.after_card[motion, mover], other.copy()
        square, step = other // FACINGS, motion * (self._grid.wreck + 1) + mover
        meet = np.flatnonzero(np.any([way.take(step) == square for way in self._ways], axis=0))
        moved[meet], _, pushed[meet], _ = self._ask(
            self._card_meeting, motion[meet], mover[meet], other[meet]
        )
        return moved, pushed

    def after_floor(self, register: int, one: Numbers, other: Numbers) -> Numbers:
        """The rest of the phase but for the robots' own lasers: a row for each field of a meeting."""
        grid = self._grid
        after, damage = grid.after_floor[register], grid.floor_damage[register]
        fields = np.array([after[one], damage[one], after[other], damage[other]])
        start, end, others_start, others_end = (
            each // FACINGS for each in (one, fields[0], other, fields[2])
        )
        cross = (end == others_end) | (end == others_start) | (start == others_end)
        meet = np.flatnonzero(cross & (one != grid.wreck) & (other != grid.wreck))
        registers = np.full_like(meet, register)
        fields[:, meet] = self._ask(self._floor_meeting, registers, one[meet], other[meet])
        return fields

    def in_sight(self, shooter: Numbers, target: Numbers) -> NDArray[np.bool_]:
        left, top, right, bottom = self._sights.take(shooter, axis=1)
        x, y = self._x[target], self._y[target]
        seen: NDArray[np.bool_] = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
        return seen

    def _ask(self, engine: Callable[[int, int, int], Meeting], *arguments: Numbers) -> Numbers:
        shape = (max(len(self._x), len(MOTIONS)),) * len(arguments)
        cases, case_of = np.unique(np.ravel_multi_index(arguments, shape), return_inverse=True)
        meetings = [engine(*case) for case in np.transpose(np.unravel_index(cases, shape)).tolist()]
        return np.array(meetings, np.intp).reshape(-1, 4)[case_of].T

    def _run_card(self, motion: int, mover: int, other: int) -> Meeting:
        return self._run(mover, other, lambda game: perform(game, 0, MOTIONS[motion]))

    def _run_floor(self, register: int, one: int, other: int) -> Meeting:
        return self._run(one, other, lambda game: phase(game, register + 1))

    def _run(self, one: int, other: int, rule: Callable[[Game], Rule]) -> Meeting:
        grid = self._grid
        first, second = grid.move_table.run([grid.poses[one], grid.poses[other]], rule)
        return grid.numbered(first) + grid.numbered(second)


@lru_cache(maxsize=4)
def pairs_of(grid: Grid) -> Pairs:
    return Pairs(grid)


def _ways(grid: Grid) -> Numbers:
    """The squares that a card leads over, by step, motion and pose: those where shorter moves would stop."""
    ways = np.full((max(motion.squares for motion in MOTIONS), *grid.after_card.shape), NOWHERE)
    for number, motion in enumerate(MOTIONS):
        for step in range(motion.squares):
            stops = grid.after_motion(Motion(step + 1, motion.heading))
            ways[step, number] = np.where(stops == grid.wreck, NOWHERE, stops // FACINGS)
    return ways


def _sights(grid: Grid) -> Numbers:
    """The left, top, right and bottom of what each pose looks down. An empty line has them reversed."""
    lines = [grid.move_table.board.line_of_sight(*pose) for pose in grid.poses]
    return np.array([(*min(line), *max(line)) if line else (1, 1, 0, 0) for line in (*lines, ())]).T.copy()
