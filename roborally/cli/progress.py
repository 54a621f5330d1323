"""The progress bar of the commands that play many games."""

from threading import RLock

from tqdm import tqdm

# Its own lock is a system semaphore, which macOS reports as leaked after Ctrl+C.
tqdm.set_lock(RLock())

__all__ = ["tqdm"]
