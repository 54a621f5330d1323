"""Parts of a floor, which can be turned, mirrored and moved."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses import drawing
from roborally.engine.board import Belt, Gear, Laser, Pusher, Tile, Wall
from roborally.engine.geometry import Direction, Square

Point = tuple[int, int]


class Transform(NamedTuple):
    """One of a square's eight symmetries: mirrored left to right or not, then turned clockwise."""

    quarters: int
    mirrored: bool = False

    def square(self, square: Point, side: int) -> Square:
        x, y = square
        if self.mirrored:
            x = side - 1 - x
        for _ in range(self.quarters):
            x, y = side - 1 - y, x
        return Square(x, y)

    def direction(self, toward: Direction) -> Direction:
        flipped = self.mirrored and toward in (Direction.E, Direction.W)
        return toward.turned(self.quarters + 2 * flipped)

    def tile(self, tile: Tile | None) -> Tile | None:
        if isinstance(tile, Belt):
            return Belt(self.direction(tile.toward), tile.express)
        return Gear(-tile.quarters) if isinstance(tile, Gear) and self.mirrored else tile


TRANSFORMS = tuple(Transform(quarters, mirrored) for mirrored in (False, True) for quarters in range(4))


class Piece(NamedTuple):
    """A group of tiles, walls and fixtures that is placed as one."""

    tiles: dict[Square, Tile | None]  # None is floor that the piece needs to keep clear
    walls: tuple[Wall, ...] = ()
    fixtures: tuple[Laser | Pusher, ...] = ()

    def busy(self) -> set[Square]:
        """Its squares other than belts. Bare floor counts only where it is part of a machine or a shelter."""
        built = self.walls or self.fixtures
        return {
            square for square, tile in self.tiles.items() if (tile or built) and not isinstance(tile, Belt)
        }

    def surroundings(self) -> set[Square]:
        return {near for square in self.tiles for near in square.ring(1)} - self.tiles.keys()

    def transformed(self, transform: Transform, side: int) -> "Piece":
        """With the square of this side that it lies in."""
        return self._mapped(lambda square: transform.square(square, side), transform)

    def at(self, x: int, y: int) -> "Piece":
        """With its top left corner there."""
        dx, dy = x - min(each.x for each in self.tiles), y - min(each.y for each in self.tiles)
        return self._mapped(lambda square: Square(square.x + dx, square.y + dy), Transform(0))

    def in_a_row(self, count: int) -> "Piece":
        """Repeated downward, with a square between each and the next."""
        pitch = max(each.y for each in self.tiles) + 2
        copies = [self.at(0, index * pitch) for index in range(count)]
        return Piece(
            {square: tile for each in copies for square, tile in each.tiles.items()},
            tuple(wall for each in copies for wall in each.walls),
            tuple(fixture for each in copies for fixture in each.fixtures),
        )

    def _mapped(self, to: Callable[[Square], Square], transform: Transform) -> "Piece":
        return Piece(
            {to(square): transform.tile(tile) for square, tile in self.tiles.items()},
            tuple(Wall(to(each.square), transform.direction(each.side)) for each in self.walls),
            tuple(
                replace(each, square=to(each.square), toward=transform.direction(each.toward))
                for each in self.fixtures
            ),
        )


@cache
def drawn(picture: str) -> Piece:
    """In the symbols of a course file, with / between the lines."""
    lines = picture.split("/")
    width = max(len(line.replace("|", " ").split()) for line in lines if "+" not in line)
    # A picture must hold a dock and a flag, so they get a row of their own, below the piece.
    board = drawing.read("\n".join([*lines, "D1^,F1" + " ." * (width - 1)]))
    tiles = {square: board.tile(square) for square in board.squares() if square.y < board.height - 1}
    return Piece(tiles, board.walls, (*board.lasers, *board.pushers))


def laid(tile: Tile | None, points: Iterable[Point]) -> Piece:
    return Piece({Square(*point): tile for point in points})


def belt(corners: Sequence[Point], express: bool) -> Piece:
    """Runs from corner to corner, and stops just short of the last."""
    tiles: dict[Square, Tile | None] = {}
    for (x, y), goal in pairwise(corners):
        square = Square(x, y)
        across, down = goal[0] - x, goal[1] - y
        toward = (
            (Direction.E if across > 0 else Direction.W) if across else Direction("S" if down > 0 else "N")
        )
        for _ in range(abs(across or down)):
            tiles[square] = Belt(toward, express)
            square = square.step(toward)
    return Piece(tiles)


def lane(corners: Sequence[Point], express: bool, end: Tile | None = None) -> Piece:
    """A belt with the square that it delivers to."""
    return Piece(belt(corners, express).tiles | {Square(*corners[-1]): end})


def loop(corners: Sequence[Point], express: bool) -> Piece:
    return belt([*corners, corners[0]], express)


def box(left: int, top: int, right: int, bottom: int) -> list[Point]:
    """Its corners, clockwise."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
