"""The editor's list of problems."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from roborally.engine.board import Board
from roborally.engine.geometry import Square
from roborally.presenter.text.courses import about_rounds
from roborally.ui.editor.checker import CourseChecker
from roborally.ui.editor.document import obstacle
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, link, pressable
from roborally.words import _, ngettext


class ProblemsPanel:
    """The panel that lists what the checker has found. Picking a problem moves the cursor to its square."""

    def __init__(self, checker: CourseChecker, go_to: Callable[[Square], None]) -> None:
        self._checker = checker
        self._go_to = go_to
        self._visited = -1  # the list starts from this one

    def draw(self, ui: Ui, rect: Rect, board: Board) -> None:
        checker, problems = self._checker, self._checker.problems
        ui.box(rect)
        inner = rect.inflate(-2 * theme.PAD, -12)
        head = cut(inner, "top", 30)
        if reason := obstacle(board):
            _draw_title(ui, head, "icon-warning", _("Not ready to save"), theme.DANGER)
            ui.paragraph(reason, inner, plain(13), theme.TEXT)
        elif checker.failed:
            _draw_title(ui, head, "icon-warning", _("Could not be checked"), theme.DAMAGE)
        elif problems:
            following = Button("next-problem", _("Next"), partial(self._visit, self._visited + 1), pygame.K_j)
            head.w = link(ui, head.midright, following, "midright").x - head.x
            title = ngettext("{count} problem", "{count} problems", len(problems)).format(count=len(problems))
            _draw_title(ui, head, "icon-warning", title, theme.DANGER)
            self._draw_problems(ui, inner)
        elif not checker.checked:
            _draw_title(ui, head, "icon-thinking", _("Checking…"), theme.MUTED)
        else:
            _draw_title(ui, head, "icon-ready", _("No problems"), theme.GOOD)
            ui.paragraph(self._length(), inner, plain(13))

    def _draw_problems(self, ui: Ui, rect: Rect) -> None:
        problems = self._checker.problems
        first = max(0, self._visited) % len(problems)
        for index in range(first, len(problems)):
            text = problems[index].text
            height = ui.paragraph_height(text, plain(13), rect.w) + 6
            if height > rect.h and index > first:
                break
            row = cut(rect, "top", min(height, rect.h), 4)
            hovered = pressable(ui, row, Button(f"problem:{index}", text, partial(self._visit, index)))
            ui.box(row.inflate(12, 0), theme.BUTTON if hovered else theme.ROW, 6)
            ui.paragraph(text, row.inflate(0, -6), plain(13), theme.TEXT)

    def _visit(self, index: int) -> None:
        if problems := self._checker.problems:
            self._visited = index % len(problems)
            self._go_to(problems[self._visited].square)

    def _length(self) -> str:
        if rounds := self._checker.rounds:
            return _("{length}, as bots race it.").format(length=about_rounds(rounds))
        if self._checker.measured:
            return _("But the bots did not finish a race on it.")
        return _("Bots are racing it, to measure its length…")


def _draw_title(ui: Ui, rect: Rect, icon: str, title: str, color: theme.Color) -> None:
    ui.sprite(icon, cut(rect, "left", 18, 8).center, 17, color)
    ui.text(title, rect.midleft, bold(15), color, width=rect.w)
