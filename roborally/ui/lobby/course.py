"""Draws the lobby's course: its picture, its facts and its rules."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.course import Course
from roborally.courses.floorings import flooring_of
from roborally.courses.rules import Words
from roborally.presenter.lobby.course import CoursePicker
from roborally.presenter.text import courses as facts
from roborally.presenter.text.courses import your_best
from roborally.table.views import LobbyView
from roborally.ui.board.floor import thumbnail
from roborally.ui.common.keep_course import keep_button
from roborally.ui.common.presenting import as_button
from roborally.ui.gallery.screen import Gallery
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, flow
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import Style, bold, plain
from roborally.ui.kit.widgets import Button, draw_button, focus_ring, icon_button, link
from roborally.ui.state.app_state import AppState
from roborally.words import _

GAP = 8
CHIP, CHIP_GAP = 24, 6
SMALLEST_PICTURE = 24
ROOM_FOR_A_RULE = 340  # below this height, a rule is explained only on pointing
RULE_FILL = theme.mix(theme.PANEL, theme.GOLD, 0.14)


class CoursePanel:
    """The panel that shows the table's course. From it the opener can open the gallery of all courses."""

    def __init__(self, app_state: AppState, picker: CoursePicker) -> None:
        self.gallery = Gallery(app_state, self._choose, partial(self._show_all, False))
        self.gallery_is_open = False
        self._app_state = app_state
        self._picker = picker
        app_state.library.refresh()

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView) -> bool:
        """Returns whether it has spelled out the course's rule."""
        course = lobby.course
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, 0)
        head = cut(inner, "top", 40)
        ui.caption(_("Course"), head.midleft)
        cut(inner, "bottom", 12)
        if lobby.i_am_opener:
            show_all = Button(
                "all-courses", _("All courses"), partial(self._show_all, True), pygame.K_c, "main"
            )
            link(ui, head.midright, show_all, "midright")
        self._draw_buttons(ui, inner, lobby)
        rules = facts.rules_of(course)
        if spelled_out := len(rules) == 1 and inner.w > 300 and inner.h > ROOM_FOR_A_RULE:
            _spell_out(ui, inner, rules[0])
        elif rules:
            _draw_rules(ui, inner, rules)
        self._draw_facts(ui, inner, course)
        title = cut(inner, "bottom", 36, 6)
        if lobby.i_am_opener:
            self._draw_arrows(ui, cut(title, "right", 76, GAP), course)
        ui.text(course.name, title.midleft, bold(24), width=title.w)
        if inner.h >= SMALLEST_PICTURE:
            ui.place(thumbnail(course.board, ui.pixels(inner).size, flooring_of(course)), inner.center)
        return spelled_out

    def _draw_buttons(self, ui: Ui, inner: Rect, lobby: LobbyView) -> None:
        surprise = self.gallery.surprise_button(len(lobby.seats)) if lobby.i_am_opener else None
        buttons = [each for each in (surprise, keep_button(self._app_state, lobby.course)) if each]
        side_by_side = inner.w > 360 and len(buttons) > 1
        cells = columns(cut(inner, "bottom", 32, 10), len(buttons), GAP) if side_by_side else []
        for index, button in enumerate(buttons):
            draw_button(ui, cells[index] if cells else cut(inner, "bottom", 32, GAP), button)

    def _draw_facts(self, ui: Ui, inner: Rect, course: Course) -> None:
        """Takes the room that it needs off the bottom of `inner`."""
        style = plain(14 if inner.w > 300 else 13)
        if best := self._app_state.preferences.fewest_rounds.get(course.name):
            ui.text(your_best(best), cut(inner, "bottom", 20, 2).midleft, bold(13), theme.GOOD)
        text = facts.description_of(course)
        ui.paragraph(text, cut(inner, "bottom", ui.paragraph_height(text, style, inner.w), GAP), style)
        told = facts.all_facts_of(course)
        chips = _chip_places(ui, told, plain(13), inner.w)
        corner = cut(inner, "bottom", chips[-1].bottom, 6).topleft
        for fact, chip in zip(told, chips, strict=True):
            ui.box(chip := chip.move(corner), theme.RAISED, 12)
            ui.text(fact, chip.center, plain(13), anchor="center")

    def _draw_arrows(self, ui: Ui, rect: Rect, course: Course) -> None:
        self.gallery.chosen = course
        previous, following = self._picker.previous_and_next(course, self._app_state.library.courses)
        icon_button(ui, around((rect.x + 17, rect.centery), 34, 32), as_button(previous), quarters=2)
        icon_button(ui, around((rect.right - 17, rect.centery), 34, 32), as_button(following))

    def _show_all(self, shown: bool) -> None:
        self.gallery_is_open = shown
        if shown:
            self._app_state.library.refresh()
            self.gallery.turn_to_chosen()

    def _choose(self, course: Course) -> None:
        self._picker.choose(course)
        self.gallery_is_open = False


def _spell_out(ui: Ui, inner: Rect, rule: Words) -> None:
    """Draws a rule with its description, at the bottom of `inner`."""
    height = ui.paragraph_height(rule.description, plain(13), inner.w - 24)
    ui.box(box := cut(inner, "bottom", height + 38, GAP), RULE_FILL, 8)
    words = box.inflate(-24, -14)
    head = cut(words, "top", 24)
    ui.sprite("icon-warning", cut(head, "left", 16, GAP).center, 16, theme.GOLD)
    ui.text(rule.name, head.midleft, bold(14), theme.GOLD, width=head.w)
    ui.paragraph(rule.description, words, plain(13), theme.TEXT)


def _draw_rules(ui: Ui, inner: Rect, rules: list[Words]) -> None:
    """Draws only the rules' names, at the bottom of `inner`."""
    chips = _chip_places(ui, [each.name for each in rules], bold(13), inner.w)
    corner = cut(inner, "bottom", chips[-1].bottom, GAP).topleft
    for index, (rule, place) in enumerate(zip(rules, chips, strict=True)):
        ui.add(Control(name := f"course-rule:{index}", chip := place.move(corner)))
        ui.box(chip, RULE_FILL, 12, theme.mix(theme.PANEL, theme.GOLD, 0.5))
        focus_ring(ui, name, chip, 12)
        ui.text(rule.name, chip.center, bold(13), theme.GOLD, "center", chip.w - 8)
        ui.explain(chip, rule.description, name)


def _chip_places(ui: Ui, texts: Sequence[str], style: Style, width: int) -> list[Rect]:
    return flow((ui.measure(text, style) + 18 for text in texts), width, CHIP, CHIP_GAP, CHIP_GAP)
