"""How other threads hand work to the one thread that owns a game."""

from collections.abc import Callable
from queue import Empty, SimpleQueue

Job = Callable[[], object]


class Inbox:
    """A queue of jobs. Any thread may add to it, and its owner runs them in order."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()

    def put(self, job: Job) -> None:
        self._jobs.put(job)

    def run_jobs(self, timeout: float) -> bool:
        """Waits up to `timeout` seconds for a job, then runs it and those that are queued behind it.

        Returns whether there was any.
        """
        try:
            first = self._jobs.get(timeout=max(0.0, timeout))
        except Empty:
            return False
        first()
        # Jobs that arrive from now on wait for the next call, so that a flood cannot keep the owner here.
        for _ in range(self._jobs.qsize()):
            self._jobs.get()()
        return True
