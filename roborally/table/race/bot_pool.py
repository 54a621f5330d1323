"""Where bots think."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from roborally import bots
from roborally.engine.board import Board
from roborally.engine.questions import Choice, Question
from roborally.engine.settings import Settings
from roborally.engine.view import View
from roborally.table.workers import Result, WorkerPool


@dataclass
class BotTask:
    """A question that has been put to a bot."""

    question: Question
    choose: Callable[[], Choice]
    future: Future[Choice] | None
    choice: Choice | None = None

    def poll(self) -> Choice | None:
        """The choice, once it is ready. With no worker, or one that has failed, it is made here and now."""
        future = self.future
        if self.choice is None and (not future or future.done()):
            self.choice = future.result() if future and not future.exception() else self.choose()
        return self.choice


class BotPool:
    """Runs the bots: in a worker process, so that a window stays smooth, or else on the table's thread."""

    def __init__(self, in_worker: bool, wake: Callable[[], None]) -> None:
        """`wake` is called, from another thread, whenever the worker has finished something."""
        self._wake = wake
        self._pool = WorkerPool(1) if in_worker else None

    def prepare(self, board: Board, settings: Settings, levels: Collection[str | None]) -> None:
        """The worker studies the course while the people are still looking at it."""
        for level in bots.LEVELS:
            if level in levels:
                self._submit(partial(bots.prepare, board, settings, level))

    def ask(self, view: View, question: Question, level: str | None) -> BotTask:
        """With no level, the bot chooses for a person."""
        # A record may name a level that this release lacks.
        choose = partial(bots.choose, view, question, level if level in bots.LEVELS else None)
        return BotTask(question, choose, self._submit(choose))

    def _submit(self, task: Callable[[], Result]) -> Future[Result] | None:
        if not self._pool:
            return None
        future = self._pool.submit(task)
        future.add_done_callback(lambda _: self._wake())
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.close()
