"""The command line. Each command imports what it needs only when it runs, so that all start quickly."""

import os
import signal
import sys
from collections.abc import Sequence

INTERRUPTED = 130  # the exit code after Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code. With no `arguments` it is the program, and owns Ctrl+C."""
    try:
        if arguments is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _exit_at_once)
        from roborally.cli import program

        return program.run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _exit_at_once(*_: object) -> None:
    """A `KeyboardInterrupt` would be printed, or turned into another error, by an import or a finalizer.

    Whatever has work to save, such as a table or the window, sets a handler of its own.
    """
    try:
        sys.stdout.flush()
    finally:
        os._exit(INTERRUPTED)
