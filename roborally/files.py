"""Opens the files that a user names, and writes the game's own."""

import errno
import os
import select
import sys
from contextlib import suppress
from io import BufferedReader, BufferedWriter
from pathlib import Path
from uuid import uuid4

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


def write_whole(path: Path, data: bytes, *, is_private: bool = False, is_durable: bool = False) -> None:
    """Replaces a file in one step, so that a crash leaves either the old one or the new one.

    A private file is for its owner's eyes only. A durable one outlasts a power cut, and is slow to write.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{uuid4().hex[:8]}.new")  # another window may be writing it too
    try:
        unfinished.touch(0o600 if is_private else 0o666)
        with unfinished.open("wb") as file:
            file.write(data)
            if is_durable:
                _sync(file)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _sync(file: BufferedWriter) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
