"""Where the board stands in the editor. It shows all of it, until the user zooms."""

from functools import lru_cache

from pygame import Rect, Surface, Vector2

from roborally.courses.course import Flooring
from roborally.engine.board import Board
from roborally.engine.geometry import Square
from roborally.ui.board.floor import Floor, paint_changes, rim_width, same_outline
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui

ZOOMS = (16, 22, 30, 40, 54, 72)  # points to a square
MARGIN = 8


class Viewport:
    """The editor's view of the board, with zoom and pan. After an edit it repaints only what changed."""

    def __init__(self, board: Board) -> None:
        self.size = 1  # pixels to a square
        self._origin = Vector2()
        self._room = Rect()
        self._scale = 1.0
        self._zoom: int | None = None  # None fits the board to the room
        self._middle = Vector2()  # in squares
        self._board = board
        self._floor = lru_cache(1)(Floor)
        self._picture = Surface((0, 0))
        self._painted_for: object = None

    def place_at(self, point: Vector2) -> Vector2:
        """In squares, with their fractions."""
        return (point * self._scale - self._origin) / self.size

    def pixels(self, square: Square, side: int = 1) -> Rect:
        return Rect(self._origin + Vector2(square) * self.size, (side * self.size, side * self.size))

    def pan(self, squares: Vector2) -> None:
        self._middle += squares

    def reveal(self, square: Square) -> None:
        around = self.pixels(square).inflate(self.size, self.size)
        self.pan((Vector2(around.center) - Vector2(around.clamp(self._room).center)) / self.size)

    def fit(self) -> None:
        self._zoom = None

    def zoom(self, step: int, about: Vector2) -> None:
        """The place `about` stays where it is on the screen."""
        now, whole = self._pixels_wanted(), self._fitting()
        sizes = {round(zoom * self._scale): zoom for zoom in ZOOMS if round(zoom * self._scale) > whole}
        if step > 0:
            self._zoom = next((zoom for size, zoom in sizes.items() if size > now), self._zoom)
        elif step < 0:
            self._zoom = next((zoom for size, zoom in reversed(sizes.items()) if size < now), None)
        self._middle = about + (self._middle - about) * now / self._pixels_wanted()

    def draw(self, ui: Ui, rect: Rect, board: Board, flooring: Flooring) -> None:
        before, self._board = self._board, board
        self._room, self._scale = ui.pixels(rect), ui.scale
        self.size = size = self._pixels_wanted()
        for axis, squares in enumerate((board.width, board.height)):
            half = min(squares, (self._room.size[axis] - 2 * MARGIN * ui.scale) / size) / 2
            self._middle[axis] = max(half, min(squares - half, self._middle[axis]))
        x, y = (round(each) for each in Vector2(self._room.size) / 2 - self._middle * size)
        self._origin = Vector2(self._room.x + x, self._room.y + y)
        wanted = (x, y, size, self._room.size, flooring)
        if self._painted_for != wanted or not same_outline(before, board):
            self._painted_for, self._picture = wanted, Surface(self._room.size)
            self._picture.fill(theme.WINDOW)
            rim = 2 * rim_width(size)
            self._picture.fill(
                theme.INK,
                Rect(x, y, board.width * size, board.height * size)
                .inflate(rim, rim)
                .clip(self._picture.get_rect()),
            )
            self._floor(board, flooring).paint(self._picture, (x, y), size)
        elif board != before:
            self._picture = self._picture.copy()
            paint_changes(self._picture, before, board, flooring, (x, y), size)
        ui.surface.blit(self._picture, self._room)

    def _fitting(self) -> int:
        board, margins = self._board, 2 * MARGIN * self._scale
        fits = min((self._room.w - margins) / board.width, (self._room.h - margins) / board.height)
        return max(1, int(min(fits, ZOOMS[-1] * self._scale)))

    def _pixels_wanted(self) -> int:
        return max(self._fitting(), round((self._zoom or 0) * self._scale))
