"""The puzzles' part of the solo page."""

from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.puzzles.progress import Place, kept_places
from roborally.presenter.puzzles.wording import grade_words, next_label, solved_in_words
from roborally.puzzles.collection import KEPT_IN_A_GRADE
from roborally.puzzles.grades import GRADES
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, link, pressable
from roborally.ui.puzzles.listing import PuzzleList, draw_grade_mark
from roborally.ui.state.app_state import AppState
from roborally.words import _


def draw_puzzles_panel(ui: Ui, rect: Rect, app_state: AppState) -> None:
    progress = app_state.preferences.puzzles
    ui.box(rect)
    inner = rect.inflate(-2 * PAD, -20)
    head, lead = cut(inner, "top", 26), cut(inner, "top", 24, 4)
    ui.sprite("icon-puzzle", (head.x + 10, head.centery), 20, theme.GOLD)
    ui.text(_("Puzzles"), (head.x + 28, head.centery), bold(18))
    ui.text(solved_in_words(progress), head.midright, plain(13), theme.MUTED, "midright")
    show_all = Button("all-puzzles", _("All"), partial(_open, app_state, None), pygame.K_a)
    room = link(ui, lead.midright, show_all, "midright").x - lead.x - GAP
    ui.text(_("One hand, one round, one solution."), lead.midleft, plain(13), theme.MUTED, width=room)
    due = progress.due()
    start = Button(
        "next-puzzle", next_label(due), partial(_open, app_state, due), pygame.K_p, icon="icon-puzzle"
    )
    draw_button(ui, cut(inner, "bottom", 40, GAP), start)
    for row, grade in zip(rows(inner, len(GRADES), 3), GRADES, strict=True):
        _draw_grade(ui, row, app_state, grade, grade == due.grade)


def _draw_grade(ui: Ui, row: Rect, app_state: AppState, grade: int, is_due: bool) -> None:
    progress = app_state.preferences.puzzles
    hovered = pressable(
        ui, row, Button(f"grade:{grade}", "", partial(_open, app_state, progress.next_in(grade)))
    )
    ui.box(row, theme.mix(theme.RAISED, theme.WHITE, 0.08 * hovered), 7, theme.CHOSEN if is_due else None)
    inner = row.inflate(-12, 0)
    draw_grade_mark(ui, cut(inner, "left", 24, GAP).center, grade, progress)
    ui.text(grade_words(grade).title, cut(inner, "left", 80).midleft, bold(14), width=78)
    count = f"{progress.kept_solved(grade)}/{KEPT_IN_A_GRADE}"
    ui.text(count, cut(inner, "right", 42).midright, plain(13), theme.MUTED, "midright")
    bar = inner.inflate(0, 12 - inner.h)
    for cell, place in zip(columns(bar, KEPT_IN_A_GRADE, 2), kept_places(grade), strict=True):
        ui.box(cell, theme.GOOD if progress.is_solved(place) else theme.LINE, 2)


def _open(app_state: AppState, place: Place | None) -> None:
    """A puzzle lies over the list, to which it leads back."""
    app_state.show(listing := PuzzleList(app_state))
    if place:
        listing.open(place)
