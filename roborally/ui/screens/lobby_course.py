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
from roborally.ui.kit.widgets import Button, Pager, draw_button, icon_button, link, pressable
from roborally.words import _, ngettext

ACROSS, DOWN = 5, 2


class CoursePicker:
    def __init__(self, table: Table) -> None:
        self.open = False
        self._table = table
        self._pages = Pager("courses")
        self._courses = list(built_in())

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        course = lobby.course
        if lobby.i_am_opener and course not in self._courses:
            self._courses.append(course)  # one from a file stays on offer
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, 0)
        head, words = cut(inner, "top", 40), cut(inner, "bottom", 160, 8)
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
        ui.paragraph(course.description, words, plain(14))

    def draw_all(self, ui: Ui, lobby: LobbyView) -> None:
        area = ui.area.inflate(-32, -28)
        head = cut(area, "top", 46, 12)
        back = Button("back", _("Back"), partial(self._show_all, False), pygame.K_ESCAPE)
        draw_button(ui, cut(head, "left", 116, 18).inflate(0, -8), back)
        ui.text(_("Choose a course"), head.midleft, bold(24))
        cells = [cell for row in rows(area, DOWN, 12) for cell in columns(row, ACROSS, 12)]
        for cell, course in zip(
            cells, self._pages.page(ui, self._courses, len(cells), head.midright), strict=False
        ):
            button = Button(f"pick:{self._courses.index(course)}", course.name, partial(self._choose, course))
            fill = theme.RAISED if pressable(ui, cell, button) else theme.PANEL
            ui.box(cell, fill, edge=theme.GOLD if course == lobby.course else None, line=2)
            inner = cell.inflate(-20, -20)
            words = cut(inner, "bottom", 40, 6)
            ui.place(thumbnail(course.board, ui.pixels(inner).size), inner.center)
            ui.text(course.name, (words.centerx, words.y + 10), bold(16), anchor="center", width=words.w)
            facts = " · ".join(_facts(course))
            ui.text(facts, (words.centerx, words.y + 31), plain(13), theme.MUTED, "center", words.w)

    def _show_all(self, shown: bool) -> None:
        self.open = shown

    def _choose(self, course: Course) -> None:
        self._table.choose_course(course)
        self.open = False


def _facts(course: Course) -> Iterator[str]:
    board = course.board
    yield f"{board.width} × {board.height}"
    yield ngettext("{count} flag", "{count} flags", len(board.flags)).format(count=len(board.flags))
    if course.difficulty:
        yield {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}[course.difficulty]
