"""Where the board stands in the window, with zoom and pan for one too large to show whole."""

from functools import partial

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from roborally.engine.board import Board
from roborally.engine.geometry import Direction, Square
from roborally.ui.board.floor import Floor, rim_width
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.widgets import Button, icon_button
from roborally.words import _

# Points to a square
COMFORTABLE = 32
TOO_SMALL = 24  # to read a flag's number
LARGEST = 88
ZOOMS = (24, 32, 44, 60)

PAN_SQUARES = 3
ARROWS = dict(zip(Direction, (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT), strict=True))


def fitting_size(board: Board, room: Point) -> int:
    return max(1, int(min(room[0] // board.width, room[1] // board.height)))


class Camera:
    """The race's view of the board. It converts between squares and pixels, and paints the floor."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self.size = 1  # pixels to a square
        self.origin = (0, 0)
        self.frame = Rect()  # the pixels that show the board
        self._zoom: int | None = None  # steps closer than the whole board
        self._middle = Vector2(floor.board.width, floor.board.height) / 2
        self._followed: Vector2 | None = None
        self._picture = Surface((0, 0))
        self._painted_for: object = None

    def center_of(self, place: Point) -> Vector2:
        """The pixel in the middle of a square."""
        return (Vector2(place) + Vector2(0.5)) * self.size + Vector2(self.origin)

    def rect_of(self, place: Point) -> Rect:
        return Rect(self.center_of(place) - Vector2(self.size / 2), (self.size, self.size))

    def square_at(self, pixel: Vector2) -> Square | None:
        x, y = (pixel - Vector2(self.origin)) // self.size
        square = Square(int(x), int(y))
        return square if self.frame.collidepoint(pixel) and self._floor.board.contains(square) else None

    def follow(self, place: Point) -> None:
        """Brings a square into view, once: the player may then look elsewhere."""
        if Vector2(place) != self._followed:
            self._followed = Vector2(place)
            if not self.frame.inflate(-4 * self.size, -4 * self.size).collidepoint(self.center_of(place)):
                self._middle = Vector2(place) + Vector2(0.5)

    def draw(self, ui: Ui, area: Rect, usual_area: Rect) -> None:
        """Places the board in `area`, ready for `paint`, and offers zoom if its squares would be small.

        That is judged by `usual_area`, so that the zoom bar does not come and go with banners.
        """
        board, area = self._floor.board, area.copy()
        points = fitting_size(board, usual_area.size)
        if points >= COMFORTABLE:
            self.size = min(fitting_size(board, ui.pixels(area).size), int(LARGEST * ui.scale))
        else:
            bar = cut(area, "bottom", 28, theme.GAP)
            closer = [round(zoom * ui.scale) for zoom in ZOOMS if zoom > points]
            sizes = [fitting_size(board, ui.pixels(area).size), *closer]
            if self._zoom is None:
                self._zoom = 2 if points < TOO_SMALL else 0
            self._zoom = max(0, min(len(closer), self._zoom))
            self.size = sizes[self._zoom]
            self._offer_zoom(ui, area, bar)
        self._aim(ui.pixels(area))

    def fit(self, room: Rect) -> None:
        """Places the whole board in those pixels, as large as it fits."""
        self.size = fitting_size(self._floor.board, room.size)
        self._aim(room)

    def _aim(self, room: Rect) -> None:
        board, size = self._floor.board, self.size
        for axis, squares in enumerate((board.width, board.height)):
            half = min(squares, room.size[axis] / size) / 2
            self._middle[axis] = max(half, min(squares - half, self._middle[axis]))
        corner = Vector2(room.center) - self._middle * size
        self.origin = (round(corner.x), round(corner.y))
        rim = 2 * min(rim_width(size), max(1, room.h // 150))
        self.frame = Rect(self.origin, (board.width * size, board.height * size)).clip(room).inflate(rim, rim)

    def paint(self, ui: Ui, floor: Floor) -> None:
        origin = (self.origin[0] - self.frame.x, self.origin[1] - self.frame.y)
        if self._painted_for != (floor, origin, self.size, self.frame.size):
            self._painted_for = (floor, origin, self.size, self.frame.size)
            self._picture = Surface(self.frame.size)
            self._picture.fill(theme.INK)
            floor.paint(self._picture, origin, self.size)
        ui.surface.blit(self._picture, self.frame)

    def _offer_zoom(self, ui: Ui, area: Rect, bar: Rect) -> None:
        def drag(points: Vector2) -> None:
            self._pan(-points * ui.scale / self.size)

        ui.add(Control("board", area, pan=drag, scroll=self._change_zoom, focusable=False))
        for side, key in ARROWS.items():
            ui.shortcut(key, partial(self._pan, Vector2(Square(0, 0).step(side)) * PAN_SQUARES), shift=True)
        farther = Button(
            "zoom-out", _("Zoom out"), partial(self._change_zoom, -1), pygame.K_x, icon="icon-less"
        )
        closer = Button("zoom-in", _("Zoom in"), partial(self._change_zoom, 1), pygame.K_z, icon="icon-add")
        for button in (farther, closer):
            icon_button(ui, cut(bar, "left", 36, theme.GAP), button)
        hint = _("Z, X or the wheel zooms. Drag, or Shift and arrows, to move.")
        ui.text(hint, bar.midleft, plain(12), theme.MUTED, width=bar.w)

    def _pan(self, squares: Vector2) -> None:
        self._middle += squares

    def _change_zoom(self, step: int) -> None:
        if not self._zoom and self._followed is not None:
            self._middle = self._followed + Vector2(0.5)
        self._zoom = (self._zoom or 0) + step
