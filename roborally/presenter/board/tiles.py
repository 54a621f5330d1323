"""What each square of a board looks like: layers of art, from the floor up."""

from collections.abc import Iterable, Iterator
from math import cos, tau
from typing import NamedTuple

from roborally.courses.course import Flooring
from roborally.engine.board import Belt, Board, Gear, Pit, RepairSite
from roborally.engine.events import Cause
from roborally.engine.geometry import Direction, Square
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, zone
from roborally.engine.variants.rotating_boards import RotatingBoards
from roborally.presenter.board.wall_faces import wall_faces

N = Direction.N
DARK, LIGHT = "#12161f", "#f3efe4"  # of digits


class Animation(NamedTuple):
    """How the moving part of a piece of art moves, and for which causes."""

    causes: tuple[Cause, ...]
    transform: str  # for SVG, with a place for the amount
    amount: float
    phases: tuple[int, ...] = ()  # with none, every phase


class Art(NamedTuple):
    """One layer of a square: a picture from `assets/art`, and how it is turned and shown."""

    name: str
    toward: Direction = N
    mirror: bool = False
    opacity: float = 1
    animation: Animation | None = None
    west_half: bool = False
    shadow: bool = False
    crept: float = 0  # the share of its animation, while the factory idles


class Digits(NamedTuple):
    """Upright digits. Places and sizes are in 64ths of a square, as in the art."""

    text: str
    x: float
    y: float
    size: int
    color: str


Layers = tuple[Art | Digits, ...]


def layers_of(board: Board, with_flags: bool = True, flooring: Flooring = "steel") -> dict[Square, Layers]:
    return _layers(board, board.squares(), _overlays(board, with_flags), flooring)


def changed_layers(before: Board, after: Board, flooring: Flooring) -> dict[Square, Layers]:
    """The layers of the squares that may look different in `after`. The boards have the same size."""
    old, new = _overlays(before, True), _overlays(after, True)
    changed = {square for square in {*old, *new} if old.get(square) != new.get(square)}
    for y, (old_row, row) in enumerate(zip(before.tiles, after.tiles, strict=True)):
        if old_row != row:
            changed.update(Square(x, y) for x, tile in enumerate(row) if tile != old_row[x])
    # Belts and pits take their shapes from their neighbours.
    near = {Square(x + dx, y + dy) for x, y in changed for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return _layers(after, filter(after.contains, near), new, flooring)


def _layers(
    board: Board, squares: Iterable[Square], overlays: dict[Square, Layers], flooring: Flooring
) -> dict[Square, Layers]:
    return {
        square: (_plate(square, flooring), *_tile(board, square), *overlays.get(square, ()))
        for square in squares
    }


def _overlays(board: Board, with_flags: bool) -> dict[Square, Layers]:
    overlays: dict[Square, Layers] = {}
    for square, layer in (*_boundaries(board), *_fittings(board, with_flags)):
        overlays[square] = (*overlays.get(square, ()), layer)
    return overlays


def idling(layers: Layers, progress: float) -> Layers:
    """The look of a square so far into a cycle in which belts and gears creep, and beams pulse."""

    def idle(layer: Art) -> Art:
        if layer.name.startswith("beam-"):
            return layer._replace(opacity=round(0.78 + 0.22 * cos(2 * tau * progress), 2))
        if not layer.animation or Cause.PUSHER in layer.animation.causes:
            return layer
        return layer._replace(crept=round(progress * len(layer.animation.causes) % 1, 3))

    return tuple(idle(layer) if isinstance(layer, Art) else layer for layer in layers)


def plate_art(flooring: Flooring) -> str:
    return "floor" if flooring == "steel" else f"floor-{flooring}"


def _plate(square: Square, flooring: Flooring) -> Art | Digits:
    name = plate_art(flooring)
    if (square.x + square.y) % 2:
        return Art(f"{name}-alt")
    return Art(f"{name}-tread" if (square.x * 7 + square.y * square.y * 3) % 11 == 5 else name)


def _tile(board: Board, square: Square) -> Iterator[Art]:
    match board.tile(square):
        case Belt() as belt:
            yield from _belt(board, square, belt)
        case Gear(quarters):
            name = "gear-right" if quarters > 0 else "gear-left"
            yield Art(name, animation=Animation((Cause.GEAR,), "rotate({} 32 32)", 90 * quarters))
        case RepairSite(upgrade):
            yield Art("upgrade" if upgrade else "repair")
        case Pit():
            yield from _pit(board, square)


def _belt(board: Board, square: Square, belt: Belt) -> Iterator[Art]:
    """Its shape follows the belts that feed it."""

    def fed_from(quarters: int) -> bool:
        side = belt.toward.turned(quarters)
        feeder = board.tile(square.step(side))
        return isinstance(feeder, Belt) and feeder.toward == side.opposite

    right, behind, left = fed_from(1), fed_from(2), fed_from(-1)
    name = "express" if belt.express else "belt"
    causes = (Cause.EXPRESS, Cause.BELT) if belt.express else (Cause.BELT,)
    straight = Animation(causes, "translate(0 {})", -64)
    if not (left or right):
        yield Art(name, belt.toward, animation=straight)
    elif behind:
        yield Art(f"{name}-merge", belt.toward, mirror=not right, animation=straight)
        if left and right:
            yield Art(f"{name}-merge", belt.toward, mirror=True, animation=straight, west_half=True)
    elif left and right:
        yield Art(f"{name}-tee", belt.toward)
    else:
        yield Art(
            f"{name}-bend", belt.toward, mirror=left, animation=Animation(causes, "rotate({} 64 0)", 90)
        )


def _pit(board: Board, square: Square) -> Iterator[Art]:
    def is_pit(other: Square) -> bool:
        return isinstance(board.tile(other), Pit)

    rims = [side for side in Direction if not is_pit(square.step(side))]
    yield Art("pit")
    yield from (Art("pit-side", side, opacity=1 if side == N else 0.35) for side in rims)
    yield from (Art("pit-rim", side) for side in rims)
    for side in Direction:
        before = side.turned(-1)
        outer = side in rims and before in rims
        inner = side not in rims and before not in rims and not is_pit(square.step(side).step(before))
        if outer or inner:
            yield Art("pit-corner", side)


def flag_layers(number: int) -> Layers:
    """Flag 0 has no number."""
    return Art("flag"), Digits(str(number or ""), 35, 25, 25 if number < 10 else 19, DARK)


def _boundaries(board: Board) -> Iterator[tuple[Square, Art]]:
    """The seams between boards and the home zones, on courses whose rules use them."""
    has_homes = CaptureTheFlag.name in board.rules
    for panel in board.panels if has_homes or RotatingBoards.name in board.rules else ():
        for square in filter(panel.contains, board.squares()):
            yield from (
                (square, Art("seam", side)) for side in Direction if not panel.contains(square.step(side))
            )
    for home in (0, 1) if has_homes and len(board.panels) == 2 else ():
        yield from ((square, Art("zone")) for square in zone(board, home))


def _fittings(board: Board, with_flags: bool) -> Iterator[tuple[Square, Art | Digits]]:
    for number, dock in enumerate(board.docks, 1):
        yield dock.square, Art("dock", dock.facing)
        yield dock.square, Digits(str(number), *_turned(0, 6, dock.facing), 24, "#c3ccd8")
    walls = [(face.square, face.side) for face in wall_faces(board)]
    yield from ((square, Art("wall", side, opacity=0.35, shadow=True)) for square, side in walls)
    for laser in board.lasers:
        for square in (laser.square, *board.line_of_sight(laser.square, laser.toward)):
            yield square, Art(f"beam-{laser.beams}", laser.toward)
    for number, square in enumerate(board.flags if with_flags else (), 1):
        yield from ((square, layer) for layer in flag_layers(number))
    for laser in board.lasers:
        yield laser.square, Art(f"laser-{laser.beams}", laser.toward)
    for pusher in board.pushers:
        animation = Animation((Cause.PUSHER,), "translate(0 {})", -14, pusher.phases)
        yield pusher.square, Art("pusher", pusher.toward, animation=animation)
        count = len(pusher.phases)
        for index, phase in enumerate(pusher.phases):
            along = (index - (count - 1) / 2) * min(15, 45 / count)
            x, y = _turned(0, 13.5, pusher.toward)
            x, y = (x + along, y) if pusher.toward in (N, Direction.S) else (x, y + along)
            yield pusher.square, Digits(str(phase), x, y, 16 if count < 4 else 12, LIGHT)
    yield from ((square, Art("wall", side)) for square, side in walls)


def _turned(x: float, y: float, toward: Direction) -> tuple[float, float]:
    """Where an offset from the middle of north-facing art ends up."""
    for _quarter in range(N.quarters_to(toward) % 4):
        x, y = -y, x
    return 32 + x, 32 + y
