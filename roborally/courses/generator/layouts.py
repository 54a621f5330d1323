"""The big shapes that give a floor its character. Each takes a side of 10 or 12."""

from collections.abc import Callable

from roborally.courses.generator.floor import HALF_TURN, MIRROR, QUARTER_TURNS, TWO_MIRRORS, Floor
from roborally.courses.generator.pieces import Piece, Point, belt, box, laid, lane, loop
from roborally.courses.generator.rng import Rng
from roborally.engine.board import Gear, Pit, Tile, Wall
from roborally.engine.geometry import Direction, Square

Layout = Callable[[Rng, int, int], Floor]  # from the side, and the danger: 0, 1 or 2


def ring(rng: Rng, side: int, danger: int) -> Floor:
    """One great loop: a cross, a clover, or a square with a second loop that runs against it."""
    floor, half = Floor(side, rng.pick([QUARTER_TURNS, TWO_MIRRORS])), side // 2
    inset, shape = rng.between(1, half - 4), rng.pick(["square", "cross", "clover"])
    corner: list[Point] = [(inset, inset)]
    if shape == "cross":
        notch = inset + rng.between(2, half - 2 - inset)
        corner = [(inset, notch), (notch, notch), (notch, inset)]
    elif shape == "clover":
        dent = inset + rng.between(1, half - 3 - inset)
        corner += [(half - 2, inset), (half - 2, dent), (half + 1, dent), (half + 1, inset)]
    way = rng.pick([1, -1])
    floor.lay(
        loop(
            [transform.square(each, side) for transform in QUARTER_TURNS for each in corner][::way],
            express=True,
        )
    )
    if shape == "square":
        inner = inset + rng.between(1, 2)
        floor.lay(loop(box(inner, inner, side - 1 - inner, side - 1 - inner)[::-way], express=False))
    return floor


def carousels(rng: Rng, side: int, danger: int) -> Floor:
    """Four loops, one to a corner."""
    floor, half = Floor(side, rng.pick([QUARTER_TURNS, TWO_MIRRORS])), side // 2
    right, bottom = (rng.between(3, half - 2) for _ in range(2))
    floor.lay(loop(box(1, 1, right, bottom)[:: rng.pick([1, -1])], express=not rng.one_in(3)))
    if rng.one_in(2):
        floor.lay_first([loop(box(half - 2, half - 2, half + 1, half + 1), express=False)])
    return floor


def ovals(rng: Rng, side: int, danger: int) -> Floor:
    """Two long loops, side by side or one beyond the other."""
    near, far = rng.between(1, 2), rng.between(3, side // 2 - 2)
    if rng.one_in(2):
        floor, corners = Floor(side, rng.pick([MIRROR, HALF_TURN])), box(1, near, far, side - 1 - near)
    else:
        floor, corners = Floor(side, HALF_TURN), box(1, 1, side - rng.pick([2, 5]), far)
    floor.lay(loop(corners[:: rng.pick([1, -1])], express=not rng.one_in(3)))
    return floor


def whirlpool(rng: Rng, side: int, danger: int) -> Floor:
    """Four arms that wind inward, and quicken on the way.

    Mirrored, since four bent arms in a pinwheel make a swastika.
    """
    floor, half = Floor(side, TWO_MIRRORS), side // 2
    top = rng.between(1, half - 4)
    start = rng.pick([[(0, top)], [(1, top + 2), (1, top)], [(1, 0), (1, top + 1)]])
    bend = (half - 1, start[-1][1])
    eye = Pit() if danger else Gear(1)
    floor.lay(belt([*start, bend], express=False), lane([bend, (half - 1, half - 1)], express=True, end=eye))
    return floor


def interchange(rng: Rng, side: int, danger: int) -> Floor:
    """Four roads that come in beside each other, and each turn off before the middle."""
    floor, half = Floor(side, QUARTER_TURNS), side // 2
    road, step = half - 1, rng.between(1, half - 3)
    corners = [(road, 0), (road, road - step), (road - step, road - step), (road - step, road), (0, road)]
    if step == 1:
        corners = [(road - 1, 0), (road - 1, road - 1), (0, road - 1)]
    floor.lay(lane(corners[:: rng.pick([1, -1])], not rng.one_in(3), _lane_end(rng, danger)))
    return floor


def switchback(rng: Rng, side: int, danger: int) -> Floor:
    """Two lanes that snake up the floor, or one up and one down."""
    floor, half = Floor(side, rng.pick([MIRROR, HALF_TURN])), side // 2
    columns, pitch = [1, rng.between(3, half - 2)][:: rng.pick([1, -1])], rng.between(2, 3)
    corners: list[Point] = [(columns[0], side - 1)]
    for y in range(side - 3, 0, -pitch):
        corners += [(columns[0], y), (columns[1], y)]
        columns.reverse()
    floor.lay(lane(corners, not rng.one_in(3), _lane_end(rng, danger)))
    return floor


def fountain(rng: Rng, side: int, danger: int) -> Floor:
    """A fast jet up the middle, which parts and falls slowly down the sides."""
    floor, jet = Floor(side, MIRROR), side // 2 - rng.between(1, 2)
    top, edge, low = rng.between(1, 2), rng.between(1, min(2, jet - 2)), side - rng.between(3, 4)
    floor.lay(belt([(jet, side - 1), (jet, top), (edge, top)], express=True))
    if rng.one_in(2):
        floor.lay(belt([(edge, top), (edge, low), (jet, low)], express=False))
    else:
        floor.lay(lane([(edge, top), (edge, low)], express=False, end=_lane_end(rng, danger)))
    return floor


def delta(rng: Rng, side: int, danger: int) -> Floor:
    """Slow streams that feed two fast rivers."""
    floor, river = Floor(side, rng.pick([MIRROR, HALF_TURN])), side // 2 - rng.between(1, 2)
    floor.lay(lane([(river, 1), (river, side - 1)], express=True, end=rng.pick([None, Gear(1)])))
    for y in range(2, side - 2, rng.between(3, 4)):
        floor.lay(belt([(1, y - 1), (1, y), (river, y)], express=False))
    return floor


def traffic(rng: Rng, side: int, danger: int) -> Floor:
    """Straight lanes, which run one way and the other in turn."""
    floor, half = Floor(side, HALF_TURN), side // 2
    ends, express, end = [0, side - rng.between(2, 3)], rng.one_in(2), _lane_end(rng, danger)
    first = half - rng.between(1, 2)
    for y in range(first, 0, -3):
        floor.lay(lane([(ends[0], y), (ends[1], y)], express, end))
        ends, express = [side - 1 - x for x in ends], not express
    return floor


def rooms(rng: Rng, side: int, danger: int) -> Floor:
    """Four rooms, each with two doors, and belts along the corridors."""
    floor, half = Floor(side, QUARTER_TURNS), side // 2
    last = half - 2
    doors = rng.between(1, last - 2), rng.between(1, last - 2)
    walls = [Wall(Square(last, y), Direction.E) for y in range(last + 1) if y != doors[0]]
    walls += [Wall(Square(x, last), Direction.S) for x in range(last + 1) if x != doors[1]]
    floor.lay(Piece({Square(last, doors[0]): None, Square(doors[1], last): None}, tuple(walls)))
    floor.lay(lane([(half - 1, 0), (half - 1, half - 1)], rng.one_in(2), end=rng.pick([Gear(1), Gear(-1)])))
    floor.lay(lane([(half, half - 2), (half, 0)], express=False))
    return floor


def moat(rng: Rng, side: int, danger: int) -> Floor:
    """An island behind pits, with a bridge on each side and a belt round it all."""
    floor, half = Floor(side, rng.pick([QUARTER_TURNS, TWO_MIRRORS])), side // 2
    inset = rng.between(2, half - 3)
    arm = range(inset + rng.between(0, inset < half - 3), half - 1)
    floor.lay(laid(Pit(), [*((x, inset) for x in arm), *((inset, y) for y in arm)]))
    floor.lay(laid(None, [(half - 1, inset), (half, inset), (inset, half - 1), (inset, half)]))
    road = max(1, inset - rng.between(1, 2))
    corners = box(road, road, side - 1 - road, side - 1 - road)
    floor.lay(loop(corners[:: rng.pick([1, -1])], express=danger > 1))
    return floor


def _lane_end(rng: Rng, danger: int) -> Tile | None:
    ends: list[list[Tile | None]] = [[None, Gear(1), Gear(-1)], [Gear(1), Gear(-1), Pit()], [Pit()]]
    return rng.pick(ends[danger])


def layouts_for(danger: int) -> list[Layout]:
    safe: list[Layout] = [
        ring,
        carousels,
        ovals,
        whirlpool,
        interchange,
        switchback,
        fountain,
        delta,
        traffic,
        rooms,
    ]
    return [*safe, moat] if danger else safe
