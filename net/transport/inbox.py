"""How other threads hand work to the one thread that owns a game."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from time import monotonic

Job = Callable[[], object]  # it returns False if it has brought no news


class Inbox:
    """A queue of jobs. Any thread may add to it, and its owner runs them in order."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()

    def put(self, job: Job) -> None:
        self._jobs.put(job)

    def run_jobs(self, timeout: float) -> bool:
        """Runs jobs as they come, until one brings news or time is up. Returns whether there was news."""
        deadline = monotonic() + timeout
        while True:
            try:
                first = self._jobs.get(timeout=max(0.0, deadline - monotonic()))
            except Empty:
                return False
            results = [first()]
            # Later jobs wait for the next batch, so that a flood cannot keep the owner here.
            results += [self._jobs.get()() for _ in range(self._jobs.qsize())]
            has_news = any(result is not False for result in results)
            if has_news or monotonic() >= deadline:
                return has_news
