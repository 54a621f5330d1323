"""The docking bay below the floors, and the board that they make together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from roborally.courses.builder import BoardBuilder
from roborally.courses.generator.pieces import Piece
from roborally.courses.generator.rng import Rng
from roborally.engine.board import Board, Dock, Wall
from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import MAX_ROBOTS

DEPTH = 3
PAIRS = MAX_ROBOTS // 2
# By danger: from each corner to the middle, # is a wall on the edge.
EDGE_WALLS = (["#"], ["#.", "##..", "#..", ".#."], ["..#.", ".#..", "#..."])


def with_bay(floors: Sequence[Piece], rng: Rng, danger: int) -> Board:
    """The floors go side by side. One dock and one flag hold the place of the real ones."""
    side = max(floors[0].tiles).x + 1
    width = side * len(floors)
    builder = BoardBuilder(width, side + DEPTH)
    walls = [
        *_edge_walls(width, side, rng.pick(EDGE_WALLS[danger])),
        *_bay_walls(width, side, rng.between(0, 2)),
    ]
    for index, floor in enumerate(floors):
        floor = floor.at(index * side, 0)
        walls += floor.walls
        for square, tile in floor.tiles.items():
            if tile:
                builder.lay(square, tile)
        for fixture in floor.fixtures:
            builder.hang(fixture)
    for wall in walls:
        builder.add_wall(wall.square, wall.side)
    builder.add_dock(Square(0, side), 1, Direction.N)
    builder.add_flag(Square(0, side), 1)
    return builder.board()


def dock_layouts(board: Board) -> list[tuple[Dock, ...]]:
    """Symmetrical, and numbered from the middle out. Outer docks may stand ahead, to make up the distance."""
    half, back = board.width // 2, board.height - 1
    return [
        tuple(
            Dock(Square(x, back - ahead), Direction.N)
            for out, ahead in zip(columns, rows, strict=True)
            for x in (half - 1 - out, half + out)
        )
        for columns in combinations(range(PAIRS + 1), PAIRS)
        for rows in combinations_with_replacement(range(DEPTH), PAIRS)
        if rows[0] < DEPTH - 1
    ]


def _edge_walls(width: int, side: int, pattern: str) -> Iterator[Wall]:
    posts = [at for at in range(side) if pattern[min(at, side - 1 - at) % len(pattern)] == "#"]
    for at in posts:
        yield from (Wall(Square(x, 0), Direction.N) for x in range(at, width, side))
        yield from _side_walls(width, at)


def _bay_walls(width: int, top: int, stall: int) -> Iterator[Wall]:
    """Nobody falls out of the bay. Its back row is divided into stalls of this width, unless that is 0."""
    back = top + DEPTH - 1
    for y in range(top, back + 1):
        yield from _side_walls(width, y)
    for x in range(width):
        yield Wall(Square(x, back), Direction.S)
        from_middle = abs(x - width // 2)
        if stall and from_middle <= PAIRS + 1 and (from_middle + 1) % stall == 0:
            yield Wall(Square(x, back), Direction.W)


def _side_walls(width: int, y: int) -> tuple[Wall, Wall]:
    return Wall(Square(0, y), Direction.W), Wall(Square(width - 1, y), Direction.E)
