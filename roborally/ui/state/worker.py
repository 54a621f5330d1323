"""Long work on courses. It has a process of its own, because a thread would slow the drawing."""

from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from typing import TypeVar

from roborally import words
from roborally.table.workers import pool_of

Result = TypeVar("Result")


class Worker:
    """A process that runs one task at a time, in the player's language. It starts with the first task."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    def start(self, task: Callable[[], Result]) -> AsyncResult[Result]:
        self._pool = self._pool or pool_of(1)
        return self._pool.apply_async(_run, (words.language(), task))

    def stop(self) -> None:
        """Ends the process. A task that was still running never gives a result."""
        if self._pool:
            self._pool.terminate()
            self._pool = None


def _run(language: str, task: Callable[[], Result]) -> Result:
    words.speak(language)
    return task()
