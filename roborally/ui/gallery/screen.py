"""The page of all courses, with their pictures, to choose one from."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from roborally.courses.course import Course
from roborally.courses.cups import CupRace, cup_races
from roborally.courses.floorings import flooring_of
from roborally.presenter.lobby import course_filters
from roborally.presenter.solo.medals import medal_name
from roborally.presenter.solo.text import place_in_cup
from roborally.presenter.text import courses as facts
from roborally.presenter.text.courses import your_best
from roborally.ui.board.floor import whole_picture
from roborally.ui.common.medals import draw_medal
from roborally.ui.dialogs.deleting import delete_course_button
from roborally.ui.gallery.surprise import SurpriseScreen
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import (
    Button,
    Pager,
    button_width,
    choice,
    draw_button,
    draw_page,
    icon_button,
    keycap,
    pressable,
)
from roborally.ui.state.app_state import AppState
from roborally.words import _

ACROSS, DOWN = 5, 2
A_PAGE = ACROSS * DOWN
ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -ACROSS, pygame.K_DOWN: ACROSS}
GAP = 12
USUAL_PLAYERS = 4
PICTURE_SQUARE = 16  # points; with one size for every course, they share the pictures of their squares


class Gallery:
    """The page that shows every course as a card, with filters. Picking one calls `choose`."""

    def __init__(self, app_state: AppState, choose: Callable[[Course], object], back: Action) -> None:
        self.chosen: Course | None = None  # is listed even if this computer has not kept it
        self._app_state = app_state
        self._choose = choose
        self._back = back
        self._wanted: dict[str, object] = {}
        self._pages = Pager("courses")
        self._pictures: dict[tuple[Course, tuple[int, int]], Surface] = {}

    def update(self, elapsed_ms: int) -> bool:
        return False

    def surprise_button(self, seated: int = 0) -> Button:
        def show() -> None:
            self._app_state.show(SurpriseScreen(self._app_state, max(USUAL_PLAYERS, seated), self._choose))

        return Button("surprise", _("Surprise me"), show, pygame.K_u, icon="icon-dice")

    def turn_to_chosen(self) -> None:
        places = (at for at, course in enumerate(self._listed().values()) if course == self.chosen)
        self._pages.turn_to(next(places, 0) // A_PAGE)

    def draw(self, ui: Ui) -> None:
        area = draw_page(ui, _("Choose a course"), self._back)
        tools, surprise = Rect(area.x, area.y - 54, area.w, 38), self.surprise_button()
        draw_button(ui, cut(tools, "right", button_width(ui, surprise), 20), surprise)
        self._draw_filters(ui, cut(area, "top", 58, GAP))
        listed = self._listed()
        if not listed:
            nothing = course_filters.nothing_matches(self._wanted, self._app_state.library.own)
            ui.text(nothing, area.center, plain(16), theme.MUTED, "center", area.w)
        cells = [cell for row in rows(area, DOWN, GAP) for cell in columns(row, ACROSS, GAP)]
        if len(listed) > A_PAGE:
            tools.w = keycap(ui, pygame.K_PAGEDOWN, tools.midright).x - 6 - tools.x
            keycap(ui, pygame.K_PAGEUP, (tools.right - Pager.WIDTH - 6, tools.centery))
        page = self._pages.page(ui, list(listed), A_PAGE, tools.midright)
        frames = {}
        for cell, name in zip(cells, page, strict=False):
            frame = self._draw_card(ui, cell, name, listed[name])
            frames[frame.center] = (listed[name], ui.pixels(frame).size)
        self._draw_pictures(ui, frames)
        for cell, name in zip(cells, page, strict=False):
            if (race := cup_races().get(listed[name].name)) and race.course == listed[name]:
                self._draw_medal(ui, around((cell.x + 22, cell.y + 22), 32, 32), race)
            if listed[name] in self._app_state.library.own:
                corner = around((cell.right - 18, cell.y + 18), 24, 24)
                icon_button(ui, corner, delete_course_button(self._app_state, listed[name], name))
        if page:
            start = next((name for name in page if listed[name] == self.chosen), page[0])
            self._bind_arrows(ui, list(listed), start)

    def _listed(self) -> dict[str, Course]:
        """The courses that pass the filters, by the names of their controls."""
        known, own = self._app_state.library.courses, self._app_state.library.own
        courses = (self.chosen, *known) if self.chosen and self.chosen not in known else known
        return {
            f"pick:{index}": course
            for index, course in enumerate(courses)
            if course_filters.matches(course, self._wanted, own)
        }

    def _bind_arrows(self, ui: Ui, names: list[str], start: str) -> None:
        """The arrow keys move the focus, at first to `start`. They treat the pages as one tall grid."""
        focus = ui.focus

        def move(step: int) -> None:
            at = names.index(focus) if focus in names else None
            if at is None:
                at = names.index(start)
            elif 0 <= (at + step) // ACROSS <= (len(names) - 1) // ACROSS:
                at = min(at + step, len(names) - 1)
            ui.focus = names[at]
            self._pages.turn_to(at // A_PAGE)

        for key, step in ARROWS.items():
            ui.shortcut(key, partial(move, step))

    def _draw_filters(self, ui: Ui, row: Rect) -> None:
        filters = course_filters.filters()
        needs = [
            len(options) * max(ui.measure(label, bold(13)) + 2 for _value, label in options)
            for _caption, options in filters.values()
        ]
        stretch = (row.w - GAP * (len(needs) - 1)) / sum(needs)
        for need, (name, (caption, options)) in zip(needs, filters.items(), strict=True):
            cell = cut(row, "left", int(need * stretch), GAP)
            ui.box(cell)
            cell.inflate_ip(-8, -8)
            ui.caption(caption, cut(cell, "top", 18, 2).move(6, 0).midleft)
            choice(ui, name, cell, options, self._wanted.get(name), partial(self._want, name))

    def _want(self, name: str, value: object) -> None:
        self._wanted[name], self._pages = value, Pager("courses")

    def _draw_card(self, ui: Ui, cell: Rect, name: str, course: Course) -> Rect:
        """Returns the place for its picture."""
        hovered = pressable(ui, cell, Button(name, course.name, partial(self._choose, course)))
        edge = theme.GOLD if course == self.chosen else None
        ui.box(cell, theme.RAISED if hovered else theme.PANEL, edge=edge, line=2)
        inner = cell.inflate(-16, -16)
        best = self._app_state.preferences.fewest_rounds.get(course.name)
        rules, told = facts.rules_of(course), list(facts.facts_of(course))
        rounds = told.pop() if course.rounds else ""
        lines = [
            (your_best(best), bold(12), theme.GOOD) if best else (rounds, plain(12), theme.MUTED),
            (" · ".join(told), plain(12), theme.MUTED),
        ]
        for text, style, ink in lines:
            ui.text(text, cut(inner, "bottom", 17).center, style, ink, "center", inner.w)
        for text, style, ink in (
            (facts.purpose_of(course), plain(12), theme.mix(theme.MUTED, theme.TEXT, 0.4)),
            (" · ".join(each.name for each in rules[:2]), bold(12), theme.GOLD),
        ):
            if text:
                height = min(34, ui.paragraph_height(text, style, inner.w))
                ui.paragraph(text, cut(inner, "bottom", height), style, ink, "center")
        ui.text(course.name, cut(inner, "bottom", 24, 4).center, bold(16), anchor="center", width=inner.w)
        tip = [facts.description_of(course), *(f"{each.name}: {each.description}" for each in rules)]
        ui.explain(cell, "\n".join(filter(None, tip)), name)
        return inner

    def _draw_medal(self, ui: Ui, rect: Rect, race: CupRace) -> None:
        """Whoever has yet to win a medal is not told of the cups here."""
        progress = self._app_state.preferences.solo
        medal, is_next = progress.medal(race), race == progress.next_race()
        if medal or (progress.medals and is_next):
            if is_next:
                label = _("Next").upper()
                tag = Rect(rect.centerx, rect.y + 6, ui.measure(label, bold(12)) + 28, 20)
                ui.box(tag, theme.GOLD, 5)
                ui.text(label, (tag.right - 7, tag.centery), bold(12), theme.INK, "midright")
            ui.disc(rect.center, rect.w + 2, theme.PANEL)
            draw_medal(ui, medal, rect.center, rect.w)
            ui.explain(rect, f"{place_in_cup(race)}\n{medal_name(medal)}")

    def _draw_pictures(self, ui: Ui, frames: dict[tuple[int, int], tuple[Course, tuple[int, int]]]) -> None:
        """Renders at most one new picture in each frame, so that turning a page never halts the window."""
        self._pictures = {key: self._pictures[key] for key in frames.values() if key in self._pictures}
        for course, room in [key for key in frames.values() if key not in self._pictures][:1]:
            whole = whole_picture(course.board, round(PICTURE_SQUARE * ui.scale), flooring_of(course))
            size = whole.get_rect().fit(Rect((0, 0), room)).size
            self._pictures[course, room] = (
                pygame.transform.smoothscale(whole, size) if size < whole.size else whole
            )
        for center, key in frames.items():
            if picture := self._pictures.get(key):
                ui.place(picture, center)
            else:
                ui.box(around(center, 60, 80), theme.ROW, 4)
                ui.gliding = True
