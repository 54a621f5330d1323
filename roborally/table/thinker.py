"""Where bots think: in a worker process, so that a window stays smooth, or else on the spot."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from threading import Thread

from roborally import bots
from roborally.engine.questions import Choice, Question
from roborally.engine.view import View


class Thinker:
    def __init__(self, apart: bool, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._pool = (
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), tie_to_parent) if apart else None
        )

    def think(self, view: View, question: Question, level: str) -> Callable[[], Choice | None]:
        """Returns a function that gives the choice once there is one."""
        # A record may name a level that this release lacks.
        task = (view, question, level if level in bots.LEVELS else "normal")
        future, on_the_spot = self._submit(*task), cache(partial(bots.choose, *task))

        def result() -> Choice | None:
            if future and not future.done():
                return None
            return future.result() if future and not future.exception() else on_the_spot()

        return result

    def _submit(self, view: View, question: Question, level: str) -> Future[Choice] | None:
        try:
            future = self._pool.submit(bots.choose, view, question, level) if self._pool else None
        except BrokenProcessPool:  # someone has ended the worker; the race need not end with it
            future = self._pool = None
        if future:
            future.add_done_callback(lambda _: self._wake())
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def tie_to_parent() -> None:
    """Or the worker would outlive a killed window."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
