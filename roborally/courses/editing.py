"""Changes to a board. Each gives a new one, or the same if the change cannot be made."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec.structs import replace

from roborally.courses.builder import MAX_FIXTURES, MAX_FLAGS, MAX_SIDE
from roborally.courses.course import Course
from roborally.engine.board import MAX_PANELS, Board, Dock, Laser, Panel, Pit, Pusher, Tile, Wall
from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import MAX_ROBOTS

Placed = TypeVar("Placed", Dock, Wall, Laser, Pusher)


def blank_board() -> Board:
    """Bare floor, with just enough on it to race."""
    docks = tuple(Dock(Square(x, 14), Direction.N) for x in (5, 6, 4, 7, 3, 8, 2, 9))
    return Board(12, 16, ((None,) * 12,) * 16, (Square(6, 2),), docks)


def with_board(course: Course, board: Board) -> Course:
    """Its measured length no longer holds, and the players that it suits follow the docks."""
    if board == course.board:
        return course
    players = course.players
    if players:
        most = board.seats if players[1] == course.board.seats else min(players[1], board.seats)
        players = (min(players[0], most), most)
    return replace(course, board=board, players=players, rounds=None)


def lay(board: Board, tiles: Mapping[Square, Tile | None]) -> Board:
    """No pit opens under a flag or a dock."""
    solid = {*board.flags, *(dock.square for dock in board.docks)}
    rows = [list(row) for row in board.tiles]
    for square, tile in tiles.items():
        if board.contains(square) and not (isinstance(tile, Pit) and square in solid):
            rows[square.y][square.x] = tile
    return replace(board, tiles=tuple(map(tuple, rows)))


def erase(board: Board, squares: Collection[Square]) -> Board:
    """Their walls go too, whichever of its two squares a wall is kept with."""
    board = _without_walls(board, {Wall(square, side) for square in squares for side in Direction})
    return replace(
        lay(board, dict.fromkeys(squares)),
        flags=tuple(each for each in board.flags if each not in squares),
        docks=tuple(each for each in board.docks if each.square not in squares),
    )


def put_flag(board: Board, index: int, square: Square) -> Board:
    """Moves a flag, or adds one if `index` is the next."""
    if index == MAX_FLAGS or square in board.flags or board.is_fatal(square):
        return board
    return replace(board, flags=(*board.flags[:index], square, *board.flags[index + 1 :]))


def put_dock(board: Board, index: int, dock: Dock) -> Board:
    """Moves or turns a dock, or adds one if `index` is the next."""
    before, after = board.docks[:index], board.docks[index + 1 :]
    taken = any(each.square == dock.square for each in before + after)
    if index == MAX_ROBOTS or taken or board.is_fatal(dock.square):
        return board
    return replace(board, docks=(*before, dock, *after))


def add_wall(board: Board, wall: Wall) -> Board:
    if board.has_wall(wall.square, wall.side):
        return board
    return replace(board, walls=(*board.walls, wall))


def remove_wall(board: Board, wall: Wall) -> Board:
    return _without_walls(board, {wall})


def _without_walls(board: Board, walls: set[Wall]) -> Board:
    """What hangs on them, on either side, comes down with them."""
    faces = walls | {wall.other_face for wall in walls}
    return replace(
        board,
        walls=tuple(each for each in board.walls if each not in faces),
        lasers=tuple(each for each in board.lasers if _carrier(each) not in faces),
        pushers=tuple(each for each in board.pushers if _carrier(each) not in faces),
    )


def hang(board: Board, fixture: Laser | Pusher) -> Board:
    """It brings its wall, and takes the place of what hung there. Hanging the same again takes it down."""
    wall, hanging = _carrier(fixture), list[Laser | Pusher]((*board.lasers, *board.pushers))
    fixtures = [each for each in hanging if _carrier(each) != wall]
    if fixture not in hanging:
        fixtures.append(fixture)
    if len(fixtures) > MAX_FIXTURES:
        return board
    walls = ({*board.walls} - {wall.other_face}) | {wall, *map(_carrier, fixtures)}
    return replace(
        board,
        walls=tuple(sorted(walls)),
        lasers=tuple(each for each in fixtures if isinstance(each, Laser)),
        pushers=tuple(each for each in fixtures if isinstance(each, Pusher)),
    )


def mark_panel(board: Board, panel: Panel) -> Board:
    """It takes the place of those that it overlaps."""
    apart = tuple(each for each in board.panels if not each.overlap(panel))
    return replace(board, panels=(*apart, panel)) if len(apart) < MAX_PANELS else board


def move_edge(board: Board, side: Direction, step: int) -> Board:
    """Adds a row or a column on one side, or with a negative step takes one away."""
    across = side in (Direction.E, Direction.W)
    width, height = board.width + step * across, board.height + step * (not across)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        return board
    dx, dy = step * (side == Direction.W), step * (side == Direction.N)

    def fits(x: int, y: int, size: int = 1) -> bool:
        return 0 <= x + dx <= width - size and 0 <= y + dy <= height - size

    def shifted(square: Square) -> Square:
        return Square(square.x + dx, square.y + dy)

    def moved(things: tuple[Placed, ...]) -> tuple[Placed, ...]:
        return tuple(replace(each, square=shifted(each.square)) for each in things if fits(*each.square))

    return Board(
        width,
        height,
        tuple(tuple(board.tile(Square(x - dx, y - dy)) for x in range(width)) for y in range(height)),
        tuple(shifted(each) for each in board.flags if fits(*each)),
        moved(board.docks),
        moved(board.walls),
        moved(board.lasers),
        moved(board.pushers),
        board.rules,
        tuple(Panel(it.x + dx, it.y + dy, it.size) for it in board.panels if fits(it.x, it.y, it.size)),
    )


def _carrier(fixture: Laser | Pusher) -> Wall:
    return Wall(fixture.square, fixture.toward.opposite)
