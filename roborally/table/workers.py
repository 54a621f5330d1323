"""Worker processes, started in the same way on every system."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.pool import Pool
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

SPAWN = multiprocessing.get_context("spawn")
MOST_WORKERS = 61  # all that a pool may have on Windows


def pool_of(workers: int) -> Pool:
    return SPAWN.Pool(workers, tie_to_parent)


def on_all_cores(task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results come in the order of the items."""
    with pool_of(min(len(items), os.cpu_count() or 1, MOST_WORKERS)) as pool:
        yield from pool.imap(task, items)


def tie_to_parent() -> None:
    """Ends this worker when its parent ends, even if that is killed. Ctrl+C is left to the parent."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
