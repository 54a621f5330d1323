"""Squares and directions. x runs to the right and y down."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Direction(StrEnum):
    """A point of the compass. North is up."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"

    def turned(self, quarters: int) -> "Direction":
        """Clockwise; a negative number turns left."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + quarters) % 4]

    def quarters_to(self, other: "Direction") -> int:
        """The turn that leads to `other`: -1, 0, 1 or 2."""
        return (_CLOCKWISE.index(other) - _CLOCKWISE.index(self) + 1) % 4 - 1

    @property
    def opposite(self) -> "Direction":
        return self.turned(2)


_CLOCKWISE = tuple(Direction)
_OFFSETS = dict(zip(_CLOCKWISE, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


class Square(NamedTuple):
    """A place on the board, counted from 0 at the top left."""

    x: int
    y: int

    def step(self, toward: Direction) -> "Square":
        return _beside(self, toward)

    def steps_to(self, other: "Square") -> int:
        """With nothing in the way."""
        return abs(self.x - other.x) + abs(self.y - other.y)

    def ring(self, radius: int) -> Iterator["Square"]:
        """The squares at this king's distance, in reading order."""
        offsets = range(-radius, radius + 1)
        for dy in offsets:
            for dx in offsets:
                if radius in (abs(dx), abs(dy)):
                    yield Square(self.x + dx, self.y + dy)

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


@lru_cache(maxsize=1 << 15)  # looking a square up takes a third of the time of making one
def _beside(square: Square, toward: Direction) -> Square:
    dx, dy = _OFFSETS[toward]
    return Square(square.x + dx, square.y + dy)
