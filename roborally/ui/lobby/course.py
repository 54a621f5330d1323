"""The lobby's course: what it is like, its rules, and the ways to another."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.course import Course
from roborally.courses.rules import Words
from roborally.presenter.text import courses as facts
from roborally.presenter.text.courses import your_best
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.board.floor import thumbnail
from roborally.ui.common.keep_course import keep_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import Style, bold, plain
from roborally.ui.kit.widgets import Button, draw_button, focus_ring, icon_button, link
from roborally.ui.lobby.gallery import Gallery
from roborally.ui.state.app_state import AppState
from roborally.words import _, ngettext

GAP = 8
CHIP, CHIP_GAP = 24, 6
SMALLEST_PICTURE = 24
ROOM_FOR_A_RULE = 340  # below this height, a rule is explained only on pointing
RULE_FILL = theme.mix(theme.PANEL, theme.GOLD, 0.14)


class CoursePicker:
    def __init__(self, app_state: AppState, table: Table) -> None:
        self.open = False
        self._app_state = app_state
        self._table = table
        self._gallery = Gallery(app_state, self._choose, partial(self._show_all, False))
        self._loose: list[Course] = []  # from a file or a surprise: they stay on offer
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
        self._draw_words(ui, inner, course)
        title = cut(inner, "bottom", 36, 6)
        if lobby.i_am_opener:
            self._draw_arrows(ui, cut(title, "right", 76, GAP), course)
        ui.text(course.name, title.midleft, bold(24), width=title.w)
        if inner.h >= SMALLEST_PICTURE:
            ui.place(thumbnail(course.board, ui.pixels(inner).size), inner.center)
        return spelled_out

    def draw_all(self, ui: Ui, lobby: LobbyView) -> None:
        self._gallery.draw(ui)

    def _draw_buttons(self, ui: Ui, inner: Rect, lobby: LobbyView) -> None:
        surprise = self._gallery.surprise_button(len(lobby.seats)) if lobby.i_am_opener else None
        buttons = [each for each in (surprise, keep_button(self._app_state, lobby.course)) if each]
        side_by_side = inner.w > 360 and len(buttons) > 1
        cells = columns(cut(inner, "bottom", 32, 10), len(buttons), GAP) if side_by_side else []
        for index, button in enumerate(buttons):
            draw_button(ui, cells[index] if cells else cut(inner, "bottom", 32, GAP), button)

    def _draw_words(self, ui: Ui, inner: Rect, course: Course) -> None:
        """From the bottom up."""
        board, style = course.board, plain(14 if inner.w > 300 else 13)
        if best := self._app_state.preferences.fewest_rounds.get(course.name):
            ui.text(your_best(best), cut(inner, "bottom", 20, 2).midleft, bold(13), theme.GOOD)
        text = facts.description_of(course)
        ui.paragraph(text, cut(inner, "bottom", ui.paragraph_height(text, style, inner.w), GAP), style)
        flags = ngettext("{count} flag", "{count} flags", len(board.flags)).format(count=len(board.flags))
        told = [f"{board.width} × {board.height}", *([flags] if board.flags else []), *facts.facts_of(course)]
        chips = _chip_places(ui, told, plain(13), inner.w)
        corner = cut(inner, "bottom", chips[-1].bottom, 6).topleft
        for fact, chip in zip(told, chips, strict=True):
            ui.box(chip := chip.move(corner), theme.RAISED, 12)
            ui.text(fact, chip.center, plain(13), anchor="center")

    def _draw_arrows(self, ui: Ui, rect: Rect, course: Course) -> None:
        known = self._app_state.library.courses
        if course not in (*known, *self._loose):
            self._loose.append(course)
        courses = (*known, *(each for each in self._loose if each not in known))
        self._gallery.chosen = course
        for step, label, x in (
            (-1, _("Previous course"), rect.x + 17),
            (1, _("Next course"), rect.right - 17),
        ):
            other = courses[(courses.index(course) + step) % len(courses)]
            button = Button(f"course:{step}", label, partial(self._choose, other))
            icon_button(ui, around((x, rect.centery), 34, 32), button, quarters=1 - step)

    def _show_all(self, shown: bool) -> None:
        self.open = shown
        if shown:
            self._app_state.library.refresh()
            self._gallery.turn_to_chosen()

    def _choose(self, course: Course) -> None:
        self._table.choose_course(course)
        self.open = False


def _spell_out(ui: Ui, inner: Rect, rule: Words) -> None:
    """Off the bottom of `inner`."""
    height = ui.paragraph_height(rule.description, plain(13), inner.w - 24)
    ui.box(box := cut(inner, "bottom", height + 38, GAP), RULE_FILL, 8)
    words = box.inflate(-24, -14)
    head = cut(words, "top", 24)
    ui.sprite("icon-warning", cut(head, "left", 16, GAP).center, 16, theme.GOLD)
    ui.text(rule.name, head.midleft, bold(14), theme.GOLD, width=head.w)
    ui.paragraph(rule.description, words, plain(13), theme.TEXT)


def _draw_rules(ui: Ui, inner: Rect, rules: list[Words]) -> None:
    """By name, off the bottom of `inner`."""
    chips = _chip_places(ui, [each.name for each in rules], bold(13), inner.w)
    corner = cut(inner, "bottom", chips[-1].bottom, GAP).topleft
    for index, (rule, place) in enumerate(zip(rules, chips, strict=True)):
        ui.add(Control(name := f"course-rule:{index}", chip := place.move(corner)))
        ui.box(chip, RULE_FILL, 12, theme.mix(theme.PANEL, theme.GOLD, 0.5))
        focus_ring(ui, name, chip, 12)
        ui.text(rule.name, chip.center, bold(13), theme.GOLD, "center", chip.w - 8)
        ui.explain(chip, rule.description, name)


def _chip_places(ui: Ui, texts: Sequence[str], style: Style, width: int) -> list[Rect]:
    """In rows, from (0, 0)."""
    places, x, y = [], 0, 0
    for text in texts:
        chip_width = min(width, ui.measure(text, style) + 18)
        if x + chip_width > width:
            x, y = 0, y + CHIP + CHIP_GAP
        places.append(Rect(x, y, chip_width, CHIP))
        x += chip_width + CHIP_GAP
    return places
