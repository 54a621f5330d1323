"""Long work on courses. It has a process of its own, as a thread would take turns with the drawing."""

from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from typing import TypeVar

from roborally import words
from roborally.table.workers import pool_of

Result = TypeVar("Result")


class Worker:
    """One task at a time, in the player's language. The process starts with the first."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    def start(self, task: Callable[[], Result]) -> AsyncResult[Result]:
        self._pool = self._pool or pool_of(1)
        return self._pool.apply_async(_run, (words.language(), task))

    def stop(self) -> None:
        """What has not finished never will."""
        if self._pool:
            self._pool.terminate()
            self._pool = None


def _run(language: str, task: Callable[[], Result]) -> Result:
    words.speak(language)
    return task()
