"""The lobby's course, and the page of all courses."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.course import Course
from roborally.courses.library import built_in
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.board.floor import thumbnail
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, Pager, draw_page, icon_button, link, pressable
from roborally.ui.screens.results import your_best
from roborally.ui.shell import Shell
from roborally.words import _, ngettext

ACROSS, DOWN = 5, 2


class CoursePicker:
    def __init__(self, shell: Shell, table: Table) -> None:
        self.open = False
        self._shell = shell
        self._table = table
        self._pages = Pager("courses")
        self._courses = list(built_in())

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        course = lobby.course
        if lobby.i_am_opener and course not in self._courses:
            self._courses.append(course)  # one from a file stays on offer
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, 0)
        head, words = cut(inner, "top", 40), cut(inner, "bottom", 160 if inner.w > 300 else 200, 8)
        ui.caption(_("Course"), head.midleft)
        title = cut(words, "top", 36, 6)
        if lobby.i_am_opener:
            show_all = Button(
                "all-courses", _("All courses"), partial(self._show_all, True), pygame.K_c, "main"
            )
            link(ui, head.midright, show_all, "midright")
            arrows = cut(title, "right", 76, 8)
            for step, label, x in (
                (-1, _("Previous course"), arrows.x + 17),
                (1, _("Next course"), arrows.right - 17),
            ):
                other = self._courses[(self._courses.index(course) + step) % len(self._courses)]
                button = Button(f"course:{step}", label, partial(self._choose, other))
                icon_button(ui, around((x, arrows.centery), 34, 32), button, quarters=1 - step)
        ui.place(thumbnail(course.board, ui.pixels(inner).size), inner.center)
        ui.text(course.name, title.midleft, bold(24), width=title.w)
        chips = cut(words, "top", 24, 10)
        for fact in _facts(course):
            if (width := ui.measure(fact, plain(13)) + 18) <= chips.w:
                ui.box(chip := cut(chips, "left", width, 6), theme.RAISED, 12)
                ui.text(fact, chip.center, plain(13), anchor="center")
        if best := self._shell.remembered.fewest_rounds.get(course.name):
            ui.text(your_best(best), cut(words, "bottom", 20).move(0, -8).midleft, bold(13), theme.GOOD)
        ui.paragraph(_description(course), words, plain(14 if words.w > 300 else 13))

    def draw_all(self, ui: Ui, lobby: LobbyView) -> None:
        area = draw_page(ui, _("Choose a course"), partial(self._show_all, False))
        cells = [cell for row in rows(area, DOWN, 12) for cell in columns(row, ACROSS, 12)]
        for cell, course in zip(
            cells, self._pages.page(ui, self._courses, len(cells), (area.right, area.y - 35)), strict=False
        ):
            button = Button(f"pick:{self._courses.index(course)}", course.name, partial(self._choose, course))
            fill = theme.RAISED if pressable(ui, cell, button) else theme.PANEL
            ui.box(cell, fill, edge=theme.GOLD if course == lobby.course else None, line=2)
            inner = cell.inflate(-20, -20)
            words = cut(inner, "bottom", 60, 6)
            ui.place(thumbnail(course.board, ui.pixels(inner).size), inner.center)
            ui.text(course.name, (words.centerx, words.y + 10), bold(16), anchor="center", width=words.w)
            facts = " · ".join(_facts(course))
            ui.text(facts, (words.centerx, words.y + 31), plain(13), theme.MUTED, "center", words.w)
            if best := self._shell.remembered.fewest_rounds.get(course.name):
                ui.text(
                    your_best(best), (words.centerx, words.y + 51), bold(13), theme.GOOD, "center", words.w
                )
            ui.explain(cell, _description(course), button.name)

    def _show_all(self, shown: bool) -> None:
        self.open = shown

    def _choose(self, course: Course) -> None:
        self._table.choose_course(course)
        self.open = False


def _description(course: Course) -> str:
    """A course from a file keeps its author's words."""
    return _(course.description) if course in built_in() else course.description


def _facts(course: Course) -> Iterator[str]:
    board = course.board
    yield f"{board.width} × {board.height}"
    yield ngettext("{count} flag", "{count} flags", len(board.flags)).format(count=len(board.flags))
    if course.difficulty:
        yield {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}[course.difficulty]
