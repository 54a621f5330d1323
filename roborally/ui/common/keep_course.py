"""The button that adds a course from someone else's table to this computer's library."""

from functools import partial

import pygame

from roborally.courses.course import Course
from roborally.ui.kit.widgets import Button
from roborally.ui.state.app_state import AppState
from roborally.words import _


def keep_button(app_state: AppState, course: Course) -> Button | None:
    """For a course that this computer lacks. The editor has its own way to save one."""
    if app_state.editor or app_state.library.has(course):
        return None
    return Button(
        "keep-course",
        _("Keep this course"),
        partial(app_state.library.keep, course),
        pygame.K_k,
        icon="icon-add",
    )
