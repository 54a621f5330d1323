"""The atlas as arrays, in which squares, poses and kinds of card are numbers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from roborally.bots.atlas import SAMPLE_OF, SAMPLES, Atlas, Outcome, Pose
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Direction, Square

Numbers = NDArray[np.intp]
Rounds = NDArray[np.float32]

FACINGS = len(Direction)
KINDS = len(SAMPLES)
KIND_NUMBER = {card: SAMPLES.index(sample) for card, sample in SAMPLE_OF.items()}
NO_CARD = 0
IDLE = KINDS  # stands for the card of a robot that is powered down


class Grid:
    """A square's poses are numbered together, so `pose // FACINGS` is its square. The last is a wreck."""

    def __init__(self, atlas: Atlas) -> None:
        board = atlas.board
        self.atlas = atlas
        self.squares = [square for square in board.squares() if not board.is_fatal(square)]
        self.poses = poses = [Pose(square, facing) for square in self.squares for facing in Direction]
        self.number = {pose: at for at, pose in enumerate(poses)}
        self.wreck = len(poses)
        self.is_site = np.array([*(board.is_site(pose.square) for pose in poses), False])
        self.flags = np.array([self.square_number(flag) for flag in board.flags])

        cards = [self._table(atlas.after_card(pose, card) for pose in poses)[0] for card in SAMPLES]
        floors = [self._table(atlas.after_floor(pose, at + 1) for pose in poses) for at in range(REGISTERS)]
        self.after_card = np.array([*cards, np.arange(self.wreck + 1)])  # by kind and pose
        self.after_floor, self.floor_damage = np.array(floors).swapaxes(0, 1)  # by register and pose
        # Whole phases, by register, kind and pose.
        self.leads_to = self.after_floor[:, self.after_card]
        self.damage = self.floor_damage[:, self.after_card]

    def square_number(self, square: Square) -> int:
        return self.number[Pose(square, Direction.N)] // FACINGS

    def poses_on(self, square: Square) -> slice:
        first = self.square_number(square) * FACINGS
        return slice(first, first + FACINGS)

    def numbered(self, outcome: Outcome | None) -> tuple[int, int]:
        return (self.number[outcome.pose], outcome.damage) if outcome else (self.wreck, 0)

    def _table(self, outcomes: Iterable[Outcome | None]) -> Numbers:
        return np.array([self.numbered(each) for each in (*outcomes, None)]).T
