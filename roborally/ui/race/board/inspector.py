"""Asking the board: by resting the pointer on a square, or by moving a cursor with the arrow keys."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from roborally.engine.geometry import Direction, Square
from roborally.presenter.context import RaceContext
from roborally.presenter.text import tooltips
from roborally.presenter.text.rules import Topic
from roborally.ui.board.camera import ARROWS, Camera
from roborally.ui.board.marks import mark
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.race.keys import cursor_hint, pointing_hint
from roborally.ui.race.tips import has_settled


class Inspector:
    """Says what is on a square: the one under a resting pointer, or the one under a cursor."""

    def __init__(self, camera: Camera) -> None:
        self.cursor: Square | None = None
        self.point: Callable[[Square], object] | None = None  # at a square, for one's team
        self._camera = camera

    def draw(
        self, ui: Ui, context: RaceContext, is_covered: bool, open_rule: Callable[[Topic, str], object]
    ) -> None:
        """`is_covered` says that something lies between the pointer and the board."""
        pointed = self._camera.square_at(ui.mouse * ui.scale)
        settled = has_settled(ui, "square", pointed)
        if context.playback.running:  # nothing covers the board while robots move
            self.cursor = None
        elif self.cursor is not None:
            self._draw_cursor(ui, context, self.cursor, open_rule)
        elif pointed is not None and settled and not is_covered:
            lines = [each.text for each in tooltips.of_square(context, pointed)]
            text = "\n".join([*lines, pointing_hint(by_key=False)] if lines and self.point else lines)
            ui.explain(place := ui.points(self._camera.rect_of(pointed)), text)
            if ui.tip == (place, text):
                self._mark(ui, pointed)

    def _draw_cursor(
        self, ui: Ui, context: RaceContext, cursor: Square, open_rule: Callable[[Topic, str], object]
    ) -> None:
        for side, key in ARROWS.items():
            ui.shortcut(key, partial(self._step, context, cursor, side))
        ui.shortcut(pygame.K_ESCAPE, partial(self.toggle, context))
        found = tooltips.of_square_or_floor(context, cursor)
        ui.shortcut(pygame.K_RETURN, partial(open_rule, found[0].topic, found[0].entry))
        hints = [cursor_hint()]
        if self.point:
            ui.shortcut(pygame.K_SPACE, partial(self.point, cursor))
            hints.append(pointing_hint(by_key=True))
        if not ui.tip:
            ui.tip = (
                ui.points(self._camera.rect_of(cursor)),
                "\n".join([*(each.text for each in found), *hints]),
            )
            self._mark(ui, cursor)

    def _mark(self, ui: Ui, square: Square) -> None:
        ui.surface.set_clip(self._camera.frame)
        mark(ui, self._camera, square, theme.WHITE)
        ui.surface.set_clip(None)

    def toggle(self, context: RaceContext) -> None:
        if self.cursor is not None:
            self.cursor = None
            return
        context.playback.hold()
        own, middle = context.own_robot, self._camera.square_at(Vector2(self._camera.frame.center))
        self.cursor = own.square if own and own.on_board else middle

    def _step(self, context: RaceContext, cursor: Square, side: Direction) -> None:
        if context.race.board.contains(cursor.step(side)):
            self.cursor = cursor.step(side)
