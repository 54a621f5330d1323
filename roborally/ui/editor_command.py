"""What `roborally courses edit` runs: the window, opened on the editor."""

from roborally.courses.library import load
from roborally.table.table import Preferences
from roborally.ui.app import run_on
from roborally.ui.editor.screen import open_editor


def edit(course_name_or_path: str | None) -> None:
    """With None, on a new course."""
    course = None if course_name_or_path is None else load(course_name_or_path)
    run_on(Preferences(), lambda app: open_editor(app.app_state, course))
