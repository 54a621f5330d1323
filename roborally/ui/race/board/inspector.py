"""Asking the board: by resting the pointer on a square, or by moving a cursor with the arrow keys."""

from functools import partial

import pygame
from pygame import Vector2

from roborally.engine.geometry import Direction, Square
from roborally.presenter.text import tooltips
from roborally.presenter.text.tooltips import Meaning
from roborally.ui.board.camera import ARROWS, Camera
from roborally.ui.board.marks import mark
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Footage
from roborally.ui.race.panels.option_icons import draw_unfolded
from roborally.ui.race.tips import has_settled
from roborally.ui.rules.screen import RulesPage, Topic
from roborally.words import _


def open_rule(show: Footage, topic: Topic | None, entry: str = "") -> None:
    """The picture waits for the reader."""
    show.playback.paused = not show.playback.caught_up
    show.app_state.show(RulesPage(show.app_state, topic, entry))


class Asker:
    def __init__(self, camera: Camera) -> None:
        self.cursor: Square | None = None
        self._camera = camera

    def button(self, show: Footage) -> Button:
        return Button("ask", _("Ask the board"), partial(self._toggle, show), pygame.K_i, icon="icon-ask")

    def draw(self, ui: Ui, show: Footage) -> None:
        """Comes last, so that its keys are the ones that count."""
        pointed = self._camera.square_at(ui.mouse * ui.scale)
        settled = has_settled(ui, "square", pointed)
        draw_unfolded(ui, show)
        if show.playback.running:  # nothing covers the board while robots move
            self.cursor = None
        elif self.cursor is not None:
            self._draw_cursor(ui, show, self.cursor)
        elif pointed is not None and settled and not show.unfolded:
            text = "\n".join(each.text for each in tooltips.of_square(show, pointed))
            ui.explain(place := ui.points(self._camera.rect_of(pointed)), text)
            if ui.tip == (place, text):
                self._mark(ui, pointed)

    def _draw_cursor(self, ui: Ui, show: Footage, cursor: Square) -> None:
        for side, key in ARROWS.items():
            ui.shortcut(key, partial(self._step, show, cursor, side))
        ui.shortcut(pygame.K_ESCAPE, partial(self._toggle, show))
        found = tooltips.of_square(show, cursor) or [
            Meaning(_("Plain floor. Nothing happens here."), "round")
        ]
        ui.shortcut(pygame.K_RETURN, partial(open_rule, show, found[0].topic, found[0].entry))
        if not ui.tip:
            keys = _("Arrows: move · Enter: the rule\nTab: the panels · Esc: done")
            ui.tip = (
                ui.points(self._camera.rect_of(cursor)),
                "\n".join([*(each.text for each in found), keys]),
            )
            self._mark(ui, cursor)

    def _mark(self, ui: Ui, square: Square) -> None:
        ui.surface.set_clip(self._camera.frame)
        mark(ui, self._camera, square, theme.WHITE)
        ui.surface.set_clip(None)

    def _toggle(self, show: Footage) -> None:
        if self.cursor is not None:
            self.cursor = None
            return
        show.playback.paused = not show.playback.caught_up
        own, middle = show.own_robot, self._camera.square_at(Vector2(self._camera.frame.center))
        self.cursor = own.square if own and own.on_board else middle

    def _step(self, show: Footage, cursor: Square, side: Direction) -> None:
        if show.race.board.contains(cursor.step(side)):
            self.cursor = cursor.step(side)
