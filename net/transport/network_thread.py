"""The thread on which all sockets are served."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class NetworkThread:
    """An asyncio event loop on a thread of its own.

    Nothing else in the program waits for the network, and the links stay alive when the rest is held up.
    """

    def __init__(self) -> None:
        # Windows has another kind of loop by default. This kind behaves alike on every system.
        self._runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        self._loop = self._runner.get_loop()
        self._tasks: set[asyncio.Task[Any]] = set()  # the loop itself holds them only weakly
        self._thread = Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Has the loop call a function soon. Once the loop has closed, this does nothing."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function, *arguments)

    def wait_for(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Runs a coroutine on the loop, and returns its result. Call it from another thread."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def spawn(self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Starts a task. Call it from the loop's own thread."""
        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self.call(self._loop.stop)
        self._thread.join()
        self._runner.close()  # which ends every task
