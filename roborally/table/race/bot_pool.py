"""Where bots think: in a worker process, so that a window stays smooth, or else on the spot."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial

from roborally import bots
from roborally.engine.board import Board
from roborally.engine.questions import Choice, Question
from roborally.engine.settings import Settings
from roborally.engine.view import View
from roborally.table.workers import SPAWN, Result, tie_to_parent


class Thinker:
    def __init__(self, apart: bool, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._pool = ProcessPoolExecutor(1, SPAWN, tie_to_parent) if apart else None

    def prepare(self, board: Board, settings: Settings, levels: Collection[str | None]) -> None:
        """The worker studies the course while the people are still getting their bearings."""
        for level in bots.LEVELS:
            if level in levels:
                self._submit(partial(bots.prepare, board, settings, level))

    def think(self, view: View, question: Question, level: str | None) -> Callable[[], Choice | None]:
        """Returns a function that gives the choice once there is one. With no level it is for a person."""
        # A record may name a level that this release lacks.
        task = partial(bots.choose, view, question, level if level in bots.LEVELS else None)
        future, on_the_spot = self._submit(task), cache(task)

        def result() -> Choice | None:
            if future and not future.done():
                return None
            return future.result() if future and not future.exception() else on_the_spot()

        return result

    def _submit(self, task: Callable[[], Result]) -> Future[Result] | None:
        try:
            future = self._pool.submit(task) if self._pool else None
        except BrokenProcessPool:  # someone has ended the worker; the race need not end with it
            future = self._pool = None
        if future:
            future.add_done_callback(lambda _: self._wake())
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
