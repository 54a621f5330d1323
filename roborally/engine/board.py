"""The factory floor."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import MAX_ROBOTS

MAX_PANELS = 4


class Belt(Struct, frozen=True, tag=True):
    toward: Direction
    express: bool = False


class Gear(Struct, frozen=True, tag=True):
    quarters: int  # 1 turns right, -1 left


class Pit(Struct, frozen=True, tag=True):
    pass


class RepairSite(Struct, frozen=True, tag=True):
    upgrade: bool = False


Tile = Belt | Gear | Pit | RepairSite


class Wall(Struct, frozen=True, order=True):
    """A wall on one side of a square, which blocks that edge both ways."""

    square: Square
    side: Direction

    @property
    def other_face(self) -> "Wall":
        return Wall(self.square.step(self.side), self.side.opposite)


class Laser(Struct, frozen=True, order=True):
    """Hangs on the wall behind it, and fires from its own square."""

    square: Square
    toward: Direction
    beams: int = 1


class Pusher(Struct, frozen=True, order=True):
    """Hangs on the wall behind it."""

    square: Square
    toward: Direction
    phases: tuple[int, ...]


class Dock(Struct, frozen=True):
    square: Square
    facing: Direction


class Panel(Struct, frozen=True):
    """One of the square boards that a course is laid out from."""

    x: int
    y: int
    size: int

    def contains(self, square: Square) -> bool:
        return 0 <= square.x - self.x < self.size and 0 <= square.y - self.y < self.size

    def overlap(self, other: "Panel") -> Square | None:
        """The first square that both have."""
        corner = Square(max(self.x, other.x), max(self.y, other.y))
        return corner if self.contains(corner) and other.contains(corner) else None


class Board(Struct, frozen=True, dict=True, cache_hash=True):
    """A course's floor with all that is on it, and the names of its course rules."""

    width: int
    height: int
    tiles: tuple[tuple[Tile | None, ...], ...]  # rows from the top; None is plain floor
    flags: tuple[Square, ...]  # where they start, in the order of the race
    docks: tuple[Dock, ...]
    walls: tuple[Wall, ...] = ()  # those that carry a laser or a pusher too
    lasers: tuple[Laser, ...] = ()
    pushers: tuple[Pusher, ...] = ()
    rules: tuple[str, ...] = ()  # the course rules, by name
    panels: tuple[Panel, ...] = ()
    rim: tuple[Wall, ...] | None = None  # those of the walls that only walled edges have added

    @property
    def seats(self) -> int:
        """How many robots it has room for. With no docks, the players place their own."""
        return len(self.docks) or MAX_ROBOTS

    @cached_property
    def _tiles(self) -> dict[Square, Tile | None]:
        tiles = {Square(x, y): tile for y, row in enumerate(self.tiles) for x, tile in enumerate(row)}
        # A board can turn a pit under a flag, where it counts as floor.
        return tiles | {flag: None for flag in self.flags if isinstance(tiles.get(flag), Pit)}

    @cached_property
    def repair_sites(self) -> frozenset[Square]:
        return frozenset(square for square, tile in self._tiles.items() if isinstance(tile, RepairSite))

    @cached_property
    def belts(self) -> dict[Square, Direction]:
        """The way that each carries. One that runs into a wall carries nothing."""
        ways = {square: tile.toward for square, tile in self._tiles.items() if isinstance(tile, Belt)}
        return {square: toward for square, toward in ways.items() if not self.has_wall(square, toward)}

    @cached_property
    def express_belts(self) -> dict[Square, Direction]:
        return {square: way for square, way in self.belts.items() if self._tiles[square] == Belt(way, True)}

    @cached_property
    def gears(self) -> dict[Square, int]:
        """The quarters that each turns."""
        return {square: tile.quarters for square, tile in self._tiles.items() if isinstance(tile, Gear)}

    @cached_property
    def has_open_edges(self) -> bool:
        return {*self.walled().walls} != {*self.walls}

    @cached_property
    def _safe(self) -> frozenset[Square]:
        return frozenset(square for square, tile in self._tiles.items() if not isinstance(tile, Pit))

    @cached_property
    def _blocked(self) -> frozenset[tuple[Square, Direction]]:
        near = {(wall.square, wall.side) for wall in self.walls}
        return frozenset(near | {(square.step(side), side.opposite) for square, side in near})

    @cached_property
    def _sight_lines(self) -> dict[tuple[Square, Direction], tuple[Square, ...]]:
        return {}

    def squares(self) -> Iterator[Square]:
        return iter(self._tiles)

    def contains(self, square: Square) -> bool:
        return square in self._tiles

    def tile(self, square: Square) -> Tile | None:
        return self._tiles.get(square)

    def has_wall(self, square: Square, side: Direction) -> bool:
        return (square, side) in self._blocked

    def is_fatal(self, square: Square) -> bool:
        return square not in self._safe

    def is_site(self, square: Square) -> bool:
        """Whether a robot archives and repairs here, while the flags are where they start."""
        return square in self.flags or square in self.repair_sites

    def line_of_sight(self, square: Square, toward: Direction) -> tuple[Square, ...]:
        """The squares ahead, up to a wall or the edge."""
        line = self._sight_lines.get((square, toward))
        if line is None:
            ahead = square.step(toward)
            is_open = self.contains(ahead) and not self.has_wall(square, toward)
            line = (ahead, *self.line_of_sight(ahead, toward)) if is_open else ()
            self._sight_lines[square, toward] = line
        return line

    def survey(self) -> None:
        """Works out every line of sight now, so that no round has to while the players wait."""
        for square, toward in product(self.squares(), Direction):
            self.line_of_sight(square, toward)

    def walled(self) -> "Board":
        """The same board with a wall all round it."""
        rim = {
            Wall(square, side)
            for square in self.squares()
            for side in Direction
            if not self.contains(square.step(side))
        }
        added = rim.difference(self.walls).union(self.rim or ())
        return replace(self, walls=tuple(sorted(rim.union(self.walls))), rim=tuple(sorted(added)))
