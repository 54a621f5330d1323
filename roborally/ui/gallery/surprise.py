"""“Surprise me”: a course that is made to order, and shown before it is chosen."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, get_args

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally import Refusal
from roborally.courses.course import Course, Flooring
from roborally.courses.floorings import flooring_of
from roborally.courses.generator import generate
from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.text import courses as facts
from roborally.ui.board.floor import thumbnail
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, choice, draw_button, draw_page
from roborally.ui.state.app_state import AppState
from roborally.words import _

SEEDS = 1_000_000
FRAME_MS = 50
BELT_SQUARES, BELT_FRAMES = 5, 12


class SurpriseScreen:
    """The page that has the worker process generate a course, and shows it to be chosen or made again."""

    def __init__(self, app_state: AppState, players: int, choose: Callable[[Course], object]) -> None:
        self._app_state = app_state
        self._choose = choose
        self._order: dict[str, Any] = {"size": "medium", "difficulty": "medium", "players": players}
        self._making: Future[Course] | None = None
        self._made: Course | Refusal | None = None
        self._waited_ms = 0
        self._make()

    def update(self, elapsed_ms: int) -> bool:
        if not self._making:
            return False
        frame, self._waited_ms = self._waited_ms // FRAME_MS, self._waited_ms + elapsed_ms
        if not self._making.done():
            return self._waited_ms // FRAME_MS != frame
        making, self._making = self._making, None
        try:
            self._made = replace(making.result(), flooring=secrets.choice(get_args(Flooring)))
        except Refusal as refusal:
            self._made = refusal
        return True

    def draw(self, ui: Ui) -> None:
        area = draw_page(ui, _("Surprise me"), self._leave)
        self._draw_order(ui, cut(area, "left", 360, 12))
        ui.box(area)
        inner = area.inflate(-2 * theme.PAD, -2 * theme.PAD)
        if isinstance(course := self._made, Course):
            words = cut(inner, "bottom", 58, 8)
            ui.place(thumbnail(course.board, ui.pixels(inner).size, flooring_of(course)), inner.center)
            ui.text(course.name, cut(words, "top", 34).center, bold(24), anchor="center", width=words.w)
            told = " · ".join((facts.size_of(course), *facts.facts_of(course)))
            ui.text(told, words.center, plain(14), theme.MUTED, "center", words.w)
        elif self._made:
            ui.paragraph(str(self._made), inner.inflate(0, 80 - inner.h), plain(15), theme.DAMAGE, "center")
        else:
            self._draw_progress(ui, inner)

    def _draw_order(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, -2 * theme.PAD)
        sizes = [("small", _("Small")), ("medium", _("Medium")), ("large", _("Large"))]
        questions: dict[str, tuple[str, Sequence[tuple[object, str]]]] = {
            "size": (_("Size"), sizes),
            "difficulty": (_("Difficulty"), [*facts.difficulties().items()]),
            "players": (_("Players"), [(count, str(count)) for count in range(1, MAX_ROBOTS + 1)]),
        }
        for name, (caption, options) in questions.items():
            ui.caption(caption, cut(inner, "top", 24).midleft)
            choice(
                ui, name, cut(inner, "top", 36, 14), options, self._order[name], partial(self._change, name)
            )
        use, again = cut(inner, "bottom", 50, 10), cut(inner, "bottom", 44, 10)
        ui.paragraph(_("Every one is new, and bots have raced it from each dock."), inner, plain(14))
        draw_button(
            ui, again, Button("another", _("Make another"), self._make, pygame.K_u, icon="icon-dice"), 15
        )
        take = partial(self._take, self._made) if isinstance(self._made, Course) else None
        draw_button(ui, use, Button("take", _("Choose this course"), take, pygame.K_RETURN, "main"), 18)

    def _draw_progress(self, ui: Ui, rect: Rect) -> None:
        frame = 0 if ui.reduced_motion else self._waited_ms // FRAME_MS % BELT_FRAMES
        motion, size = f"translate(0 {-64 * frame / BELT_FRAMES})", round(56 * ui.scale)
        belt, (x, y) = art.sprite("express", size, None, 1, False, motion), ui.pixels(rect).center
        for square in range(BELT_SQUARES):
            ui.surface.blit(belt, (x + (square - BELT_SQUARES / 2) * size, y - size))
        doing = _("Laying out a course, and letting bots race it…")
        ui.text(doing, (rect.centerx, rect.centery + 30), bold(16), anchor="center", width=rect.w)
        seconds = _("{seconds} s").format(seconds=self._waited_ms // 1000)
        ui.text(seconds, (rect.centerx, rect.centery + 56), plain(14), theme.MUTED, "center")

    def _change(self, name: str, value: object) -> None:
        if self._order[name] != value:
            self._order[name] = value
            self._make()

    def _make(self) -> None:
        if self._making:
            self._app_state.worker.stop()
        self._making = self._app_state.worker.start(
            partial(generate, secrets.randbelow(SEEDS), **self._order)
        )
        self._made, self._waited_ms = None, 0

    def _take(self, course: Course) -> None:
        self._leave()
        self._choose(course)

    def _leave(self) -> None:
        self._app_state.worker.stop()
        self._app_state.back()
