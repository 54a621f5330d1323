"""The docking bay below the floor, and the board that the two make."""

from roborally.courses.draft import Draft
from roborally.courses.generator.floor import Floor
from roborally.courses.generator.furnishing import fence
from roborally.courses.generator.luck import Luck
from roborally.engine.board import Board
from roborally.engine.geometry import Direction, Square

DEPTH = 3
# Each pair of docks: how far out from the middle, and how far back. Outer docks make up for it by starting ahead.
FORMATIONS = (
    ((0, 2), (1, 2), (2, 1), (3, 1)),
    ((0, 2), (1, 1), (2, 1), (3, 0)),
    ((0, 2), (1, 2), (3, 1), (4, 0)),
    ((0, 2), (2, 1), (3, 1), (4, 0)),
    ((0, 1), (1, 1), (2, 1), (3, 1)),
)


def with_bay(floor: Floor, luck: Luck, players: int, danger: int) -> Board:
    """Its one flag is on the first dock, until the real ones are planted."""
    side, half = floor.side, floor.side // 2
    draft = Draft(side, side + DEPTH)
    for square, tile in floor.tiles.items():
        if tile:
            draft.lay(square, tile)
    for fixture in floor.fixtures:
        draft.hang(fixture)
    for wall in (*floor.walls, *fence(floor, luck, danger)):
        if floor.contains(wall.square):
            draft.add_wall(wall.square, wall.side)

    pairs = luck.pick(FORMATIONS)
    docks = [Square(x, side + back) for out, back in pairs for x in (half - 1 - out, half + out)][:players]
    for number, dock in enumerate(docks, 1):
        draft.add_dock(dock, number, Direction.N)
    draft.add_flag(docks[0], 1)
    for x in range(side):
        draft.add_wall(Square(x, side + DEPTH - 1), Direction.S)
    for y in range(side + danger, side + DEPTH):
        draft.add_wall(Square(0, y), Direction.W)
        draft.add_wall(Square(side - 1, y), Direction.E)
    return draft.board()
