"""The courses that this computer has, and the importing of new ones."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path

from roborally import Refusal
from roborally.courses import library, storage
from roborally.courses.course import Course

ImportResult = Course | Refusal


class CourseLibrary:
    """The built-in courses and the player's own.

    The disk is read and written in the background, and `update` picks up the results.
    """

    def __init__(self, background: Executor) -> None:
        self.own: tuple[Course, ...] = ()
        self.import_results: list[ImportResult] = []  # not yet shown to the player
        self._background = background
        self._pending: list[Future[tuple[list[ImportResult], tuple[Course, ...]]]] = []

    @property
    def courses(self) -> tuple[Course, ...]:
        return self.own + library.built_in()

    def has(self, course: Course) -> bool:
        return storage.find_same(course, self.courses) is not None

    def refresh(self) -> None:
        self._pending.append(self._background.submit(lambda: ([], _own())))

    def keep(self, course: Course) -> None:
        self._import(lambda: course)

    def delete(self, course: Course) -> Future[None]:
        deleting = self._background.submit(storage.delete, course)
        self.refresh()
        return deleting

    def import_file(self, path: Path) -> None:
        self._import(partial(library.read, path))

    def update(self) -> bool:
        """Returns whether anything has changed."""
        if not (self._pending and self._pending[0].done()):
            return False
        before = self.own
        import_results, self.own = self._pending.pop(0).result()
        self.import_results += import_results
        return bool(import_results) or self.own != before

    def _import(self, fetch: Callable[[], Course]) -> None:
        def fetch_and_keep() -> ImportResult:
            try:
                return storage.keep(fetch())
            except Refusal as refusal:
                return refusal

        self._pending.append(self._background.submit(lambda: ([fetch_and_keep()], _own())))


def _own() -> tuple[Course, ...]:
    return tuple(library.own().values())
