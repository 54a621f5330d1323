"""Asks before a saved game or a course is deleted, and says so if it cannot be."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import pygame

from roborally import Refusal
from roborally.courses.course import Course
from roborally.table.views import SavedGame
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.state.app_state import AppState
from roborally.words import _

Delete = Callable[[], Future[None]]


class DeleteDialog:
    """Asks whether to delete something, and stays open until the deletion has succeeded or failed."""

    def __init__(self, app_state: AppState, title: str, text: str, delete: Delete) -> None:
        self._app_state, self._delete = app_state, delete
        self._deletion: Future[None] | None = None
        buttons = (
            Button("cancel", _("Cancel"), app_state.back, pygame.K_ESCAPE, "main"),
            Button("delete", _("Delete"), self._begin, pygame.K_DELETE, "danger"),
        )
        self._message = MessageBox(title, text, buttons, color=theme.DANGER)

    def update(self, elapsed_ms: int) -> bool:
        if not (self._deletion and self._deletion.done()):
            return False
        deletion, self._deletion = self._deletion, None
        try:
            deletion.result()
            self._app_state.back()
        except Refusal as refusal:
            close = Button("close", _("Close"), self._app_state.back, pygame.K_ESCAPE)
            self._message = MessageBox(_("It cannot be deleted"), str(refusal), (close,))
        return True

    def draw(self, ui: Ui) -> None:
        draw_dialog(ui, self._message)

    def _begin(self) -> None:
        self._deletion = self._deletion or self._delete()


def delete_game_button(app_state: AppState, saved: SavedGame, summary: str) -> Button:
    if saved.finished or not saved.own_names:
        loss = _("Its replay will be gone for good.")
    else:
        loss = _("You will not be able to continue it, or to watch its replay.")
    delete = partial(app_state.delete_game, saved)
    return _delete_button(app_state, saved.record.name, _("Delete this game?"), f"{summary}\n{loss}", delete)


def delete_course_button(app_state: AppState, course: Course, name: str) -> Button:
    text = _("{course} will be gone for good. Saved games that use it are not affected.")
    delete = partial(app_state.library.delete, course)
    return _delete_button(app_state, name, _("Delete this course?"), text.format(course=course.name), delete)


def _delete_button(app_state: AppState, name: str, title: str, text: str, delete: Delete) -> Button:
    def ask() -> None:
        app_state.show(DeleteDialog(app_state, title, text, delete))

    return Button(f"delete:{name}", _("Delete"), ask, icon="icon-close")
