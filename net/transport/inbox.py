"""Jobs from any thread, done one at a time between the turns of whoever serves them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic

from net.transport.network_thread import NetworkThread


class Inbox:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._wake: Callable[[], None] = lambda: None

    def put(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)
        self._wake()

    def serve(self, turns: Iterator[float], network: NetworkThread | None) -> None:
        """Each turn yields until when it can wait for a job. Returns, or raises, when the turns end.

        A network is run on this thread meanwhile, so that a frame is answered with no hand-over.
        """
        if network:
            network.take_over(self._serve_between_reads(turns, network))
        else:
            for deadline in turns:
                with suppress(Empty):
                    self._jobs.get(timeout=max(0.0, deadline - monotonic()))()
                self._do_jobs()

    async def _serve_between_reads(self, turns: Iterator[float], network: NetworkThread) -> None:
        def deadlines() -> Iterator[float]:
            for deadline in turns:
                yield deadline if self._jobs.empty() else 0.0
                self._do_jobs()

        alarm = _Alarm(deadlines())
        self._wake = partial(network.call, alarm.ring_soon)
        alarm.ring_soon()
        await alarm.ended

    def _do_jobs(self) -> None:
        for _ in range(self._jobs.qsize()):
            self._jobs.get()()


class _Alarm:
    """Resumes a generator at the times that it yields, or sooner. A task that waited would cost more."""

    def __init__(self, deadlines: Iterator[float]) -> None:
        self._loop, self._deadlines = asyncio.get_running_loop(), deadlines
        self._timer: asyncio.TimerHandle | None = None
        self._is_due = False
        self.ended: asyncio.Future[None] = self._loop.create_future()

    def ring_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon(self._go_off)

    def _time_is_up(self) -> None:
        self._timer = None
        self.ring_soon()

    def _go_off(self) -> None:
        if self.ended.done():
            return
        self._is_due = False
        try:
            deadline = next(self._deadlines, None)
        except Exception as error:
            return self.ended.set_exception(error)
        if deadline is None:
            self.ended.set_result(None)
        elif not self._timer or self._timer.when() != deadline:
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(deadline, self._time_is_up)
