"""The big shapes that give a floor its character. Each takes a side of 10 or 12."""

from collections.abc import Callable

from roborally.courses.generator.floor import HALF_TURN, KALEIDOSCOPE, MIRROR, PINWHEEL, Floor
from roborally.courses.generator.luck import Luck
from roborally.courses.generator.pieces import Piece, Point, belt, box, laid, lane, loop
from roborally.engine.board import Gear, Pit, Tile, Wall
from roborally.engine.geometry import Direction, Square

Layout = Callable[[Luck, int, int], Floor]  # from the side, and the danger: 0, 1 or 2


def ring(luck: Luck, side: int, danger: int) -> Floor:
    """One great loop: a cross, a clover, or a square with a second loop that runs against it."""
    floor, half = Floor(side, luck.pick([PINWHEEL, KALEIDOSCOPE])), side // 2
    inset, shape = luck.between(1, half - 4), luck.pick(["square", "cross", "clover"])
    corner: list[Point] = [(inset, inset)]
    if shape == "cross":
        notch = inset + luck.between(2, half - 2 - inset)
        corner = [(inset, notch), (notch, notch), (notch, inset)]
    elif shape == "clover":
        dent = inset + luck.between(1, half - 3 - inset)
        corner += [(half - 2, inset), (half - 2, dent), (half + 1, dent), (half + 1, inset)]
    way = luck.pick([1, -1])
    floor.lay(loop([turn.square(each, side) for turn in PINWHEEL for each in corner][::way], express=True))
    if shape == "square":
        inner = inset + luck.between(1, 2)
        floor.lay(loop(box(inner, inner, side - 1 - inner, side - 1 - inner)[::-way], express=False))
    return floor


def carousels(luck: Luck, side: int, danger: int) -> Floor:
    """Four loops, one to a corner."""
    floor, half = Floor(side, luck.pick([PINWHEEL, KALEIDOSCOPE])), side // 2
    right, bottom = (luck.between(3, half - 2) for _ in range(2))
    floor.lay(loop(box(1, 1, right, bottom)[:: luck.pick([1, -1])], express=not luck.one_in(3)))
    if luck.one_in(2):
        floor.lay_first([loop(box(half - 2, half - 2, half + 1, half + 1), express=False)])
    return floor


def ovals(luck: Luck, side: int, danger: int) -> Floor:
    """Two long loops, side by side or one beyond the other."""
    near, far = luck.between(1, 2), luck.between(3, side // 2 - 2)
    if luck.one_in(2):
        floor, corners = Floor(side, luck.pick([MIRROR, HALF_TURN])), box(1, near, far, side - 1 - near)
    else:
        floor, corners = Floor(side, HALF_TURN), box(1, 1, side - luck.pick([2, 5]), far)
    floor.lay(loop(corners[:: luck.pick([1, -1])], express=not luck.one_in(3)))
    return floor


def whirlpool(luck: Luck, side: int, danger: int) -> Floor:
    """Four arms that wind inward, and quicken on the way.

    Mirrored, since four bent arms in a pinwheel make a swastika.
    """
    floor, half = Floor(side, KALEIDOSCOPE), side // 2
    top = luck.between(1, half - 4)
    start = luck.pick([[(0, top)], [(1, top + 2), (1, top)], [(1, 0), (1, top + 1)]])
    bend = (half - 1, start[-1][1])
    eye = Pit() if danger else Gear(1)
    floor.lay(belt([*start, bend], express=False), lane([bend, (half - 1, half - 1)], express=True, end=eye))
    return floor


def interchange(luck: Luck, side: int, danger: int) -> Floor:
    """Four roads that come in beside each other, and each turn off before the middle."""
    floor, half = Floor(side, PINWHEEL), side // 2
    road, step = half - 1, luck.between(1, half - 3)
    corners = [(road, 0), (road, road - step), (road - step, road - step), (road - step, road), (0, road)]
    if step == 1:
        corners = [(road - 1, 0), (road - 1, road - 1), (0, road - 1)]
    floor.lay(lane(corners[:: luck.pick([1, -1])], not luck.one_in(3), _lane_end(luck, danger)))
    return floor


def switchback(luck: Luck, side: int, danger: int) -> Floor:
    """Two lanes that snake up the floor, or one up and one down."""
    floor, half = Floor(side, luck.pick([MIRROR, HALF_TURN])), side // 2
    columns, pitch = [1, luck.between(3, half - 2)][:: luck.pick([1, -1])], luck.between(2, 3)
    corners: list[Point] = [(columns[0], side - 1)]
    for y in range(side - 3, 0, -pitch):
        corners += [(columns[0], y), (columns[1], y)]
        columns.reverse()
    floor.lay(lane(corners, not luck.one_in(3), _lane_end(luck, danger)))
    return floor


def fountain(luck: Luck, side: int, danger: int) -> Floor:
    """A fast jet up the middle, which parts and falls slowly down the sides."""
    floor, jet = Floor(side, MIRROR), side // 2 - luck.between(1, 2)
    top, edge, low = luck.between(1, 2), luck.between(1, min(2, jet - 2)), side - luck.between(3, 4)
    floor.lay(belt([(jet, side - 1), (jet, top), (edge, top)], express=True))
    if luck.one_in(2):
        floor.lay(belt([(edge, top), (edge, low), (jet, low)], express=False))
    else:
        floor.lay(lane([(edge, top), (edge, low)], express=False, end=_lane_end(luck, danger)))
    return floor


def delta(luck: Luck, side: int, danger: int) -> Floor:
    """Slow streams that feed two fast rivers."""
    floor, river = Floor(side, luck.pick([MIRROR, HALF_TURN])), side // 2 - luck.between(1, 2)
    floor.lay(lane([(river, 1), (river, side - 1)], express=True, end=luck.pick([None, Gear(1)])))
    for y in range(2, side - 2, luck.between(3, 4)):
        floor.lay(belt([(1, y - 1), (1, y), (river, y)], express=False))
    return floor


def traffic(luck: Luck, side: int, danger: int) -> Floor:
    """Straight lanes, which run one way and the other in turn."""
    floor, half = Floor(side, HALF_TURN), side // 2
    ends, express, end = [0, side - luck.between(2, 3)], luck.one_in(2), _lane_end(luck, danger)
    first = half - luck.between(1, 2)
    for y in range(first, 0, -3):
        floor.lay(lane([(ends[0], y), (ends[1], y)], express, end))
        ends, express = [side - 1 - x for x in ends], not express
    return floor


def rooms(luck: Luck, side: int, danger: int) -> Floor:
    """Four rooms, each with two doors, and belts along the corridors."""
    floor, half = Floor(side, PINWHEEL), side // 2
    last = half - 2
    doors = luck.between(1, last - 2), luck.between(1, last - 2)
    walls = [Wall(Square(last, y), Direction.E) for y in range(last + 1) if y != doors[0]]
    walls += [Wall(Square(x, last), Direction.S) for x in range(last + 1) if x != doors[1]]
    floor.lay(Piece({Square(last, doors[0]): None, Square(doors[1], last): None}, tuple(walls)))
    floor.lay(lane([(half - 1, 0), (half - 1, half - 1)], luck.one_in(2), end=luck.pick([Gear(1), Gear(-1)])))
    floor.lay(lane([(half, half - 2), (half, 0)], express=False))
    return floor


def moat(luck: Luck, side: int, danger: int) -> Floor:
    """An island behind pits, with a bridge on each side and a belt round it all."""
    floor, half = Floor(side, luck.pick([PINWHEEL, KALEIDOSCOPE])), side // 2
    inset = luck.between(2, half - 3)
    arm = range(inset + luck.between(0, inset < half - 3), half - 1)
    floor.lay(laid(Pit(), [*((x, inset) for x in arm), *((inset, y) for y in arm)]))
    floor.lay(laid(None, [(half - 1, inset), (half, inset), (inset, half - 1), (inset, half)]))
    road = max(1, inset - luck.between(1, 2))
    corners = box(road, road, side - 1 - road, side - 1 - road)
    floor.lay(loop(corners[:: luck.pick([1, -1])], express=danger > 1))
    return floor


def _lane_end(luck: Luck, danger: int) -> Tile | None:
    ends: list[list[Tile | None]] = [[None, Gear(1), Gear(-1)], [Gear(1), Gear(-1), Pit()], [Pit()]]
    return luck.pick(ends[danger])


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
