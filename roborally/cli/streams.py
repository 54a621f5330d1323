"""Keeps the state of the standard streams from causing a traceback."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO


class OutputFailed(Exception):
    """Standard output cannot be written, so the command has no reason to go on."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"The output cannot be written: {error.strerror}.")
        # As when `head` has had enough. Windows reports a closed pipe as EINVAL.
        self.reader_has_left = error.errno in (errno.EPIPE, errno.EINVAL)


class _GuardedStream:
    """A standard stream that discards all that is written after its first failure."""

    def __init__(self, stream: TextIO, is_essential: bool) -> None:
        """An essential stream raises `OutputFailed` at that failure."""
        self._stream, self._is_essential = stream, is_essential

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes the stream again as it exits, and that must not fail too.
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._is_essential:
                raise OutputFailed(error) from None


@contextmanager
def guarded() -> Iterator[None]:
    """Within it both streams exist and take any character, and a failure of standard error is ignored."""
    with ExitStack() as stack:
        # A stream is None if it was closed at the start, or if the program has no console.
        out, err = (
            stream or stack.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
            for stream in (sys.stdout, sys.stderr)
        )
        if isinstance(out, io.TextIOWrapper):
            out.reconfigure(errors="replace")  # a name that the terminal cannot show is no error
        stack.enter_context(redirect_stdout(_GuardedStream(out, is_essential=True)))
        stack.enter_context(redirect_stderr(_GuardedStream(err, is_essential=False)))
        yield
