"""The board in the middle of the editor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import floor

import pygame
from pygame import Rect, Vector2

from roborally.courses.checks import Problem
from roborally.courses.floorings import flooring_of
from roborally.engine.board import Belt
from roborally.engine.geometry import Direction, Square
from roborally.ui.board.camera import ARROWS
from roborally.ui.editor.document import Document
from roborally.ui.editor.palette import tool_picture
from roborally.ui.editor.tools import Brush, Stroke
from roborally.ui.editor.viewport import Viewport
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold, mono, plain
from roborally.ui.kit.widgets import Button, icon_button
from roborally.words import _

PREVIEW_OPACITY = 0.65  # of what a click would put down
PANEL_COLORS = ("#6fd3ff", "#e584c4", "#5fd6a2", "#f9ee5a")


class BoardView:
    """The board that is being edited, with its cursor. It turns mouse and key gestures into strokes."""

    def __init__(self, document: Document, brush: Brush) -> None:
        self.viewport = Viewport(board := document.course.board)
        self._document = document
        self._brush = brush
        self._cursor = Square(board.width // 2, board.height // 2)
        self._pointer: Vector2 | None = None  # where it was last seen
        self._by_key = False  # the cursor was last moved by the keyboard
        self._key_stroke: tuple[Stroke, object] | None = None  # with the course and brush after it

    def go_to(self, square: Square) -> None:
        board = self._document.course.board
        self._cursor = Square(max(0, min(board.width - 1, square.x)), max(0, min(board.height - 1, square.y)))
        self._by_key, self._key_stroke = True, None
        self.viewport.reveal(self._cursor)

    def draw(self, ui: Ui, rect: Rect, problems: Sequence[Problem]) -> None:
        bar, board = cut(rect, "bottom", 28, 2), self._document.course.board
        if not board.contains(self._cursor):
            self.go_to(self._cursor)
        self.viewport.draw(ui, rect, board, flooring_of(self._document.course))
        place = self.viewport.place_at(ui.mouse)
        pointed = ui.hovers(rect) and board.contains(_square(place))
        if pointed and ui.mouse != self._pointer:
            self._cursor, self._by_key, self._key_stroke = _square(place), False, None
        self._pointer = ui.mouse
        ui.add(
            Control(
                "board",
                rect,
                stroke=partial(self._press, ui),
                scroll=partial(self._wheel, ui),
                focusable=False,
            )
        )
        ui.surface.set_clip(ui.pixels(rect))
        self._draw_marks(ui, rect, problems)
        if pointed or self._by_key:
            self._draw_cursor(ui, self._brush if self._by_key else self._aimed(place))
        ui.surface.set_clip(None)
        self._offer_keys(ui)
        self._draw_bar(ui, bar)

    def _draw_marks(self, ui: Ui, rect: Rect, problems: Sequence[Problem]) -> None:
        for number, panel in enumerate(self._document.course.board.panels, 1):
            outline = ui.points(self.viewport.pixels(Square(panel.x, panel.y), panel.size))
            ui.box(outline.clip(rect.inflate(16, 16)), None, 3, PANEL_COLORS[number - 1], 2, dash=8)
            if rect.contains(tag := Rect(outline.topleft, (20, 20))):
                ui.box(tag, PANEL_COLORS[number - 1], 3)
                ui.text(str(number), tag.center, bold(13), theme.INK, "center")
        for square, text in problems:
            outline = ui.points(self.viewport.pixels(square))
            if not ui.stroking:
                ui.explain(outline.clip(rect), text)
            ui.box(outline, None, 4, theme.DANGER, 2)
            ui.disc(corner := (outline.right - 3, outline.y + 3), 18, theme.DANGER, theme.INK)
            ui.sprite("icon-warning", (corner[0], corner[1] - 1), 11, theme.INK)

    def _draw_cursor(self, ui: Ui, brush: Brush) -> None:
        target = self.viewport.pixels(self._cursor)
        on_belt = isinstance(self._document.course.board.tile(self._cursor), Belt)
        if not ui.stroking and not (on_belt and brush.tool in ("belt", "express")):  # a click turns it
            ui.surface.blit(
                tool_picture(brush.tool, target.w, brush.facing, brush.beams, PREVIEW_OPACITY), target
            )
        ui.sprite("brackets", Vector2(target.center) / ui.scale, target.w * 1.14 / ui.scale, theme.GOLD)

    def _draw_bar(self, ui: Ui, bar: Rect) -> None:
        zoom = partial(self.viewport.zoom, about=Vector2(self._cursor) + Vector2(0.5))
        for button in (
            Button("zoom-out", _("Zoom out"), partial(zoom, -1), pygame.K_MINUS, icon="icon-less"),
            Button("zoom-in", _("Zoom in"), partial(zoom, 1), pygame.K_PLUS, icon="icon-add"),
            Button("zoom-fit", _("Show the whole board"), self.viewport.fit, pygame.K_0, icon="icon-fit"),
        ):
            icon_button(ui, around(cut(bar, "left", 32, 6).center, 32, 26), button)
        ui.text(str(self._cursor), cut(bar, "right", 66, 4).midright, mono(13), theme.MUTED, "midright")
        hint = _("Space paints · Shift and arrows drag") if self._by_key else _("The right button erases")
        ui.text(hint, bar.center, plain(12), theme.MUTED, "center", bar.w)

    # The mouse

    def _press(self, ui: Ui, button: int) -> Callable[[Vector2], object]:
        """Returns what follows the pointer until the button is let go."""
        board, grabbed = self._document.course.board, self.viewport.place_at(ui.mouse)
        brush = Brush("erase") if button == pygame.BUTTON_RIGHT else self._aimed(grabbed)
        if button == pygame.BUTTON_MIDDLE or brush.tool == "move" or not board.contains(_square(grabbed)):
            return lambda point: self.viewport.pan((ui.mouse - point) * ui.scale / self.viewport.size)
        stroke, last = Stroke(board, brush, _square(grabbed)), self._document.course

        def follow(point: Vector2) -> None:
            nonlocal last
            if self._document.course is last:  # or a key has undone it on the way
                x, y = _square(self.viewport.place_at(point))
                stroke.reach(Square(max(-1, min(board.width, x)), max(-1, min(board.height, y))))
                self._document.draw(stroke.result(), stroke)
                last = self._document.course

        follow(ui.mouse)
        return follow

    def _wheel(self, ui: Ui, step: int) -> None:
        self.viewport.zoom(step, self.viewport.place_at(ui.mouse))

    def _aimed(self, place: Vector2) -> Brush:
        """The brush, turned so that a wall, a laser or a pusher goes on the edge nearest to the pointer."""
        x, y = place.x % 1, place.y % 1
        edge = min(zip((y, 1 - x, 1 - y, x), Direction, strict=True))[1]
        facings = {"wall": edge, "laser": edge.opposite, "pusher": edge.opposite}
        return replace(self._brush, facing=facings.get(self._brush.tool, self._brush.facing))

    # The keyboard

    def _offer_keys(self, ui: Ui) -> None:
        ui.repeating = (*ARROWS.values(), pygame.K_z, pygame.K_y)
        for side, key in ARROWS.items():
            ui.shortcut(key, partial(self.go_to, self._cursor.step(side)))
            ui.shortcut(key, partial(self._drag, side), shift=True)
        for key in (pygame.K_SPACE, pygame.K_RETURN):
            ui.shortcut(key, partial(self._paint_square, self._brush))
        for key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            ui.shortcut(key, partial(self._paint_square, Brush("erase")))

    def _paint_square(self, brush: Brush) -> None:
        self.go_to(self._cursor)
        if brush.tool != "move":
            self._document.draw(Stroke(self._document.course.board, brush, self._cursor).result())

    def _drag(self, side: Direction) -> None:
        document, brush = self._document, replace(self._brush)
        stroke, left = self._key_stroke or (None, None)
        if not stroke or left != (document.course, brush):
            stroke = Stroke(document.course.board, brush, self._cursor)
        self.go_to(self._cursor.step(side))
        if brush.tool != "move":
            stroke.reach(self._cursor)
            document.draw(stroke.result(), stroke)
            self._key_stroke = (stroke, (document.course, brush))


def _square(place: Vector2) -> Square:
    return Square(floor(place.x), floor(place.y))
