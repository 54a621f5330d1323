"""The editor's checks, which run while the user goes on drawing."""

import logging
from concurrent.futures import Future
from functools import partial
from typing import Any

from roborally.courses.checks import Problem, problems
from roborally.courses.length import Length, estimate
from roborally.engine.board import Board
from roborally.ui.editor.document import obstacle
from roborally.ui.state.worker import Worker

SETTLE_MS = 150  # of no changes before a check, so that a stroke is not checked square by square
PAUSE_MS = 1000  # of no changes before the races, which are slow and would hold up the next check
OUTDATED_MS = 800  # after which work on a board that has since changed is stopped
GAMES = 4
ROBOTS = 4


class CourseChecker:
    """Checks the board in a worker process whenever the drawing pauses.

    It first looks for problems. If there are none, bots race the course to measure its length.
    """

    def __init__(self, board: Board) -> None:
        self.problems: list[Problem] = []  # of the last board that was checked
        self.checked = False
        self.failed = False
        self._board = board
        self._length: Length | None = None
        self._worker = Worker()
        self._task: tuple[Board, Future[Any]] | None = None
        self._still_ms = self._outdated_ms = 0

    @property
    def measured(self) -> bool:
        return self._length is not None

    @property
    def rounds(self) -> int | None:
        return round(self._length.rounds) if self._length and self._length.rounds else None

    def update(self, board: Board, elapsed_ms: int) -> bool:
        """Returns whether there is anything new to show."""
        self._still_ms += elapsed_ms
        if changed := board is not self._board:
            self._board, self._length, self._still_ms = board, None, 0
            self.checked = self.failed = False
        if not self._task:
            self._start()
        elif self._task[1].done():
            self._collect(*self._task)
            return True
        elif self._task[0] is not board:
            self._outdated_ms += elapsed_ms
            if self._outdated_ms > OUTDATED_MS and self._still_ms >= SETTLE_MS:
                self.stop()
        return changed

    def stop(self) -> None:
        self._worker.stop()
        self._task = None

    def _start(self) -> None:
        board, self._outdated_ms = self._board, 0
        if self.failed or self._still_ms < (PAUSE_MS if self.checked else SETTLE_MS):
            return
        if not self.checked:
            self._task = (board, self._worker.start(partial(_problems, board)))
        elif not (self.problems or self.measured or obstacle(board)):
            races = partial(estimate, board, min(ROBOTS, board.seats), GAMES)
            self._task = (board, self._worker.start(races))

    def _collect(self, board: Board, task: Future[Any]) -> None:
        self._task = None
        try:
            result: list[Problem] | Length = task.result()
        except Exception:  # a board that cannot be checked can still be drawn and saved
            logging.getLogger(__name__).exception("A course could not be checked")
            self.failed = board is self._board
            return
        if isinstance(result, list):
            self.problems, self.checked = result, board is self._board
        elif board is self._board:
            self._length = result


def _problems(board: Board) -> list[Problem]:
    return list(problems(board))
