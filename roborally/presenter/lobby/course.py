"""The lobby's course: how the opener gets to another, and how a race on it is played."""

from collections.abc import Sequence
from functools import partial

from roborally.courses.course import Course
from roborally.courses.rules import rule_words
from roborally.engine.variants import COURSE_RULES
from roborally.presenter.messages import Action
from roborally.table.commands import ChooseCourse
from roborally.table.link import TableLink
from roborally.words import _


class CoursePicker:
    """Steps through the courses on offer: those of the library, and any other that the table has had."""

    def __init__(self, table: TableLink) -> None:
        self._table = table
        self._others: list[Course] = []  # from a file or from the generator

    def choose(self, course: Course) -> None:
        self._table.send(ChooseCourse(course))

    def previous_and_next(self, course: Course, library: Sequence[Course]) -> tuple[Action, Action]:
        if course not in (*library, *self._others):
            self._others.append(course)
        courses = (*library, *(each for each in self._others if each not in library))
        at = courses.index(course)
        return (
            Action("course:-1", _("Previous course"), partial(self.choose, courses[at - 1])),
            Action("course:1", _("Next course"), partial(self.choose, courses[(at + 1) % len(courses)])),
        )


def primer(course: Course, rule_is_shown: bool) -> str:
    """How to play, in a few lines. A course's own goal is left out if the screen shows it elsewhere."""
    cards = _(
        "Every round you pick five cards; then all robots play theirs at once. "
        "Belts, gears, lasers and the others will spoil your plan."
    )
    goal = next((rule for rule in course.board.rules if COURSE_RULES[rule].decides_winner), None)
    if goal:
        return cards if rule_is_shown else rule_words()[goal].description
    flags = _("Touch the flags in order, by ending a phase on each.")
    return f"{flags} {cards}"
