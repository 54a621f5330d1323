"""Tells what became of files that were dropped on the window, and of a course that was kept."""

from collections.abc import Callable
from functools import partial

import pygame

from roborally import Refusal
from roborally.courses.course import Course
from roborally.courses.floorings import flooring_of
from roborally.presenter.lobby.course import CoursePicker
from roborally.ui.board.floor import thumbnail
from roborally.ui.editor.screen import open_editor
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.state.app_state import AppState
from roborally.words import _

PICTURE_HEIGHT = 220


def draw_import_result(ui: Ui, app_state: AppState) -> None:
    """Shows the oldest result that the player has not yet seen."""
    results = app_state.library.import_results
    result, dismiss = results[0], partial(results.pop, 0)
    close = Button("close-arrival", _("Next") if results[1:] else _("Close"), dismiss, pygame.K_ESCAPE)
    if isinstance(result, Refusal):
        draw_dialog(
            ui, MessageBox(_("No course was added"), str(result), (close,), color=theme.DANGER), width=760
        )
        return

    def use(label: str, action: Callable[[Course], object]) -> Button:
        return Button("use-arrival", label, lambda: (dismiss(), action(result)), pygame.K_RETURN, "main")

    buttons, table = [close], app_state.table
    if not table:
        buttons.append(use(_("Open in the editor"), partial(open_editor, app_state)))
    elif (lobby := table.view.lobby) and lobby.i_am_opener and lobby.course.board != result.board:
        buttons.append(use(_("Choose this course"), CoursePicker(table).choose))
    text = _("“{name}” is in the list of courses.").format(name=result.name)
    message = MessageBox(_("Ready to race on"), text, buttons, "icon-ready", theme.GOOD)
    body = draw_dialog(ui, message, PICTURE_HEIGHT + 12)
    body.y, body.h = body.y + 12, body.h - 12
    ui.place(thumbnail(result.board, ui.pixels(body).size, flooring_of(result)), body.center)
