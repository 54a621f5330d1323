"""The daily race: its course, the week's medals, and the line to share."""

from concurrent.futures import Future
from datetime import datetime
from functools import partial

import pygame
from pygame import Rect

from roborally.courses import daily
from roborally.presenter.solo import text
from roborally.presenter.solo.plans import daily_plan
from roborally.presenter.solo.progress import Attempt
from roborally.table.views import SavedGame
from roborally.ui.common.medals import draw_week
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_width, copy_text, draw_button
from roborally.ui.solo.pictures import CourseDetails
from roborally.ui.solo.starting import start_race
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import resume
from roborally.words import _


class DailyPanel:
    """Until the day has had its race, the par is worked out in the background. A start waits for that."""

    def __init__(self, app_state: AppState, details: CourseDetails, saves: Future[list[SavedGame]]) -> None:
        self._app_state, self._details = app_state, details
        self._progress = app_state.preferences.solo
        self._saves = saves
        self._shown: object = None
        self._begin_day()

    def _begin_day(self) -> None:
        self._day = datetime.now().date()
        self._wants_to_start = self._has_copied = False
        self._ask_for_par()

    def _ask_for_par(self) -> None:
        self._par: Future[int] = Future()
        if self._attempt:
            self._par.set_result(self._attempt.par)
        else:
            self._par = self._app_state.worker.start(partial(daily.par_of, self._day))

    @property
    def _attempt(self) -> Attempt | None:
        return self._progress.days.get(self._day)

    def update(self) -> bool:
        if (now := datetime.now()).date() != self._day:
            self._begin_day()
        if self._wants_to_start and self._par.done():
            self._wants_to_start = False
            if not self._par.exception():
                start_race(self._app_state, daily_plan(self._day, self._par.result()))
        before, self._shown = self._shown, (self._day, now.hour, self._par.done(), self._saves.done())
        return before != self._shown

    def draw(self, ui: Ui, rect: Rect) -> None:
        course = daily.course_of(self._day)
        ui.box(rect)
        inner = rect.inflate(-2 * PAD, -2 * PAD)
        self._draw_buttons(ui, cut(inner, "bottom", 40, GAP))
        draw_week(ui, cut(inner, "bottom", 56, 2), text.week_up_to(self._day), self._progress)
        self._draw_streak(ui, cut(inner, "bottom", 22, 4))
        note, title = cut(inner, "bottom", 38), cut(inner, "bottom", 32)
        self._details.draw(ui, Rect(rect.topleft, (rect.w, title.bottom - rect.y)), course, 40, "bottom")
        label = _("Today’s race").upper()
        badge = Rect(rect.x + 12, rect.y + 12, ui.measure(label, bold(12)) + 42, 26)
        ui.box(badge, theme.INK, 6)
        ui.sprite("icon-daily", (badge.x + 16, badge.centery), 15, theme.GOLD)
        ui.text(label, (badge.x + 30, badge.centery), bold(12))
        left = ui.text(text.time_left(datetime.now()), title.midright, plain(12), theme.MUTED, "midright")
        ui.text(course.name, title.midleft, bold(24), width=left.x - title.x - GAP)
        if (attempt := self._attempt) and attempt.is_over:
            ui.paragraph(text.daily_result(attempt), note, bold(13), theme.TEXT)
        else:
            ui.paragraph(text.daily_note(attempt, self._par), note, plain(13))

    def _draw_streak(self, ui: Ui, line: Rect) -> None:
        days, longest = self._progress.streak(self._day), self._progress.longest_streak()
        if longest:
            record = _("Longest: {days}").format(days=longest)
            line.w = ui.text(record, line.midright, plain(12), theme.MUTED, "midright").x - line.x - GAP
        style, color = (bold(14), theme.GOOD) if days else (plain(13), theme.MUTED)
        ui.text(text.streak(days), line.midleft, style, color, width=line.w)

    def _draw_buttons(self, ui: Ui, row: Rect) -> None:
        race, attempt = self._race_button(), self._attempt
        if attempt and attempt.is_over:
            label = _("Copied") if self._has_copied else _("Copy result")
            copy = Button("copy", label, partial(self._copy, attempt), pygame.K_c, icon="icon-copy")
            ui.explain(
                cell := cut(row, "left", row.w - button_width(ui, race) - GAP, GAP),
                text.line_to_share(self._day, attempt),
                "copy",
            )
            draw_button(ui, cell, copy)
        draw_button(ui, row, race)

    def _race_button(self) -> Button:
        attempt, saves = self._attempt, self._saves.result() if self._saves.done() else []
        if not attempt:
            label = _("Starting…") if self._wants_to_start else _("Race today’s course")
            return Button("daily", label, self._start, pygame.K_d, icon="icon-daily")
        if saved := next((each for each in saves if each.race == attempt.race), None):
            go_on = partial(resume, self._app_state, saved)
            return Button("daily", _("Continue today’s race"), go_on, pygame.K_d, icon="icon-replay")
        return Button("daily", _("Practise"), self._start if self._saves.done() else None, pygame.K_d)

    def _start(self) -> None:
        if self._par.done() and self._par.exception():
            self._ask_for_par()
        self._wants_to_start = True

    def _copy(self, attempt: Attempt) -> None:
        self._has_copied = copy_text(text.line_to_share(self._day, attempt))
