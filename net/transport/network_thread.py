"""An event loop on a thread of its own, so that nothing else in the program waits for the network."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread, current_thread
from typing import Any, TypeVar

T = TypeVar("T")


class NetworkThread:
    def __init__(self) -> None:
        # Windows' own kind of loop has reads under way that belong to the thread that began them.
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._loop = self._runner.get_loop()
        self._tasks: set[asyncio.Task[Any]] = set()  # the loop itself holds them only weakly
        self._start()

    def _start(self) -> None:
        self._thread = Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def _stop(self) -> None:
        self.call(self._loop.stop)
        self._thread.join()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """At once on the loop's own thread, soon from any other, and never once the loop has closed."""
        if current_thread() is self._thread:
            function(*arguments)
        else:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(function, *arguments)

    def wait_for(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """From another thread."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def take_over(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Makes the caller's thread the loop's own, until the coroutine ends."""
        self._stop()
        self._thread = current_thread()
        try:
            self._loop.run_until_complete(coroutine)
        finally:
            self._start()

    def spawn(self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """From the loop's own thread."""
        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self._stop()
        self._runner.close()  # which ends every task
