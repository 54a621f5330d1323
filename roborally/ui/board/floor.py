"""Paints a board without its robots."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from pygame import SRCALPHA, Rect, Surface

from roborally.courses.course import Flooring
from roborally.engine.board import Board
from roborally.engine.events import Cause
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import State
from roborally.engine.variants.rotating_boards import RotatingBoards, board_at
from roborally.presenter.board.tiles import (
    Art,
    Digits,
    Layers,
    changed_layers,
    flag_layers,
    idling,
    layers_of,
)
from roborally.ui.kit import art, fonts, theme
from roborally.ui.kit.sheet import Target

FRAMES = 12
IDLE_FRAMES = 20


def quarters(toward: Direction) -> int:
    return Direction.N.quarters_to(toward)


class Floor:
    """The picture of a board without its robots.

    In its methods, `origin` is the pixel of the board's top left corner, and `size` the pixels of one square.
    """

    def __init__(self, board: Board, flooring: Flooring = "steel", with_flags: bool = True) -> None:
        self.flooring = flooring
        self.board = board
        self.with_flags = with_flags
        self._layers = layers_of(board, with_flags, flooring)
        self._animations = [
            (square, layer.animation)
            for square, layers in self._layers.items()
            for layer in layers
            if isinstance(layer, Art) and layer.animation
        ]
        self.open_edges = _open_edges(board)

    def during(self, state: State) -> "Floor":
        """The floor at this point of a race. If flags can move or boards turn, it has no flags on it."""
        is_plain = not (state.flags or RotatingBoards.name in self.board.rules)
        return self if is_plain else _turned(self, state.turns)

    def paint(self, surface: Target, origin: tuple[int, int], size: int) -> None:
        _paint_squares(surface, self._layers, origin, size)
        for square, side in self.open_edges:
            surface.blit(art.sprite("pit-rim", size, None, quarters(side)), _place(square, origin, size))

    def paint_motion(
        self, surface: Target, origin: tuple[int, int], size: int, cause: Cause, phase: int, progress: float
    ) -> None:
        """Paints over the elements that move for this cause."""
        visible, frame = surface.get_clip(), round(progress * FRAMES)
        for square, animation in self._animations:
            moves = cause in animation.causes and (not animation.phases or phase in animation.phases)
            if moves and visible.colliderect(place := _place(square, origin, size)):
                surface.blit(_square(self._layers[square], size, cause, frame), place)

    def paint_idling(self, surface: Target, origin: tuple[int, int], size: int, frame: int) -> None:
        """Paints over the belts, gears and beams, which creep and pulse while nothing happens."""
        visible = surface.get_clip()
        for frames, squares in self._idlers:
            places = [_place(square, origin, size) for square in squares]
            for at in visible.collidelistall(places):
                surface.blit(_square(frames[frame % IDLE_FRAMES], size, None, 0), places[at])

    @cached_property
    def _idlers(self) -> list[tuple[list[Layers], list[Square]]]:
        """The frames of each look that has an idle animation, with the squares that have it."""
        alike: dict[Layers, list[Square]] = {}
        for square, layers in self._layers.items():
            alike.setdefault(layers, []).append(square)
        return [
            ([idling(layers, frame / IDLE_FRAMES) for frame in range(IDLE_FRAMES)], squares)
            for layers, squares in alike.items()
            if idling(layers, 1 / IDLE_FRAMES) != layers
        ]


def same_outline(before: Board, after: Board) -> bool:
    same_size = (before.width, before.height) == (after.width, after.height)
    return same_size and (before.walls == after.walls or _open_edges(before) == _open_edges(after))


def paint_changes(
    surface: Surface, before: Board, after: Board, flooring: Flooring, origin: tuple[int, int], size: int
) -> None:
    """Turns a picture of `before` into one of `after`. The boards must have the same outline."""
    _paint_squares(surface, changed_layers(before, after, flooring), origin, size)


def _paint_squares(
    surface: Target, squares: dict[Square, Layers], origin: tuple[int, int], size: int
) -> None:
    visible = surface.get_clip()
    for square, layers in squares.items():
        if visible.colliderect(place := _place(square, origin, size)):
            surface.blit(_square(layers, size, None, 0), place)


def _open_edges(board: Board) -> list[tuple[Square, Direction]]:
    return [(at.step(side), side.opposite) for at, side in _border(board) if not board.has_wall(at, side)]


def _border(board: Board) -> Iterator[tuple[Square, Direction]]:
    for x in range(board.width):
        yield from ((Square(x, 0), Direction.N), (Square(x, board.height - 1), Direction.S))
    for y in range(board.height):
        yield from ((Square(0, y), Direction.W), (Square(board.width - 1, y), Direction.E))


@lru_cache(4)
def _turned(floor: Floor, turns: tuple[int, ...]) -> Floor:
    return Floor(board_at(floor.board, State(turns=turns)), floor.flooring, with_flags=False)


@lru_cache(32)
def flag_picture(number: int, size: int) -> Surface:
    return _stacked(Surface((size, size), SRCALPHA), flag_layers(number), None, 0)


def rim_width(size: int) -> int:
    return max(1, size // 10)


def whole_picture(board: Board, size: int, flooring: Flooring = "steel") -> Surface:
    rim = rim_width(size)
    picture = Surface((board.width * size + 2 * rim, board.height * size + 2 * rim))
    picture.fill(theme.INK)
    Floor(board, flooring).paint(picture, (rim, rim), size)
    return picture


@lru_cache(16)
def thumbnail(board: Board, room: tuple[int, int], flooring: Flooring = "steel") -> Surface:
    """The largest picture with whole squares that fits the room."""
    size = max(1, int(min(room[0] / (board.width + 0.2), room[1] / (board.height + 0.2))))
    return whole_picture(board, size, flooring)


def forget() -> None:
    thumbnail.cache_clear()
    _square.cache_clear()


def _place(square: Square, origin: tuple[int, int], size: int) -> Rect:
    return Rect(origin[0] + square.x * size, origin[1] + square.y * size, size, size)


@lru_cache(4096)
def _square(layers: Layers, size: int, cause: Cause | None, frame: int) -> Surface:
    return _stacked(Surface((size, size)), layers, cause, frame)


def _stacked(picture: Surface, layers: Layers, cause: Cause | None, frame: int) -> Surface:
    size = picture.width
    for layer in layers:
        if isinstance(layer, Digits):
            digits = fonts.render(layer.text, fonts.bold(layer.size), size / 64, layer.color)
            picture.blit(
                digits, digits.get_rect(center=(round(layer.x * size / 64), round(layer.y * size / 64)))
            )
        else:
            offset = (size * 2 // 64, size * 4 // 64) if layer.shadow else (0, 0)
            picture.blit(_layer(layer, size, cause, frame / FRAMES), offset)
    return picture


def _layer(layer: Art, size: int, cause: Cause | None, progress: float) -> Surface:
    transform = ""
    if layer.animation and cause in layer.animation.causes:
        there_and_back = 1 - abs(2 * progress - 1)
        share = there_and_back if cause == Cause.PUSHER else progress
        transform = layer.animation.transform.format(layer.animation.amount * share)
    elif layer.animation and layer.crept:
        transform = layer.animation.transform.format(layer.animation.amount * layer.crept)
    tint = "#000000" if layer.shadow else None
    picture = art.sprite(layer.name, size, tint, quarters(layer.toward), layer.mirror, transform)
    if layer.west_half:
        dx, dy = Square(0, 0).step(layer.toward.turned(1))
        picture = picture.copy()
        picture.fill(
            (0, 0, 0, 0), picture.get_rect().move(dx * size // 2, dy * size // 2).clip(picture.get_rect())
        )
    return art.faded(picture, layer.opacity) if layer.opacity < 1 else picture
