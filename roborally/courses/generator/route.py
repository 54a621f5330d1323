"""Where the flags go: far apart, in places worth going to, and so that the legs of the race cross."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses.checks.docks import in_a_beam
from roborally.courses.checks.reach import Reach
from roborally.courses.generator.bays import DEPTH, dock_layouts
from roborally.courses.generator.rng import Rng
from roborally.engine.board import Belt, Board, Dock, Pit
from roborally.engine.cards import REGISTERS, Kind
from roborally.engine.geometry import Direction, Square

DOCK_LAYOUTS_TRIED = 30
ROUTES_TRIED = 1000
COMMON_CARDS = (Kind.MOVE_1, Kind.MOVE_2, Kind.LEFT, Kind.RIGHT)
HEAD_START = 1  # in cards: the most that any dock may have over another
FEWEST_SQUARES = 4  # between any two flags
FEWEST_CARDS, MOST_CARDS = 4, 12  # to the first flag


class Route(NamedTuple):
    docks: tuple[Dock, ...]
    flags: tuple[Square, ...]


def routed(board: Board, rng: Rng, flags: int, danger: int) -> Board | None:
    """With its docks and flags, unless it has no fair place for them."""
    spots, reach = _spots(board), Reach(board)
    appeal = {spot: _appeal(board, spot, danger) for spot in spots}
    needed = cache(partial(cards_needed, reach))
    starts = [
        (docks, first)
        for docks in rng.shuffled(dock_layouts(board))[:DOCK_LAYOUTS_TRIED]
        for first in spots
        if _is_fair([needed(dock).get(first, 0) for dock in docks])
    ]
    if not starts:
        return None

    def merit(route: Route) -> int:
        shortest_leg = min(Square.steps_to(*leg) for leg in pairwise(route.flags))
        spread = (_spacing(route.flags) + shortest_leg) * board.height // board.width
        return spread + sum(appeal[flag] for flag in route.flags)

    routes = []
    for _ in range(ROUTES_TRIED):
        docks, first = rng.pick(starts)
        stops = (first, *(rng.pick(spots) for _ in range(flags - 1)))
        if _covers_the_board(board, docks[0].square, stops):
            routes.append(Route(docks, stops))
    best = max(routes, key=merit, default=None)
    return replace(board, docks=best.docks, flags=best.flags) if best else None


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
    """Plain floor, at least a row from the bay, where a robot can re-enter in peace."""
    unsafe = in_a_beam(board) | {pusher.square for pusher in board.pushers}
    floor = (square for square in board.squares() if square.y < board.height - DEPTH - 1)
    return [square for square in floor if not board.tile(square) and square not in unsafe]


def _is_fair(cards: list[int]) -> bool:
    """The outer docks are jostled less, so they get the longer way."""
    inner, outer = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    return min(cards) >= max(FEWEST_CARDS, max(cards) - HEAD_START) and sum(outer) > sum(inner)


def _covers_the_board(board: Board, start: Square, flags: Sequence[Square]) -> bool:
    """Over half of the width, into the far third, and across its own track, which takes three flags."""
    return (
        2 * (max(flags).x - min(flags).x) >= board.width
        and 3 * min(flag.y for flag in flags) < board.height - DEPTH
        and _spacing(flags) >= max(FEWEST_SQUARES, board.width // 4)
        and (len(flags) < 3 or crossings([start, *flags]) > 0)
    )


def _appeal(board: Board, spot: Square, danger: int) -> int:
    """A flag belongs in a nook or amid machinery, and the harder the course, the more so by a pit."""
    appeal = 0
    for side in Direction:
        beside = spot.step(side)
        if not board.contains(beside):
            appeal -= 6
        elif board.has_wall(spot, side):
            appeal += 2
        elif isinstance(tile := board.tile(beside), Pit):
            appeal += danger
        else:
            appeal += isinstance(tile, Belt)
    return appeal + 3 * all(board.tile(near) for near in spot.ring(1))


def _spacing(flags: Sequence[Square]) -> int:
    return min(Square.steps_to(*pair) for pair in combinations(flags, 2))
