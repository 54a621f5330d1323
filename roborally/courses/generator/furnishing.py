"""What turns a bare layout into a factory: a centrepiece, machines by the belts, and set pieces."""

from collections.abc import Iterator
from itertools import islice

from roborally.courses.generator.floor import Floor
from roborally.courses.generator.luck import Luck
from roborally.courses.generator.pieces import TURNS, Piece, drawn, laid
from roborally.courses.generator.set_pieces import GEARS, LASERS, PITS, PUSHERS, SHELTERS, Theme
from roborally.engine.board import Belt, Gear, Laser, Pit, Pusher, RepairSite, Wall
from roborally.engine.geometry import Direction, Square

BUSIEST = (13, 17, 21)  # by danger: the percentage of squares that may hold anything other than a belt
MOST_KINDS = 3  # of set piece on a floor
PLACES_TRIED = 16


def furnish(floor: Floor, luck: Luck, theme: Theme, danger: int) -> None:
    """What belongs to the belts comes first, and set pieces go where there is still room to breathe."""
    _centrepiece(floor, luck, theme.centres[danger])
    _repair_sites(floor, luck)
    accents = []
    if theme is PUSHERS:
        accents.append(_kickers(floor, luck.pick([(1, 3, 5), (2, 4)])))
    if theme is GEARS:
        accents.append(_elbows(floor))
    if danger == 2 or (danger and (theme is PITS or luck.one_in(2))):
        accents.append(_run_offs(floor))
    if danger or theme is LASERS:
        accents.append(_gantries(floor, beams=max(1, danger)))
    for places in accents:
        floor.lay_first([each for each in luck.shuffled(places) if _stands_apart(floor, each)])

    pictures = luck.shuffled(theme.pieces[danger])
    pictures.insert(1, luck.pick(SHELTERS))
    kinds = 0
    for piece in map(drawn, pictures):
        # Where there are only two of everything, a row shows a plan that a lone piece would not.
        in_rows = len(floor.symmetry) == 2 and RepairSite(upgrade=True) not in piece.tiles.values()
        rows = [piece.in_a_row(count) for count in ((3, 2, 1) if in_rows else (1,))]
        room = BUSIEST[danger] * floor.side**2 // 100 - len(floor.busy)
        kinds += any(len(row.busy()) <= room and _set_down(floor, luck, row) for row in rows)
        if kinds == MOST_KINDS:
            break


def _centrepiece(floor: Floor, luck: Luck, pictures: list[str]) -> None:
    """The largest that fits."""
    pieces = sorted(map(drawn, luck.shuffled(pictures)), key=lambda piece: -len(piece.tiles))
    corners = [(floor.side - 1 - max(piece.tiles).x) // 2 for piece in pieces]
    floor.lay_first([piece.at(corner, corner) for piece, corner in zip(pieces, corners, strict=True)])


def _repair_sites(floor: Floor, luck: Luck) -> None:
    """In or near the corners, and on a floor with only two of everything an upgrade site too."""
    last, half = floor.side - 1, floor.side // 2
    near = [luck.pick([(0, 0), (0, 0), (1, 1)]), (0, 0), (1, 1), *((x, 0) for x in range(1, half))]
    floor.lay_first([laid(RepairSite(), [point]) for point in near])
    if len(floor.symmetry) == 2:
        far = luck.shuffled([(0, last), (1, last - 1), (0, half)])
        floor.lay_first([laid(RepairSite(upgrade=True), [point]) for point in far])


def _straights(floor: Floor) -> Iterator[tuple[Square, Direction]]:
    """Each square in the midst of a straight run of belt, with each way across it."""
    for square, tile in floor.tiles.items():
        if isinstance(tile, Belt) and all(
            floor.tiles.get(square.step(way)) == tile for way in (tile.toward, tile.toward.opposite)
        ):
            yield from ((square, tile.toward.turned(quarters)) for quarters in (1, -1))


def _gantries(floor: Floor, beams: int) -> Iterator[Piece]:
    """Lasers that fire across a belt, or across several that run side by side."""
    for square, across in _straights(floor):
        line = [square.step(across.opposite), square]
        while isinstance(tile := floor.tiles.get(line[-1]), Belt) and across.quarters_to(tile.toward) % 2:
            line.append(line[-1].step(across))
        start, end = line[0], line[-1]
        if not any(floor.has_wall(each, across) for each in line[:-1]):
            walls = Wall(start, across.opposite), Wall(end, across)
            yield Piece({start: None, end: None}, walls, (Laser(start, across, beams),))


def _kickers(floor: Floor, phases: tuple[int, ...]) -> Iterator[Piece]:
    """Pushers that shove a robot onto a belt."""
    for square, across in _straights(floor):
        beside = square.step(across.opposite)
        if not floor.has_wall(beside, across):
            yield Piece({beside: None}, (Wall(beside, across.opposite),), (Pusher(beside, across, phases),))


def _bends(floor: Floor) -> Iterator[tuple[Square, Direction, Direction]]:
    """Each with the way in and the way out."""
    for square, tile in floor.tiles.items():
        if isinstance(tile, Belt):
            bend = square.step(tile.toward)
            if isinstance(onto := floor.tiles.get(bend), Belt) and tile.toward.quarters_to(onto.toward) % 2:
                yield bend, tile.toward, onto.toward


def _elbows(floor: Floor) -> Iterator[Piece]:
    """Gears in the crook of a bend, which turn as if the belt drove them."""
    for bend, way_in, way_out in _bends(floor):
        yield laid(Gear(way_in.quarters_to(way_out)), [bend.step(way_in.opposite).step(way_out)])


def _run_offs(floor: Floor) -> Iterator[Piece]:
    """Pits for those who overshoot a bend."""
    return (laid(Pit(), [bend.step(way_in)]) for bend, way_in, _ in _bends(floor))


def _set_down(floor: Floor, luck: Luck, piece: Piece) -> bool:
    """Where it has the most room about it, of the first few places that it fits."""
    turned = [piece.turned(turn, floor.side).at(0, 0) for turn in TURNS]
    anywhere = luck.shuffled((square, each) for square in floor.squares() for each in turned)
    free = (
        each.at(x, y)
        for (x, y), each in anywhere
        if all(floor.is_free(Square(x + dx, y + dy)) for dx, dy in each.tiles)
    )
    places = islice((each for each in free if _stands_apart(floor, each) and floor.fits(each)), PLACES_TRIED)
    return floor.lay_first(sorted(places, key=lambda each: _crowding(floor, each)))


def _stands_apart(floor: Floor, piece: Piece) -> bool:
    """From all but the belts, and from its images, unless it lies evenly across the middle."""
    around = piece.surroundings()
    return around.isdisjoint(floor.busy) and all(
        _outline(image) == _outline(piece) or image.tiles.keys().isdisjoint([*around, *piece.tiles])
        for image in (piece.turned(turn, floor.side) for turn in floor.symmetry)
    )


def _outline(piece: Piece) -> dict[Square, type]:
    return {square: type(tile) for square, tile in piece.tiles.items()}


def _crowding(floor: Floor, piece: Piece) -> int:
    return sum(1 if near in floor.tiles else 2 * (not floor.contains(near)) for near in piece.surroundings())
