"""Adds board elements to a bare layout: a centrepiece, machines by the belts, and the theme's pieces."""

from collections.abc import Iterator
from itertools import islice

from roborally.courses.generator.floor import Floor
from roborally.courses.generator.pieces import TRANSFORMS, Piece, drawn, laid
from roborally.courses.generator.rng import Rng
from roborally.courses.generator.themes import GEARS, LASERS, PITS, PUSHERS, SHELTERS, Theme
from roborally.engine.board import Belt, Gear, Laser, Pit, Pusher, RepairSite, Wall
from roborally.engine.geometry import Direction, Square

BUSIEST = (13, 17, 21)  # by danger: the percentage of squares that may hold anything other than a belt
MOST_KINDS = 3  # of the theme's pieces on a floor
PLACES_TRIED = 16


def add_elements(floor: Floor, rng: Rng, theme: Theme, danger: int) -> None:
    """Elements that go with the belts come first, and the theme's pieces go where there is still room."""
    _centrepiece(floor, rng, theme.centres[danger])
    _repair_sites(floor, rng)
    by_belts = []
    if theme is PUSHERS:
        by_belts.append(_pushers_onto_belts(floor, rng.pick([(1, 3, 5), (2, 4)])))
    if theme is GEARS:
        by_belts.append(_gears_in_bends(floor))
    if danger == 2 or (danger and (theme is PITS or rng.one_in(2))):
        by_belts.append(_pits_past_bends(floor))
    if danger or theme is LASERS:
        by_belts.append(_lasers_across_belts(floor, beams=max(1, danger)))
    for places in by_belts:
        floor.lay_first([each for each in rng.shuffled(places) if _stands_apart(floor, each)])

    pictures = rng.shuffled(theme.pieces[danger])
    pictures.insert(1, rng.pick(SHELTERS))
    kinds = 0
    for piece in map(drawn, pictures):
        # With only two of everything, a row of pieces looks planned where a lone one would not.
        in_rows = len(floor.symmetry) == 2 and RepairSite(upgrade=True) not in piece.tiles.values()
        rows = [piece.in_a_row(count) for count in ((3, 2, 1) if in_rows else (1,))]
        room = BUSIEST[danger] * floor.side**2 // 100 - len(floor.busy)
        kinds += any(len(row.busy()) <= room and _place(floor, rng, row) for row in rows)
        if kinds == MOST_KINDS:
            break


def _centrepiece(floor: Floor, rng: Rng, pictures: list[str]) -> None:
    """The largest that fits."""
    pieces = sorted(map(drawn, rng.shuffled(pictures)), key=lambda piece: -len(piece.tiles))
    corners = [(floor.side - 1 - max(piece.tiles).x) // 2 for piece in pieces]
    floor.lay_first([piece.at(corner, corner) for piece, corner in zip(pieces, corners, strict=True)])


def _repair_sites(floor: Floor, rng: Rng) -> None:
    """In or near the corners, and on a floor with only two of everything an upgrade site too."""
    last, half = floor.side - 1, floor.side // 2
    near = [rng.pick([(0, 0), (0, 0), (1, 1)]), (0, 0), (1, 1), *((x, 0) for x in range(1, half))]
    floor.lay_first([laid(RepairSite(), [point]) for point in near])
    if len(floor.symmetry) == 2:
        far = rng.shuffled([(0, last), (1, last - 1), (0, half)])
        floor.lay_first([laid(RepairSite(upgrade=True), [point]) for point in far])


def _straights(floor: Floor) -> Iterator[tuple[Square, Direction]]:
    """Each square in the midst of a straight run of belt, with each way across it."""
    for square, tile in floor.tiles.items():
        if isinstance(tile, Belt) and all(
            floor.tiles.get(square.step(way)) == tile for way in (tile.toward, tile.toward.opposite)
        ):
            yield from ((square, tile.toward.turned(quarters)) for quarters in (1, -1))


def _lasers_across_belts(floor: Floor, beams: int) -> Iterator[Piece]:
    """Lasers that fire across a belt, or across several that run side by side."""
    for square, across in _straights(floor):
        line = [square.step(across.opposite), square]
        while isinstance(tile := floor.tiles.get(line[-1]), Belt) and across.quarters_to(tile.toward) % 2:
            line.append(line[-1].step(across))
        start, end = line[0], line[-1]
        if not any(floor.has_wall(each, across) for each in line[:-1]):
            walls = Wall(start, across.opposite), Wall(end, across)
            yield Piece({start: None, end: None}, walls, (Laser(start, across, beams),))


def _pushers_onto_belts(floor: Floor, phases: tuple[int, ...]) -> Iterator[Piece]:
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


def _gears_in_bends(floor: Floor) -> Iterator[Piece]:
    """Gears in the crook of a bend, which turn as if the belt drove them."""
    for bend, way_in, way_out in _bends(floor):
        yield laid(Gear(way_in.quarters_to(way_out)), [bend.step(way_in.opposite).step(way_out)])


def _pits_past_bends(floor: Floor) -> Iterator[Piece]:
    """Pits for those who overshoot a bend."""
    return (laid(Pit(), [bend.step(way_in)]) for bend, way_in, _ in _bends(floor))


def _place(floor: Floor, rng: Rng, piece: Piece) -> bool:
    """Where it has the most room about it, of the first few places that it fits."""
    turned = [piece.transformed(transform, floor.side).at(0, 0) for transform in TRANSFORMS]
    anywhere = rng.shuffled((square, each) for square in floor.squares() for each in turned)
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
        for image in (piece.transformed(transform, floor.side) for transform in floor.symmetry)
    )


def _outline(piece: Piece) -> dict[Square, type]:
    return {square: type(tile) for square, tile in piece.tiles.items()}


def _crowding(floor: Floor, piece: Piece) -> int:
    return sum(1 if near in floor.tiles else 2 * (not floor.contains(near)) for near in piece.surroundings())
