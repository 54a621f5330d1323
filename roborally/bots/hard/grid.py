"""The move table as arrays, in which squares, poses and motions are numbers."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from roborally.bots.move_table import (
    MOTION_OF,
    SAMPLE_OF,
    SAMPLES,
    STILL,
    MoveTable,
    PhaseResult,
    Pose,
    move_table_of,
)
from roborally.engine.amendments import OPTIONS, Motion
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS, Kind
from roborally.engine.geometry import Direction, Square

Numbers = NDArray[np.intp]
Rounds = NDArray[np.float32]

FACINGS = len(Direction)
KINDS = len(SAMPLES)
KIND_NUMBER = {card: SAMPLES.index(sample) for card, sample in SAMPLE_OF.items()}
NO_CARD = 0
IDLE = KINDS  # stands for the card of a robot that is powered down

_BY_OPTIONS = (
    motion
    for option, one, other in product(OPTIONS.values(), Kind, Kind)
    for motion in (option.alternative(one), option.paired(one, other))
    if motion
)
_GEARED_PAIRS = (
    motion
    for gear, move in product(OPTIONS.values(), Kind)
    if (geared := gear.alternative(move))
    for pairing, turn in product(OPTIONS.values(), Kind)
    if pairing.paired(move, turn) and (motion := pairing.paired_with_motion(geared, turn))
)
# A plain card's motion has the number of its kind.
MOTIONS = tuple(dict.fromkeys([*(MOTION_OF[card] for card in SAMPLES), STILL, *_BY_OPTIONS, *_GEARED_PAIRS]))
MOTION_NUMBER = {motion: at for at, motion in enumerate(MOTIONS)}


class Grid:
    """A board's poses by number, with arrays that say where each motion and each phase lead.

    A square's poses are numbered together, so `pose // FACINGS` is its square. The last number stands for a
    wreck.
    """

    def __init__(self, move_table: MoveTable) -> None:
        board = move_table.board
        self.move_table = move_table
        self.squares = [square for square in board.squares() if not board.is_fatal(square)]
        self.poses = poses = [Pose(square, facing) for square in self.squares for facing in Direction]
        self.number = {pose: at for at, pose in enumerate(poses)}
        self.wreck = len(poses)

        ahead = (
            self.number[Pose(to, pose.facing)] if (to := move_table.ahead(pose)) else self.wreck
            for pose in poses
        )
        self._ahead = np.array([*ahead, self.wreck])
        self.after_card = np.array([self.after_motion(motion) for motion in MOTIONS])  # by motion and pose
        floors = [self._floor(at + 1) for at in range(REGISTERS)]
        self.after_floor, self.floor_damage = np.array(floors).swapaxes(0, 1)  # by register and pose
        # Whole phases, by register, motion and pose.
        self.leads_to = self.after_floor[:, self.after_card]
        self.damage = self.floor_damage[:, self.after_card]

    def square_number(self, square: Square) -> int:
        """A board can turn a pit under an archive, for which the nearest floor then stands in."""
        if self.move_table.board.is_fatal(square):
            square = min(self.squares, key=square.steps_to)
        return self.number[Pose(square, Direction.N)] // FACINGS

    def poses_on(self, square: Square) -> slice:
        first = self.square_number(square) * FACINGS
        return slice(first, first + FACINGS)

    def poses_among(self, squares: Iterable[Square]) -> Numbers:
        firsts = FACINGS * np.array([self.square_number(square) for square in squares], np.intp)
        return np.add.outer(firsts, np.arange(FACINGS)).ravel()

    def numbered(self, outcome: PhaseResult | None) -> tuple[int, int]:
        return (self.number[outcome.pose], outcome.damage) if outcome else (self.wreck, 0)

    def facing_as(self, poses: Numbers, facings: Numbers) -> Numbers:
        return np.where(poses == self.wreck, poses, poses - poses % FACINGS + facings % FACINGS)

    def after_motion(self, motion: Motion) -> Numbers:
        """Built from single steps, since to ask the engine about every motion would take far longer."""
        start = np.arange(self.wreck + 1)
        poses = self.facing_as(start, start + motion.heading)
        for _ in range(motion.squares):
            poses = self._ahead[poses]
        return self.facing_as(poses, start + motion.turn)

    def _floor(self, number: int) -> Numbers:
        outcomes = (self.move_table.after_floor(Pose(square, Direction.N), number) for square in self.squares)
        by_square = np.array([self.numbered(each) for each in (*outcomes, None)]).T
        poses, damage = by_square.repeat(FACINGS, axis=1)[:, : self.wreck + 1]
        return np.array([self.facing_as(poses, poses + np.arange(self.wreck + 1)), damage])


@lru_cache(maxsize=4)
def grid_of(board: Board) -> Grid:
    return Grid(move_table_of(board))
