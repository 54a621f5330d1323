"""A board without its robots, as two pictures with the moving parts between them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from roborally.courses.course import Flooring
from roborally.engine.board import Board
from roborally.engine.events import Cause
from roborally.engine.geometry import Direction, Square
from roborally.presenter.board.tiles import Art, Digits, Layers, layers_of
from roborally.web.blocks import Floor, Machine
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
    parted = {square: _part(layers) for square, layers in squares.items()}
    return Floor(
        _picture(board, {square: under for square, (under, _over) in parted.items()}),
        board.width,
        board.height,
        [machine for square, layers in squares.items() for machine in _machines(square, layers)],
        _picture(board, {square: over for square, (_under, over) in parted.items() if over}),
    )


def cue_of(cause: Cause, phase: int) -> str:
    """Only pushers go by the phase."""
    return f"{cause} {phase}" if cause == Cause.PUSHER else str(cause)


def _part(layers: Layers) -> tuple[Layers, Layers]:
    """What lies under a square's moving parts, and what lies over them."""
    under: Layers = ()
    over: Layers = ()
    for layer in layers:
        if isinstance(layer, Art) and layer.animation:
            under += (layer._replace(name=f"{layer.name}-under"),)
            over += (layer._replace(name=f"{layer.name}-over"),)
        elif over:
            over += (layer,)
        else:
            under += (layer,)
    return under, over


def _machines(square: Square, layers: Layers) -> Iterator[Machine]:
    for layer in layers:
        if isinstance(layer, Art) and (motion := layer.animation) and not layer.west_half:
            amounts = (0, motion.amount, 0) if Cause.PUSHER in motion.causes else (0, motion.amount)
            yield Machine(
                *square,
                f"{layer.name}-moving",
                f"rotate({angle_of(layer.toward)}deg)" + " scaleX(-1)" * layer.mirror,
                [_as_css(motion.transform.format(amount)) for amount in amounts],
                [cue_of(cause, phase) for cause in motion.causes for phase in motion.phases or (0,)],
            )


def _as_css(transform: str) -> str:
    """An SVG `translate(x y)` or `rotate(angle x y)`."""
    *angle, x, y = map(float, re.findall(r"-?[\d.]+", transform))
    shift = f"translate({x:g}px,{y:g}px)"
    return f"{shift} rotate({angle[0]:g}deg) translate({-x:g}px,{-y:g}px)" if angle else shift


def _picture(board: Board, squares: dict[Square, Layers]) -> str:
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
    return svg("".join(parts), f'viewBox="{box}" {font}')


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
