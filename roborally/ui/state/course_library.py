"""The courses that this computer has, and the taking in of new ones. The disk is read as a chore."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path

from roborally import Refusal
from roborally.courses import keeping, library
from roborally.courses.course import Course

Arrival = Course | Refusal


class CourseLibrary:
    def __init__(self, chores: Executor) -> None:
        self.own: tuple[Course, ...] = ()
        self.arrivals: list[Arrival] = []  # that the player has yet to hear of
        self._chores = chores
        self._pending: list[Future[tuple[list[Arrival], tuple[Course, ...]]]] = []

    @property
    def courses(self) -> tuple[Course, ...]:
        return self.own + library.built_in()

    def has(self, course: Course) -> bool:
        return keeping.twin(course, self.courses) is not None

    def refresh(self) -> None:
        self._pending.append(self._chores.submit(lambda: ([], _own())))

    def keep(self, course: Course) -> None:
        self._take_in(lambda: course)

    def delete(self, course: Course) -> Future[None]:
        deleting = self._chores.submit(keeping.delete, course)
        self.refresh()
        return deleting

    def import_file(self, path: Path) -> None:
        self._take_in(partial(library.read, path))

    def update(self) -> bool:
        """Returns whether there is news."""
        if not (self._pending and self._pending[0].done()):
            return False
        before = self.own
        arrivals, self.own = self._pending.pop(0).result()
        self.arrivals += arrivals
        return bool(arrivals) or self.own != before

    def _take_in(self, fetch: Callable[[], Course]) -> None:
        def take_in() -> Arrival:
            try:
                return keeping.keep(fetch())
            except Refusal as refusal:
                return refusal

        self._pending.append(self._chores.submit(lambda: ([take_in()], _own())))


def _own() -> tuple[Course, ...]:
    return tuple(library.own().values())
