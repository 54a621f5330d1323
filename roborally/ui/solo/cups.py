"""The six cups with their races, and above them the race that is picked."""

from concurrent.futures import Future
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.cups import CUPS, Cup, CupRace, cup_races
from roborally.presenter.solo import text
from roborally.presenter.solo.medals import goals, medal_name, worth
from roborally.presenter.solo.plans import cup_plan
from roborally.presenter.text.courses import description_of, rules_of, your_best
from roborally.table.views import SavedGame
from roborally.ui.common.medals import MEDAL_COLORS, draw_medal, draw_trophy
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import Button, draw_button, link, pressable
from roborally.ui.solo.pictures import CourseDetails
from roborally.ui.solo.starting import start_race, unfinished_try
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import resume
from roborally.words import _

ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -4, pygame.K_DOWN: 4}
WARM = theme.mix(theme.PANEL, theme.GOLD, 0.05)


class CupsPanel:
    """A click or the arrow keys pick a race. Enter, or a second click, starts it or goes on with it."""

    def __init__(self, app_state: AppState, details: CourseDetails, saves: Future[list[SavedGame]]) -> None:
        self._app_state, self._details, self._saves = app_state, details, saves
        self._records, self._has_read = app_state.read_records(), False
        self._progress = app_state.preferences.solo
        self._next = self._progress.next_race()
        self._picked = self._next or CUPS[0].races[0]

    def update(self) -> bool:
        had_read, self._has_read = self._has_read, self._saves.done() and self._records.done()
        return had_read != self._has_read

    def draw(self, ui: Ui, area: Rect) -> None:
        self._draw_picked(ui, cut(area, "top", 172 if area.h > 600 else 166, GAP))
        for rect, cup in zip(rows(area, len(CUPS), 4), CUPS, strict=True):
            self._draw_cup(ui, rect, cup)
        for key, step in ARROWS.items():
            ui.shortcut(key, partial(self._move, step))

    def _move(self, step: int) -> None:
        races = list(cup_races().values())
        if 0 <= (at := races.index(self._picked) + step) < len(races):
            self._picked = races[at]

    def _press(self, race: CupRace) -> None:
        if race != self._picked:
            self._picked = race
        elif saved := self._unfinished():
            resume(self._app_state, saved)
        else:
            self._start()

    def _start(self) -> None:
        start_race(self._app_state, cup_plan(self._picked))

    def _unfinished(self) -> SavedGame | None:
        if not self._has_read:
            return None
        return unfinished_try(self._picked, self._records.result(), self._saves.result())

    def _draw_picked(self, ui: Ui, rect: Rect) -> None:
        race = self._picked
        ui.box(rect, WARM, edge=theme.mix(theme.PANEL, theme.GOLD, 0.3))
        inner = Rect(rect.x + 20, rect.y + 10, 560, rect.h - 22)
        picture = rect.inflate(-2, -2)
        self._details.draw(ui, cut(picture, "right", rect.right - inner.right + 70), race.course, 54, "left")
        caption = f"{_('Next')} · " * (race == self._next) + text.place_in_cup(race)
        top, saved = cut(inner, "top", 20), self._unfinished()
        ui.caption(caption, top.midleft, theme.GOLD)
        title = cut(inner, "top", 38)
        name = ui.text(race.course.name, title.midleft, bold(30))
        title.w, title.x = title.right - name.right - 14, name.right + 14
        ui.text(text.rivals(race.cup), (title.x, title.centery + 5), plain(13), theme.MUTED, width=title.w)
        foot = cut(inner, "bottom", 44, 4)
        ui.paragraph(description_of(race.course), inner, plain(13), theme.mix(theme.MUTED, theme.TEXT, 0.4))
        label = _("Continue") if saved else _("Race now")
        start = Button("start", label, partial(self._press, race), pygame.K_RETURN, "main", "icon-play")
        draw_button(ui, cut(foot, "left", 200, 16), start, 18)
        if saved:
            link(ui, top.midright, Button("start-anew", _("Start anew"), self._start, pygame.K_r), "midright")
        for medal, goal in goals(race.course, race.par).items():
            is_won = worth(self._progress.medal(race)) >= worth(medal)
            cell = cut(foot, "left", max(44, ui.measure(goal, plain(12))), 18)
            draw_medal(ui, medal, (cell.centerx, cell.y + 14), 28)
            if is_won:
                ui.sprite("icon-ready", (cell.centerx + 22, cell.y + 14), 14, theme.GOOD)
            ui.text(
                goal,
                (cell.centerx, cell.bottom - 6),
                plain(12),
                theme.GOOD if is_won else theme.MUTED,
                "center",
            )
            ui.explain(cell, _("A race with a suggestion, or in which a bot drives for you, earns no medal."))

    def _draw_cup(self, ui: Ui, rect: Rect, cup: Cup) -> None:
        ui.box(rect, theme.ROW if cup is self._picked.cup else theme.PANEL)
        inner, trophy, is_wide = rect.inflate(-12, -12), self._progress.trophy(cup), rect.w > 800
        ui.explain(label := cut(inner, "left", 194 if is_wide else 160, 4), text.rivals(cup))
        draw_trophy(ui, trophy, cut(label, "left", 60 if is_wide else 40, 6).center, 52 if is_wide else 40)
        ui.text(text.cup_name(cup), (label.x, label.centery - 10), bold(15), width=label.w)
        standing, color = (
            text.cup_standing(self._progress, cup),
            MEDAL_COLORS[trophy] if trophy else theme.MUTED,
        )
        ui.text(standing, (label.x, label.centery + 11), plain(12), color, width=label.w)
        for cell, race in zip(columns(inner, len(cup.races), 6), cup.races, strict=True):
            self._draw_race(ui, cell, race)

    def _draw_race(self, ui: Ui, rect: Rect, race: CupRace) -> None:
        course, medal, is_picked = race.course, self._progress.medal(race), race == self._picked
        name, best = f"cup:{course.name}", self._app_state.preferences.fewest_rounds.get(course.name)
        hovered = pressable(ui, rect, Button(name, course.name, partial(self._press, race)))
        rules = (f"{each.name}: {each.description}" for each in rules_of(course))
        won = " · ".join([medal_name(medal), *([your_best(best)] if best else [])])
        ui.explain(rect, "\n".join([won, *rules]), name)
        ui.box(rect, theme.GOLD if is_picked else theme.CHOSEN if hovered else theme.BUTTON, 8)
        top = rect.inflate(-4, -4)
        foot = cut(top, "bottom", 20).inflate(-10, 0)
        ui.box(top, theme.BUTTON, 7)
        self._details.draw(ui, top, course, 20, "right")
        draw_medal(ui, medal, (top.right - top.h // 2 - 3, top.centery), top.h - 4)
        written = ui.text(
            course.name, foot.midleft, bold(13), theme.INK if is_picked else theme.TEXT, width=foot.w
        )
        note, style, color = text.rounds(best) if best else "", plain(12), theme.MUTED
        if race == self._next:
            note, style, color = _("Next").upper(), bold(12), theme.GOLD
        if ui.measure(note, style) + 6 <= foot.right - written.right:
            ui.text(note, foot.midright, style, theme.INK if is_picked else color, "midright")
        elif race == self._next and not is_picked:
            ui.box(rect, None, 8, theme.GOLD, 2)
