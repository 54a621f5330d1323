"""All the puzzles, grade by grade."""

from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.puzzles.progress import Place, PuzzleProgress, kept_places
from roborally.presenter.puzzles.wording import GOAL_ICONS, grade_words, next_label, solved_in_words
from roborally.puzzles.collection import KEPT_IN_A_GRADE, kept_puzzle
from roborally.puzzles.grades import GRADES
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_face, draw_button, draw_page, pressable
from roborally.ui.puzzles.solving import PuzzleScreen
from roborally.ui.state.app_state import AppState
from roborally.words import _

WIDEST, ROW = 1200, 104


class PuzzleList:
    """Opens any puzzle, and shows which are solved."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state

    @property
    def _progress(self) -> PuzzleProgress:
        return self._app_state.preferences.puzzles

    def update(self, elapsed_ms: int) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        area = draw_page(ui, _("Puzzles"), self._app_state.back, min(ui.area.w - 32, WIDEST))
        ui.text(
            solved_in_words(self._progress), (area.right, area.y - 35), plain(16), theme.MUTED, "midright"
        )
        area.h = min(area.h, len(GRADES) * (ROW + GAP) + 60)
        footer, due = cut(area, "bottom", 48, 12), self._progress.due()
        start = Button(
            "due", next_label(due), partial(self.open, due), pygame.K_RETURN, "main", "icon-puzzle"
        )
        draw_button(ui, cut(footer, "right", 360, PAD), start, 16)
        _draw_key(ui, footer)
        for row, grade in zip(rows(area, len(GRADES), GAP), GRADES, strict=True):
            self._draw_grade(ui, row, grade, due)

    def open(self, place: Place) -> None:
        self._app_state.show(PuzzleScreen(self._app_state, place))

    def _draw_grade(self, ui: Ui, row: Rect, grade: int, due: Place) -> None:
        ui.box(row)
        inner, (title, text) = row.inflate(-2 * PAD, -2 * PAD), grade_words(grade)
        words = cut(inner, "left", 176, GAP)
        draw_grade_mark(
            ui, cut(words, "left", 28, GAP).move(0, 14 - inner.h // 2).center, grade, self._progress
        )
        ui.text(title, cut(words, "top", 28).midleft, bold(18), width=words.w)
        ui.paragraph(text, words, plain(12))
        self._draw_new(ui, cut(inner, "right", 92, PAD), grade)
        for cell, place in zip(columns(inner, KEPT_IN_A_GRADE, 5), kept_places(grade), strict=True):
            self._draw_puzzle(ui, cell, place, place == due)

    def _draw_puzzle(self, ui: Ui, cell: Rect, place: Place, is_due: bool) -> None:
        hovered = pressable(
            ui, cell, Button(f"puzzle:{place.grade}.{place.number}", "", partial(self.open, place))
        )
        if self._progress.has_star(place):
            icon, color = "icon-unaided", theme.GOLD
        elif self._progress.is_solved(place):
            icon, color = "icon-ready", theme.GOOD
        else:
            icon, color = GOAL_ICONS[kept_puzzle(*place).goal], theme.MUTED
        fill = theme.mix(theme.PANEL, theme.GOOD, 0.2) if self._progress.is_solved(place) else theme.BUTTON
        ui.box(cell, theme.mix(fill, theme.WHITE, 0.12 * hovered), 8, theme.GOLD if is_due else None, 2)
        ui.sprite(icon, (cell.centerx, cell.centery - 11), 22, color)
        ui.text(str(place.number), (cell.centerx, cell.centery + 16), bold(14), anchor="center")

    def _draw_new(self, ui: Ui, cell: Rect, grade: int) -> None:
        start = partial(self.open, self._progress.next_new(grade))
        ink = button_face(ui, cell, Button(f"new:{grade}", "", start))
        ui.sprite("icon-endless", (cell.centerx, cell.centery - 18), 22, theme.GOLD)
        ui.text(_("A new one"), (cell.centerx, cell.centery + 4), bold(13), ink, "center", cell.w - 4)
        if count := self._progress.new_solved(grade):
            solved = _("Solved: {count}").format(count=count)
            ui.text(solved, (cell.centerx, cell.centery + 21), plain(12), theme.MUTED, "center", cell.w - 4)


def draw_grade_mark(ui: Ui, center: tuple[int, int], grade: int, progress: PuzzleProgress) -> None:
    """Its number, or a tick once all its kept puzzles are solved."""
    is_done = progress.kept_solved(grade) == KEPT_IN_A_GRADE
    ui.box(around(center, 24, 24), theme.GOOD if is_done else theme.LINE, 12)
    if is_done:
        ui.sprite("icon-ready", center, 14, theme.INK)
    else:
        ui.text(str(grade), center, bold(13), anchor="center")


def _draw_key(ui: Ui, rect: Rect) -> None:
    x = rect.x
    for icon, color, text in (
        (GOAL_ICONS["flag"], theme.MUTED, _("Reach the flag")),
        (GOAL_ICONS["wreck"], theme.MUTED, _("Wreck a rival")),
        (GOAL_ICONS["survive"], theme.MUTED, _("Survive")),
        ("icon-unaided", theme.GOLD, _("Solved with no hint")),
    ):
        ui.sprite(icon, (x + 10, rect.centery), 16, color)
        x = ui.text(text, (x + 24, rect.centery), plain(13), theme.MUTED).right + 18
