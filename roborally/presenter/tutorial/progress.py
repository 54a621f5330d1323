"""How far someone has got with the lessons."""

from collections.abc import Collection

from roborally.presenter.tutorial.lessons import LESSONS
from roborally.words import _


def learning_summary(done: Collection[str]) -> str:
    """For the menu. `done` may name lessons that this release does not have."""
    count = sum(lesson.name in done for lesson in LESSONS)
    if not count:
        return _("New here? A few short lessons, and the rules")
    if count < len(LESSONS):
        return _("{done} of {count} lessons done, and the rules").format(done=count, count=len(LESSONS))
    return _("Every lesson is done. Look up a rule")
