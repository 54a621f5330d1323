"""Long work on courses. It has a process of its own, because a thread would slow the drawing."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from roborally import words
from roborally.table.workers import WorkerPool

Result = TypeVar("Result")


class Worker:
    """A process that runs one task at a time, in the player's language. It starts with the first task."""

    def __init__(self) -> None:
        self._pool: WorkerPool | None = None

    def start(self, task: Callable[[], Result]) -> Future[Result]:
        self._pool = self._pool or WorkerPool(1)
        return self._pool.submit(partial(_run, words.language(), task))

    def stop(self) -> None:
        """Ends the process. A task that was still running fails."""
        if self._pool:
            self._pool.close()
            self._pool = None


def _run(language: str, task: Callable[[], Result]) -> Result:
    words.speak(language)
    return task()
