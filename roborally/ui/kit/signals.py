"""Closes the window in good order when the system or the terminal asks the program to end."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
else:
    ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)  # the last comes when the terminal is closed


@contextmanager
def quitting_on_signals(ask_to_quit: Callable[[], None]) -> Iterator[None]:
    """No signal interrupts the block, which may be saving work. Ctrl+C is raised once the block has ended."""
    received = set()

    def handle(number: int, _frame: object) -> None:
        received.add(number)
        ask_to_quit()

    # One that is ignored, as under nohup, stays so.
    heeded = [number for number in ENDING if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, handle) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler or signal.SIG_DFL)
    if signal.SIGINT in received:
        raise KeyboardInterrupt
