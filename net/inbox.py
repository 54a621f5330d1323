"""Jobs from any thread, done one at a time between the turns of whoever serves them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from net.background import Background


class Inbox:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._wake: Callable[[], None] = lambda: None

    def put(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)
        self._wake()

    def serve(self, turns: Iterator[float], network: Background | None) -> None:
        """Each turn yields how long it can wait for a job. Returns, or raises, when the turns end.

        A network is run on this thread meanwhile, so that a frame is answered with no hand-over.
        """
        if network:
            network.take_over(self._serve_between_reads(turns, network))
        else:
            for patience in turns:
                self._do_jobs(patience)

    async def _serve_between_reads(self, turns: Iterator[float], network: Background) -> None:
        loop, due = asyncio.get_running_loop(), asyncio.Event()
        self._wake = partial(network.call, due.set)
        for patience in turns:
            timer = loop.call_later(patience if self._jobs.empty() else 0, due.set)
            await due.wait()
            timer.cancel()
            due.clear()
            self._do_jobs(0)

    def _do_jobs(self, patience: float) -> None:
        with suppress(Empty):
            self._jobs.get(timeout=max(0.0, patience))()
            for _ in range(self._jobs.qsize()):
                self._jobs.get()()
