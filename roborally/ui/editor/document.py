"""The course that is being edited: its past for undoing, and how it stands to the user's folder."""

from collections import deque
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from roborally.courses import editing, keeping, toml_format
from roborally.courses.course import Course, CourseError
from roborally.courses.rules import conflict, rule_words
from roborally.engine.board import Board

UNDO_STEPS = 500


class Document:
    def __init__(self, course: Course, filed: bool) -> None:
        """`filed` says that it is one of the user's, which saving replaces."""
        self.course = course
        self._saved = course
        self._on_disk = course if filed else None  # as it reads back
        self._past = deque[Course](maxlen=UNDO_STEPS)
        self._future: list[Course] = []
        self._stroke: object = None

    @property
    def unsaved(self) -> bool:
        return self.course != self._saved

    @property
    def filed(self) -> bool:
        return self._on_disk is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def is_on_disk(self, rounds: int | None) -> bool:
        """Whether its file has all that saving would write, which may be a length measured since."""
        return self._on_disk is not None and not self.unsaved and bool(self._on_disk.rounds or not rounds)

    def describe(self, **changes: Any) -> None:
        self._become(replace(self.course, **changes), None)

    def draw(self, board: Board, stroke: object = None) -> None:
        """The changes of one stroke are undone together."""
        if stroke is not None and stroke is self._stroke:
            self.course, self._stroke = self._past.pop(), None
        self._become(editing.with_board(self.course, board), stroke)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.course)
            self.course, self._stroke = self._past.pop(), None

    def redo(self) -> None:
        if self._future:
            self._past.append(self.course)
            self.course, self._stroke = self._future.pop(), None

    def finished(self, rounds: int | None) -> Course:
        """The course as its file will give it. Refuses one that no file can hold."""
        if reason := obstacle(self.course.board):
            raise CourseError(reason)
        return toml_format.parse(toml_format.dumps(replace(self.course, rounds=self.course.rounds or rounds)))

    def detach(self) -> None:
        """From now on it is another course, and its file stays as it is."""
        self._on_disk = None

    def free_name(self) -> str:
        return keeping.free_name(self.course.name, self._file())

    def save(self, rounds: int | None) -> None:
        course = self.finished(rounds)
        keeping.save(course, self._file())
        self._saved, self._on_disk = self.course, course

    def _file(self) -> Path | None:
        """A file that something else has changed since is no longer ours to replace."""
        return keeping.file_of(self._on_disk) if self._on_disk else None

    def _become(self, course: Course, stroke: object) -> None:
        if course != self.course:
            self._past.append(self.course)
            self.course, self._stroke = course, stroke
            self._future.clear()


def obstacle(board: Board) -> str | None:
    """Why it can be neither saved nor driven."""
    if reason := conflict(board):
        for rule in board.rules:
            reason = reason.replace(rule, rule_words()[rule].name)
        return reason
    return None
