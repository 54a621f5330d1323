"""Tells what became of files that were dropped on the window, and of a course that was kept."""

from collections.abc import Callable
from functools import partial

import pygame

from roborally import Refusal
from roborally.courses.course import Course
from roborally.presenter.lobby.course import CoursePicker
from roborally.ui.board.floor import thumbnail
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.menu.screen import edit_course
from roborally.ui.state.app_state import AppState
from roborally.words import _

PICTURE_HEIGHT = 220


def draw_arrival(ui: Ui, app_state: AppState) -> None:
    """One at a time, oldest first."""
    arrivals = app_state.library.arrivals
    arrival, heard = arrivals[0], partial(arrivals.pop, 0)
    close = Button("close-arrival", _("Next") if arrivals[1:] else _("Close"), heard, pygame.K_ESCAPE)
    if isinstance(arrival, Refusal):
        draw_dialog(
            ui, MessageBox(_("No course was added"), str(arrival), (close,), color=theme.DANGER), width=760
        )
        return

    def use(label: str, action: Callable[[Course], object]) -> Button:
        return Button("use-arrival", label, lambda: (heard(), action(arrival)), pygame.K_RETURN, "main")

    buttons, table = [close], app_state.table
    if not table:
        buttons.append(use(_("Open in the editor"), partial(edit_course, app_state)))
    elif (lobby := table.view.lobby) and lobby.i_am_opener and lobby.course.board != arrival.board:
        buttons.append(use(_("Choose this course"), CoursePicker(table).choose))
    text = _("“{name}” is in the list of courses.").format(name=arrival.name)
    message = MessageBox(_("Ready to race on"), text, buttons, "icon-ready", theme.GOOD)
    body = draw_dialog(ui, message, PICTURE_HEIGHT + 12)
    body.y, body.h = body.y + 12, body.h - 12
    ui.place(thumbnail(arrival.board, ui.pixels(body).size), body.center)
