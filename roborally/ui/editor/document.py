"""The course that is being edited."""

from collections import deque
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from roborally.courses import editing, storage, toml_format
from roborally.courses.course import Course, CourseError
from roborally.courses.rules import conflict, rule_words
from roborally.engine.board import Board

UNDO_STEPS = 500


class UnsavedWork(Struct, frozen=True):
    """What it takes to go on with a document after a crash. Its course need not be ready to save."""

    course: Course
    saved: Course  # as it was opened or last saved
    on_disk: Course | None


class Document:
    """The course that is being edited, with its undo history and the file that it is saved in."""

    def __init__(self, course: Course, has_file: bool) -> None:
        """`has_file` says that the course is in the user's folder, so that saving replaces that file."""
        self.course = course
        self._saved = course
        self._on_disk = course if has_file else None  # the course as its file gives it
        self._undo_stack = deque[Course](maxlen=UNDO_STEPS)
        self._redo_stack: list[Course] = []
        self._stroke: object = None

    @property
    def unsaved(self) -> bool:
        return self.course != self._saved

    @property
    def unsaved_work(self) -> UnsavedWork | None:
        return UnsavedWork(self.course, self._saved, self._on_disk) if self.unsaved else None

    @property
    def has_file(self) -> bool:
        return self._on_disk is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_stack)

    def is_on_disk(self, rounds: int | None) -> bool:
        """Whether saving would change nothing. A length that was measured since counts as a change."""
        return self._on_disk is not None and not self.unsaved and bool(self._on_disk.rounds or not rounds)

    def restore(self, work: UnsavedWork) -> None:
        """Takes up that work in place of this course. One undo leads back to where it was last saved."""
        self.course, self._saved, self._on_disk = work.saved, work.saved, work.on_disk
        self._undo_stack.clear()
        self._change_to(work.course, None)

    def describe(self, **changes: Any) -> None:
        self._change_to(replace(self.course, **changes), None)

    def draw(self, board: Board, stroke: object = None) -> None:
        """The changes of one stroke are undone together."""
        if stroke is not None and stroke is self._stroke:
            self.course, self._stroke = self._undo_stack.pop(), None
        self._change_to(editing.with_board(self.course, board), stroke)

    def undo(self) -> None:
        if self._undo_stack:
            self._redo_stack.append(self.course)
            self.course, self._stroke = self._undo_stack.pop(), None

    def redo(self) -> None:
        if self._redo_stack:
            self._undo_stack.append(self.course)
            self.course, self._stroke = self._redo_stack.pop(), None

    def finished(self, rounds: int | None) -> Course:
        """The course as its file will give it. Refuses one that no file can hold."""
        if reason := obstacle(self.course.board):
            raise CourseError(reason)
        return toml_format.parse(toml_format.dumps(replace(self.course, rounds=self.course.rounds or rounds)))

    def detach(self) -> None:
        """From now on it is another course, and its file stays as it is."""
        self._on_disk = None

    def free_name(self) -> str:
        return storage.free_name(self.course.name, self._file())

    def save(self, rounds: int | None) -> None:
        course = self.finished(rounds)
        storage.save(course, self._file())
        self._saved, self._on_disk = self.course, course

    def _file(self) -> Path | None:
        """A file that something else has changed since is no longer ours to replace."""
        return storage.file_of(self._on_disk) if self._on_disk else None

    def _change_to(self, course: Course, stroke: object) -> None:
        if course != self.course:
            self._undo_stack.append(self.course)
            self.course, self._stroke = course, stroke
            self._redo_stack.clear()


def obstacle(board: Board) -> str | None:
    """Why it can be neither saved nor driven."""
    if reason := conflict(board):
        for rule in board.rules:
            reason = reason.replace(rule, rule_words()[rule].name)
        return reason
    return None
