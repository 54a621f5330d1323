"""Reads the board files of Team Fiasko's RoboRally: a size, then a grid of tiles, then a grid of walls."""

import re

from roborally.courses.builder import BoardBuilder
from roborally.courses.course import Course, CourseError, lines_of, quoted
from roborally.engine.board import Belt, Gear, Laser, Pit, Pusher, RepairSite, Tile
from roborally.engine.geometry import Direction, Square

N, E, S, W = Direction
SIDES = {1: (N,), 2: (N, E), 3: (E,), 4: (E, S), 5: (S,), 6: (S, W), 7: (W,), 8: (W, N)}

FLOOR = 1
STILL_TILES: dict[int, Tile] = {
    **dict.fromkeys([2, *range(31, 36)], Pit()),
    3: Gear(1),
    4: Gear(-1),
    21: RepairSite(),
    22: RepairSite(upgrade=True),
}
BELTS, EXPRESS_BELTS, FLAGS, DOCKS = range(5, 11), range(11, 17), range(17, 21), range(23, 31)

PLAIN_WALLS = (1, 2)
LASER_BEAMS = {3: 1, 4: 2, 7: 3}
PUSHER_PHASES = {5: (1, 3, 5), 6: (2, 4)}


def parse(text: str, name: str) -> Course:
    rows = [(number, words) for number, line in enumerate(lines_of(text), 1) if (words := line.split())]
    size = re.fullmatch(r"([0-9]{1,9}) ([0-9]{1,9})", " ".join(rows[0][1])) if rows else None
    if not size:
        raise CourseError("The first line must be the board's width and height, such as: 12 16")
    width, height = int(size[1]), int(size[2])
    builder = BoardBuilder(width, height)
    if len(rows) - 1 != 2 * height:
        raise CourseError(
            f"Line {rows[0][0]} calls for {height} rows of tiles and {height} of walls, "
            f"but {len(rows) - 1} rows follow."
        )
    for index, (number, words) in enumerate(rows[1:]):
        if len(words) != width:
            raise CourseError(f"Line {number} has {len(words)} squares; the board is {width} wide.")
        read = _read_tile if index < height else _read_wall
        try:
            for x, word in enumerate(words):
                read(builder, Square(x, index % height), word)
        except CourseError as error:
            raise CourseError(f"Line {number}: {error}") from error
    return Course(name, builder.board())


def _read_tile(builder: BoardBuilder, square: Square, word: str) -> None:
    tile, sides = _pair(square, word)
    if tile in STILL_TILES:
        builder.lay(square, STILL_TILES[tile])
    elif tile in BELTS or tile in EXPRESS_BELTS:
        builder.lay(square, Belt(_one(square, sides), express=tile in EXPRESS_BELTS))
    elif tile in FLAGS:
        builder.add_flag(square, FLAGS.index(tile) + 1)
    elif tile in DOCKS:
        builder.add_dock(square, DOCKS.index(tile) + 1, _one(square, sides))
    elif tile != FLOOR:
        raise CourseError(f"Square {square} has the unknown tile {tile}.")


def _read_wall(builder: BoardBuilder, square: Square, word: str) -> None:
    if not word.strip("0"):
        return
    wall, sides = _pair(square, word)
    if wall in PLAIN_WALLS:
        # The direction alone decides: some published boards give a corner wall a single side.
        for side in sides:
            builder.add_wall(square, side)
    elif wall in LASER_BEAMS:
        builder.hang(Laser(square, _one(square, sides).opposite, LASER_BEAMS[wall]))
    elif wall in PUSHER_PHASES:
        builder.hang(Pusher(square, _one(square, sides).opposite, PUSHER_PHASES[wall]))
    else:
        raise CourseError(f"Square {square} has the unknown wall {wall}.")


def _pair(square: Square, word: str) -> tuple[int, tuple[Direction, ...]]:
    if not (found := re.fullmatch(r"([0-9]{1,9});0?([1-8])", word)):
        raise CourseError(f"Square {square} is {quoted(word)}, not a number;direction (1 to 8) such as 5;3.")
    return int(found[1]), SIDES[int(found[2])]


def _one(square: Square, sides: tuple[Direction, ...]) -> Direction:
    if len(sides) > 1:
        raise CourseError(f"Square {square} points at a corner; its direction must be 1, 3, 5 or 7.")
    return sides[0]
