"""Opens the files that a user names."""

import errno
import os
import select
import sys
from io import BufferedReader
from pathlib import Path

WRITER_WAIT = 1.0  # seconds for a program to open the other end of a named pipe


def open_input(path: Path) -> BufferedReader:
    """Like `path.open("rb")`, but it does not wait for ever on a named pipe that nothing writes to."""
    if sys.platform == "win32" or not path.is_fifo():
        return path.open("rb")
    pipe = open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK))  # noqa: SIM115
    has_had_writer = select.select([pipe], [], [], WRITER_WAIT)[0]
    os.set_blocking(pipe.fileno(), True)
    if not has_had_writer and not pipe.peek(1):  # this waits for a writer that is only slow
        pipe.close()
        raise OSError(errno.ENXIO, "It is a pipe that nothing writes to")
    return pipe
