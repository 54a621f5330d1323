"""A board without its robots, as one picture."""

from functools import lru_cache

from roborally.courses.course import Flooring
from roborally.engine.board import Board
from roborally.engine.events import Cause
from roborally.engine.geometry import Direction, Square
from roborally.presenter.tiles import Art, Digits, layers_of
from roborally.web.blocks import Floor
from roborally.web.files import svg, symbol

SIZE = 64  # of a square, as in the art
RIM = 8  # of the picture beyond the board, where its open edges are marked


def angle_of(facing: Direction) -> int:
    return 90 * Direction.N.quarters_to(facing)


@lru_cache(8)
def floor_of(board: Board, with_flags: bool, flooring: Flooring = "steel") -> Floor:
    squares = layers_of(board, with_flags, flooring)
    for square in board.squares():
        for side in Direction:
            if not board.contains(square.step(side)) and not board.has_wall(square, side):
                squares[square.step(side)] = (Art("pit-rim", side.opposite),)
    looks = {layers: f"s{number}" for number, layers in enumerate(dict.fromkeys(squares.values()))}
    art = dict.fromkeys(layer.name for layers in looks for layer in layers if isinstance(layer, Art))
    parts = [
        *map(symbol, art),
        '<clipPath id="west"><path d="M0 0h32v64H0z"/></clipPath>',
        *(f'<symbol id="{name}">{"".join(map(_layer, layers))}</symbol>' for layers, name in looks.items()),
        *(_placed(looks[layers], square) for square, layers in squares.items()),
    ]
    box = f"{-RIM} {-RIM} {board.width * SIZE + 2 * RIM} {board.height * SIZE + 2 * RIM}"
    font = 'font-family="system-ui,sans-serif" font-weight="700" text-anchor="middle" color="#fff"'
    return Floor(svg("".join(parts), f'viewBox="{box}" {font}'), board.width, board.height)


def _placed(look: str, square: Square) -> str:
    return f'<use href="#{look}" x="{square.x * SIZE}" y="{square.y * SIZE}" width="64" height="64"/>'


def _layer(layer: Art | Digits) -> str:
    if isinstance(layer, Digits):
        place = f'x="{layer.x:g}" y="{layer.y + 0.35 * layer.size:g}"'
        return f'<text {place} font-size="{layer.size}" fill="{layer.color}">{layer.text}</text>'
    if layer.shadow:  # it would take a filter, which is slow on a phone
        return ""
    mirror = ' transform="matrix(-1 0 0 1 64 0)"' if layer.mirror else ""
    picture = f'<use href="#art-{layer.name}" width="64" height="64"{mirror}/>'
    looks = (
        f'transform="rotate({angle_of(layer.toward)} 32 32)"' + ' clip-path="url(#west)"' * layer.west_half
    )
    return f'<g {looks} opacity="{layer.opacity:g}">{picture}</g>'


@lru_cache(32)
def moving_squares(board: Board, cause: Cause, phase: int) -> list[Square]:
    """Those with a belt, a gear or a pusher that moves for this cause."""

    def moves(layer: Art | Digits) -> bool:
        motion = layer.animation if isinstance(layer, Art) else None
        return bool(motion and cause in motion.causes and (not motion.phases or phase in motion.phases))

    return [square for square, layers in layers_of(board).items() if any(map(moves, layers))]
