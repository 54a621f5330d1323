"""Sets of poses as the bits of one integer, so that a step of every robot in a set is a few shifts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from roborally.engine.geometry import Direction, Square

Poses = int  # a bit for each square and facing; join them with | and &
Part = tuple[Poses, Direction | None, int]  # who moves, which way if at all, and the quarter turns


class BitGrid:
    """The layout of a board's poses as the bits of an integer, with a plane for each facing.

    Each plane has a margin, so that no step leads into another row or plane.
    """

    def __init__(self, width: int, height: int) -> None:
        self._row = width + 1
        self._plane = self._row * (height + 2)
        self._starts = {facing: index * self._plane for index, facing in enumerate(Direction)}
        self.facing = {facing: ((1 << self._plane) - 1) << start for facing, start in self._starts.items()}

    def on(self, squares: Iterable[Square]) -> Poses:
        """With every facing."""
        plane = sum(1 << self._bit(square) for square in set(squares))
        return sum(plane << start for start in self._starts.values())

    def squares(self, poses: Poses) -> Iterator[Square]:
        """In reading order."""
        plane = 0
        for facing, start in self._starts.items():
            plane |= (poses & self.facing[facing]) >> start
        for bit, digit in enumerate(reversed(f"{plane:b}")):
            if digit == "1":
                yield Square(bit % self._row, bit // self._row - 1)

    def behind(self, poses: Poses, toward: Direction) -> Poses:
        """Those from which a step this way leads into the set."""
        return _shifted(poses, -self._offset(toward))

    def motion(self, ground: Poses, parts: Iterable[Part]) -> "PoseMap":
        """Whoever is in no part stays, and whoever is taken off the ground is lost."""
        shifts, staying = defaultdict[int, Poses](int), ground
        for poses, toward, quarters in parts:
            staying &= ~poses
            for facing, start in self._starts.items():
                shift = self._starts[facing.turned(quarters)] - start + self._offset(toward)
                shifts[shift] |= poses & self.facing[facing] & ground & _shifted(ground, -shift)
        shifts[0] |= staying
        return PoseMap({shift: poses for shift, poses in shifts.items() if poses})

    def _bit(self, square: Square) -> int:
        return (square.y + 1) * self._row + square.x

    def _offset(self, toward: Direction | None) -> int:
        return self._bit(Square(0, 0).step(toward)) - self._bit(Square(0, 0)) if toward else 0


class PoseMap:
    """A move of every pose at once, which takes each to one other, or to none."""

    def __init__(self, shifts: dict[int, Poses]) -> None:
        self._shifts = shifts

    def after(self, poses: Poses) -> Poses:
        moved = 0
        for shift, movers in self._shifts.items():
            moved |= _shifted(poses & movers, shift)
        return moved

    def before(self, poses: Poses) -> Poses:
        sources = 0
        for shift, movers in self._shifts.items():
            sources |= _shifted(poses, -shift) & movers
        return sources


def _shifted(poses: Poses, shift: int) -> Poses:
    return poses << shift if shift >= 0 else poses >> -shift
