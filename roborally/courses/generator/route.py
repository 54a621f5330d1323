"""Where the flags go: far apart, in places worth going to, and so that the legs of the race cross."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from roborally.courses.checks.docks import in_a_beam
from roborally.courses.checks.reach import Reach
from roborally.courses.generator.luck import Luck
from roborally.engine.board import Belt, Board, Dock, Pit
from roborally.engine.cards import REGISTERS, Kind
from roborally.engine.geometry import Direction, Square

ROUTES_TRIED = 400
COMMON_CARDS = (Kind.MOVE_1, Kind.MOVE_2, Kind.LEFT, Kind.RIGHT)
HEAD_START = 1  # in cards: the most that any dock may have over another
FEWEST_CARDS, MOST_CARDS = 4, 12  # to the first flag


def route(board: Board, luck: Luck, count: int, danger: int) -> tuple[Square, ...] | None:
    spots = _spots(board)
    firsts = _fair(board, spots)
    if not firsts:
        return None
    appeal = {spot: _appeal(board, spot, danger) for spot in spots}
    start = board.docks[0].square
    routes = [(luck.pick(firsts), *(luck.pick(spots) for _ in range(count - 1))) for _ in range(ROUTES_TRIED)]
    # Two flags make two legs, which cannot cross.
    routes = [each for each in routes if _spacing(each) >= 4 and (count < 3 or crossings([start, *each]))]

    def merit(flags: tuple[Square, ...]) -> int:
        shortest_leg = min(_apart(*leg) for leg in pairwise(flags))
        return 2 * _spacing(flags) + shortest_leg + sum(appeal[flag] for flag in flags)

    return max(routes, key=merit, default=None)


def cards_needed(reach: Reach, dock: Dock) -> dict[Square, int]:
    """The fewest common cards that end a phase on each square within range."""
    needed: dict[Square, int] = {}
    poses = reach.docked(dock)
    for played in range(MOST_CARDS):
        poses = reach.played(poses, played % REGISTERS, COMMON_CARDS)
        needed = dict.fromkeys(reach.grid.squares(poses), played + 1) | needed
    return needed


def crossings(stops: Sequence[Square]) -> int:
    """Of the straight lines from each stop to the next."""

    def parts(line: tuple[Square, Square], other: tuple[Square, Square]) -> bool:
        a, b = line
        first, second = ((b.x - a.x) * (end.y - a.y) - (b.y - a.y) * (end.x - a.x) for end in other)
        return first * second < 0

    return sum(parts(one, other) and parts(other, one) for one, other in combinations(pairwise(stops), 2))


def _spots(board: Board) -> list[Square]:
    """Plain floor, off the rim and out of the bay, where a robot can re-enter in peace."""
    unsafe = in_a_beam(board) | {pusher.square for pusher in board.pushers}
    inside = range(board.width)
    return [
        square
        for square in board.squares()
        if square.x in inside and square.y in inside[:-1]
        if not board.tile(square) and square not in unsafe
    ]


def _fair(board: Board, spots: list[Square]) -> list[Square]:
    reach = Reach(board)
    by_dock = [cards_needed(reach, dock) for dock in board.docks]
    needs = {spot: [needed.get(spot, 0) for needed in by_dock] for spot in spots}
    return [spot for spot, each in needs.items() if max(FEWEST_CARDS, max(each) - HEAD_START) <= min(each)]


def _appeal(board: Board, spot: Square, danger: int) -> int:
    """A flag belongs in a nook or amid machinery, and by a drop only where the course is meant to be hard."""
    appeal = 0
    for side in Direction:
        beside = spot.step(side)
        if not board.contains(beside):
            appeal -= 4
        elif board.has_wall(spot, side):
            appeal += 2
        elif isinstance(tile := board.tile(beside), Pit):
            appeal += 3 * (danger - 1)
        else:
            appeal += isinstance(tile, Belt)
    return appeal


def _spacing(flags: Sequence[Square]) -> int:
    return min(_apart(*pair) for pair in combinations(flags, 2))


def _apart(one: Square, other: Square) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
