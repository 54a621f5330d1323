"""Finds the problems of the board as it is drawn, and then has bots measure it. The window never waits."""

import logging
from functools import partial
from multiprocessing.pool import AsyncResult

from roborally.courses.checks import Problem, problems
from roborally.courses.length import Length, estimate
from roborally.engine.board import Board
from roborally.ui.editor.document import obstacle
from roborally.ui.state.worker import Worker

SETTLE_MS = 150  # a stroke is not checked square by square
PAUSE_MS = 1000  # the races take longer, and would hold up the next check
PATIENCE_MS = 800  # with work on a board that has since changed
GAMES = 4
ROBOTS = 4


class Inspection:
    def __init__(self, board: Board) -> None:
        self.problems: list[Problem] = []  # of the last board that was checked
        self.checked = False
        self.failed = False
        self._board = board
        self._length: Length | None = None
        self._worker = Worker()
        self._task: tuple[Board, AsyncResult[list[Problem] | Length]] | None = None
        self._still_ms = self._outdated_ms = 0

    @property
    def measured(self) -> bool:
        return self._length is not None

    @property
    def rounds(self) -> int | None:
        return round(self._length.rounds) if self._length and self._length.rounds else None

    def update(self, board: Board, elapsed_ms: int) -> bool:
        """Returns whether there is news."""
        self._still_ms += elapsed_ms
        if changed := board is not self._board:
            self._board, self._length, self._still_ms = board, None, 0
            self.checked = self.failed = False
        if not self._task:
            self._start()
        elif self._task[1].ready():
            self._collect(*self._task)
            return True
        elif self._task[0] is not board:
            self._outdated_ms += elapsed_ms
            if self._outdated_ms > PATIENCE_MS and self._still_ms >= SETTLE_MS:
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

    def _collect(self, board: Board, task: AsyncResult[list[Problem] | Length]) -> None:
        self._task = None
        try:
            result = task.get()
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
