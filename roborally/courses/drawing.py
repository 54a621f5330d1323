"""A board as a picture in text. docs/players/courses.md has the key.

Only the order of the symbols counts, never their columns, so no editor's tabs can change a board.
"""

import re
from collections import Counter, defaultdict

from roborally.courses.builder import BoardBuilder
from roborally.courses.course import CourseError, quoted
from roborally.engine.board import Belt, Board, Gear, Laser, Panel, Pit, Pusher, RepairSite, Tile
from roborally.engine.geometry import Direction, Square

FLOOR = "."
ARROWS = dict(zip(Direction, "^>v<", strict=True))
SYMBOLS: dict[Tile, str] = {
    **{Belt(toward): arrow for toward, arrow in ARROWS.items()},
    **{Belt(toward, express=True): arrow * 2 for toward, arrow in ARROWS.items()},
    Gear(1): "GR",
    Gear(-1): "GL",
    Pit(): "##",
    RepairSite(): "R",
    RepairSite(upgrade=True): "U",
}
# Wider squares stick out of their column, so that padding cannot take a file past its size limit.
WIDEST_COLUMN = 12

_TILES = {symbol.upper(): tile for tile, symbol in SYMBOLS.items()}
_DIRECTIONS = {arrow.upper(): toward for toward, arrow in ARROWS.items()}


def read(picture: str, rules: tuple[str, ...] = (), panels: tuple[Panel, ...] = ()) -> Board:
    rows: list[list[str]] = []
    wall_lines: list[tuple[int, str]] = []  # each with the row that it stands above
    for line in filter(None, map(str.strip, picture.split("\n"))):
        if line.startswith("+"):
            wall_lines.append((len(rows), line))
        else:
            rows.append(re.findall(r"\||[^|\s]+", line))
    widths = [len(row) - row.count("|") for row in rows]
    width = Counter(widths).most_common(1)[0][0] if rows else 0
    builder = BoardBuilder(width, len(rows))
    for y, row in enumerate(rows):
        if widths[y] != width:
            raise CourseError(f"The row from {Square(0, y)} has {widths[y]} squares; others have {width}.")
        _read_row(builder, y, row)
    for y, line in wall_lines:
        _read_wall_line(builder, y, line, width)
    return builder.board(rules, panels)


def _read_row(builder: BoardBuilder, y: int, row: list[str]) -> None:
    x = 0
    for word in row:
        if word == FLOOR:  # most squares are, and every built-in course is read at start-up
            x += 1
        elif word != "|":
            for symbol in word.split(","):
                _read_symbol(builder, Square(x, y), symbol)
            x += 1
        elif x:
            builder.add_wall(Square(x - 1, y), Direction.E)
        else:
            builder.add_wall(Square(0, y), Direction.W)


def _read_wall_line(builder: BoardBuilder, below: int, line: str, width: int) -> None:
    y, side, where = (below - 1, Direction.S, "below") if below else (0, Direction.N, "above")
    if line.count("+") != width + 1 or not line.endswith("+"):
        raise CourseError(
            f"The line of walls {where} {Square(0, y)} needs {width + 1} + signs, one at each end; "
            f"it has {line.count('+')}."
        )
    for x, edge in enumerate(map(str.strip, line.split("+")[1:-1])):
        if edge.strip("-"):
            raise CourseError(f"The wall {where} {Square(x, y)} is {quoted(edge)}; draw it with - alone.")
        if edge:
            builder.add_wall(Square(x, y), side)


def _read_symbol(builder: BoardBuilder, square: Square, written: str) -> None:
    symbol = written.upper()
    if symbol in _TILES:
        builder.lay(square, _TILES[symbol])
    elif found := re.fullmatch(r"F([0-9]{1,2})", symbol):
        builder.add_flag(square, int(found[1]))
    elif found := re.fullmatch(r"D([0-9]{1,2})([<>^V])", symbol):
        builder.add_dock(square, int(found[1]), _DIRECTIONS[found[2]])
    elif found := re.fullmatch(r"L([123])([<>^V])", symbol):
        builder.hang(Laser(square, _DIRECTIONS[found[2]], beams=int(found[1])))
    elif found := re.fullmatch(r"P([1-5]{1,5})([<>^V])", symbol):
        builder.hang(Pusher(square, _DIRECTIONS[found[2]], phases=tuple(sorted(set(map(int, found[1]))))))
    elif symbol != FLOOR:
        raise CourseError(
            f"Square {square} has the unknown symbol {quoted(written)}. "
            "Symbols look like these: . ## > >> GL GR R U F1 D1^ L2> P135>"
        )


def draw(board: Board) -> str:
    words = _words(board)
    rows = [[Square(x, y) for x in range(board.width)] for y in range(board.height)]
    widths = [
        min(max(3, *(len(words[square]) for square in column)), WIDEST_COLUMN)
        for column in zip(*rows, strict=True)
    ]

    def wall_line(row: list[Square], side: Direction) -> str:
        edges = (("-" if board.has_wall(each, side) else " ") * widths[each.x] for each in row)
        return "+" + "+".join(edges) + "+"

    def bar(square: Square, side: Direction) -> str:
        return "|" if board.has_wall(square, side) else " "

    lines = [wall_line(rows[0], Direction.N)]
    for row in rows:
        squares = (words[each].center(widths[each.x]) + bar(each, Direction.E) for each in row)
        lines += [(bar(row[0], Direction.W) + "".join(squares)).rstrip(), wall_line(row, Direction.S)]
    return "\n".join(lines)


def _words(board: Board) -> dict[Square, str]:
    symbols = defaultdict[Square, list[str]](list)
    for square in board.squares():
        if tile := board.tile(square):
            symbols[square].append(SYMBOLS[tile])
    for number, square in enumerate(board.flags, 1):
        symbols[square].append(f"F{number}")
    for number, dock in enumerate(board.docks, 1):
        symbols[dock.square].append(f"D{number}{ARROWS[dock.facing]}")
    for laser in board.lasers:
        symbols[laser.square].append(f"L{laser.beams}{ARROWS[laser.toward]}")
    for pusher in board.pushers:
        symbols[pusher.square].append(f"P{''.join(map(str, pusher.phases))}{ARROWS[pusher.toward]}")
    return {square: ",".join(symbols[square]) or FLOOR for square in board.squares()}
