"""Builds a board square by square. Both file formats share its limits and its checks."""

from itertools import combinations

from roborally.courses.course import CourseError
from roborally.courses.rules import conflict
from roborally.engine.board import MAX_PANELS, Board, Dock, Laser, Panel, Pit, Pusher, Tile, Wall
from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import MAX_ROBOTS

MAX_SIDE = 64
MAX_FLAGS = 8
MAX_FIXTURES = 500  # lasers and pushers together


class BoardBuilder:
    """Collects a board's elements one at a time, and raises `CourseError` for one that cannot be."""

    def __init__(self, width: int, height: int) -> None:
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise CourseError(f"The board is {width}×{height} squares; each side must be 1 to {MAX_SIDE}.")
        self._width, self._height = width, height
        self._tiles: dict[Square, Tile] = {}
        self._flags: dict[int, Square] = {}
        self._docks: dict[int, Square] = {}
        self._dock_facings: dict[Square, Direction] = {}
        self._walls: set[Wall] = set()
        self._fixtures: dict[tuple[type, Square, Direction], Laser | Pusher] = {}

    def lay(self, square: Square, tile: Tile) -> None:
        if square in self._tiles:
            raise CourseError(f"Square {square} can be only one of belt, gear, pit and repair site.")
        self._tiles[square] = tile

    def add_flag(self, square: Square, number: int) -> None:
        _number(self._flags, "flag", number, square, MAX_FLAGS)

    def add_dock(self, square: Square, number: int, facing: Direction) -> None:
        if square in self._dock_facings:
            raise CourseError(f"Square {square} has two docks.")
        _number(self._docks, "dock", number, square, MAX_ROBOTS)
        self._dock_facings[square] = facing

    def add_wall(self, square: Square, side: Direction) -> None:
        self._walls.add(self._usual_form(Wall(square, side)))

    def hang(self, fixture: Laser | Pusher) -> None:
        """The wall behind it comes with it."""
        place = (type(fixture), fixture.square, fixture.toward)
        if place in self._fixtures:
            kind = type(fixture).__name__.lower()
            raise CourseError(f"Square {fixture.square} has two {kind}s on the same wall.")
        if len(self._fixtures) == MAX_FIXTURES:
            raise CourseError(f"Square {fixture.square}: the limit is {MAX_FIXTURES} lasers and pushers.")
        self._fixtures[place] = fixture

    def board(self, rules: tuple[str, ...] = (), panels: tuple[Panel, ...] = ()) -> Board:
        self._check_panels(panels)
        fixtures = self._fixtures.values()
        carrying = {Wall(each.square, each.toward.opposite) for each in fixtures}
        plain = self._walls - {self._usual_form(wall) for wall in carrying}
        rows: list[list[Tile | None]] = [[None] * self._width for _ in range(self._height)]
        for (x, y), tile in self._tiles.items():
            rows[y][x] = tile
        board = Board(
            self._width,
            self._height,
            tiles=tuple(map(tuple, rows)),
            flags=self._in_order(self._flags, "flag"),
            docks=tuple(Dock(at, self._dock_facings[at]) for at in self._in_order(self._docks, "dock")),
            walls=tuple(sorted(carrying | plain)),
            lasers=tuple(sorted(each for each in fixtures if isinstance(each, Laser))),
            pushers=tuple(sorted(each for each in fixtures if isinstance(each, Pusher))),
            rules=rules,
            panels=panels,
        )
        if reason := conflict(board):
            raise CourseError(reason)
        return board

    def _check_panels(self, panels: tuple[Panel, ...]) -> None:
        if len(panels) > MAX_PANELS:
            raise CourseError(f"The course has {len(panels)} boards; the limit is {MAX_PANELS}.")
        for number, panel in enumerate(panels, 1):
            if panel.size < 1:
                raise CourseError(f"The size of board {number} must be at least 1.")
            if not (0 <= panel.x <= self._width - panel.size and 0 <= panel.y <= self._height - panel.size):
                raise CourseError(f"Board {number} is not inside the {self._width}×{self._height} picture.")
        for (first, one), (second, other) in combinations(enumerate(panels, 1), 2):
            if corner := one.overlap(other):
                raise CourseError(f"Boards {first} and {second} overlap at {corner}.")

    def _usual_form(self, wall: Wall) -> Wall:
        """A wall between two squares goes to the southern or eastern one, so equal boards compare equal."""
        beyond = wall.other_face.square
        if wall.side in (Direction.S, Direction.E) and beyond.x < self._width and beyond.y < self._height:
            return wall.other_face
        return wall

    def _in_order(self, numbered: dict[int, Square], kind: str) -> tuple[Square, ...]:
        for expected, (number, square) in enumerate(sorted(numbered.items()), 1):
            if number != expected:
                raise CourseError(f"Square {square} has {kind} {number}, but there is no {kind} {expected}.")
            if isinstance(self._tiles.get(square), Pit):
                raise CourseError(f"Square {square} has {kind} {number} over a pit.")
        return tuple(square for _, square in sorted(numbered.items()))


def _number(numbered: dict[int, Square], kind: str, number: int, square: Square, limit: int) -> None:
    if not 1 <= number <= limit:
        raise CourseError(f"Square {square} has {kind} {number}; {kind}s are numbered 1 to {limit}.")
    if number in numbered:
        raise CourseError(f"Square {square} has {kind} {number}, which is already on {numbered[number]}.")
    numbered[number] = square
