"""Worker processes, started in the same way on every system.

The standard library's pools share their pipes and locks among the workers, so a worker that is killed can
leave the rest of the program waiting for ever. Here each has a pipe of its own, which closes when it dies.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from roborally import Refusal
from roborally.words import _

Item = TypeVar("Item")
Result = TypeVar("Result")

SPAWN = multiprocessing.get_context("spawn")
TASKS_AHEAD = 100  # for each worker, so that one long task does not leave the others idle


class WorkerDied(Refusal):
    """A worker process ended before it had given its result."""


class WorkerPool:
    """Runs tasks in processes. One that dies fails only the task that it had, and is then replaced."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, "worker", _keep_ctrl_c_from_children)
        self._workers = [_Worker() for _ in range(size)]
        self._idle = SimpleQueue[_Worker]()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        """Ends the processes at once, whatever they are doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()

    def _run(self, task: Callable[[], Result]) -> Result:
        worker = self._idle.get()
        try:
            return worker.run(task)
        finally:
            self._idle.put(worker)


def on_all_cores(task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results come in the order of the items."""
    size = min(len(items), os.cpu_count() or 1)
    with closing(WorkerPool(size)) as pool:
        pending = deque[Future[Result]]()
        for item in items:
            pending.append(pool.submit(partial(task, item)))
            if len(pending) > size * TASKS_AHEAD:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


class _Worker:
    """One process and the pipe to it. The process starts when a task needs it."""

    def __init__(self) -> None:
        self._process: multiprocessing.context.SpawnProcess | None = None
        self._pipe: Any = None  # its class depends on the system
        self._is_killed = False
        self._lock = Lock()  # `kill` comes from another thread, and must not miss a process that is starting

    def run(self, task: Callable[[], Result]) -> Result:
        result: Result
        try:
            self._start()
            self._pipe.send(task)
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            self._end_process()
            raise WorkerDied(_("A worker process was ended before it had finished. Try again.")) from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        """It runs no task after this."""
        self._is_killed = True
        self._end_process()

    def _start(self) -> None:
        with self._lock:
            if self._is_killed:
                raise EOFError
            if not (self._process and self._process.is_alive()):
                self._pipe, far_end = SPAWN.Pipe()
                with far_end:  # or the pipe would stay open after the process has died
                    process = SPAWN.Process(target=_serve, args=(far_end,), daemon=True)
                    process.start()
                self._process = process

    def _end_process(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process = None


def _keep_ctrl_c_from_children() -> None:
    """A process inherits this thread's blocked signals, so Ctrl+C cannot interrupt even its imports."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # its first start would unblock the signal again
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _serve(pipe: Connection) -> None:
    """What a worker process does. Ctrl+C is left to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(task: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback cannot itself be sent
        return None, error


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
