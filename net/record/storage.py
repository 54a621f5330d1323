"""The record and the private file on disk. Both are JSON Lines, and only ever appended to in play."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock, Timeout
from msgspec.structs import replace

from net.hashing import Data, Malformed, decode, encode
from net.record.entries import RECORD_FORMAT, Founding, RecordEntry
from net.record.ledger import Ledger
from net.record.private_state import PrivateState

MAX_RECORD = 64_000_000  # bytes; a round takes about 7,000


class StorageError(Exception):
    """A record cannot be read or opened. The message is written for the player."""


class Reading(NamedTuple):
    """What could be read of a record file."""

    ledger: Ledger  # all that is whole
    damage: str | None = None  # why the reading stopped early
    torn: bool = False  # the last line was cut short, as a crash leaves it


class _Version(Data, frozen=True):
    format: int


def read_record(
    path: Path,
    check_signatures: bool = True,
    open_file: Callable[[Path], BinaryIO] = lambda path: path.open("rb"),
) -> Reading:
    try:
        with open_file(path) as file:
            data = file.read(MAX_RECORD + 1)
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_RECORD:
        raise StorageError(f"{path} is over {MAX_RECORD // 1_000_000} MB, which is too large for a record.")
    return parse_record(data, str(path), check_signatures)


def parse_record(data: bytes, name: str, check_signatures: bool = True) -> Reading:
    text = data.decode("utf-8-sig", errors="replace")
    # The first line comes first, so that a large file of another kind is refused before it is split.
    ledger = Ledger(_founding(text.lstrip().partition("\n")[0], name))
    lines = text.split("\n")
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in islice(numbered, 1, None):
        try:
            entry = decode(line, RecordEntry)
        except Malformed as error:
            if number == len(lines):
                return Reading(ledger, torn=True)
            return Reading(ledger, f"Line {number} of {name} is damaged ({error}).")
        if not ledger.fits(entry):
            return Reading(ledger, f"Line {number} of {name} does not follow from the lines before it.")
        if check_signatures and not ledger.is_proved(entry):
            # Every signature covers the first line too.
            culprit = number if ledger.entries else f"1 or {number}"
            return Reading(ledger, f"Line {culprit} of {name} has changed since the players signed it.")
        ledger.add(entry)
    return Reading(ledger)


def _founding(line: str, name: str) -> Founding:
    try:
        if decode(line, _Version).format > RECORD_FORMAT:
            raise StorageError(f"{name} was written by a later release. Update this one to open it.")
        founding: Founding = decode(line, Founding)
    except Malformed as error:
        raise StorageError(f"{name} is not a game record, or its first line is damaged ({error}).") from None
    return founding


def private_path(record: Path) -> Path:
    return record.with_name(f"{record.name}.private")


def read_private_state(record: Path) -> PrivateState | None:
    """The last whole line of the private file."""
    with suppress(OSError):
        for line in reversed(private_path(record).read_bytes().splitlines()):
            with suppress(Malformed):
                memory: PrivateState = decode(line, PrivateState)
                return memory
    return None


def free_path(path: Path) -> Path:
    """The path itself if nothing is there, or else the same with a number."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return path if not path.exists() else next(each for each in numbered if not each.exists())


def lock_path(record: Path) -> Path:
    return record.with_name(f"{record.name}.lock")


def _lock(record: Path) -> FileLock:
    return FileLock(lock_path(record), blocking=False, thread_local=False)


def is_in_use(record: Path) -> bool:
    lock = _lock(record)
    try:
        if Path(lock.lock_file).exists():
            lock.acquire()
            lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def delete_record(record: Path) -> None:
    """Deletes a record and then the files beside it, so that a failure leaves a game that can be resumed."""
    for path in (record, private_path(record), lock_path(record)):
        path.unlink(missing_ok=True)


class _Journal:
    """A file to which lines are appended.

    After a failed write it keeps the lines, and later tries again from its last whole one. So a disk that
    was full for a while loses nothing.
    """

    def __init__(self, path: Path, mode: int) -> None:
        self._path, self._mode = path, mode
        self._backlog = b""
        try:
            self._size = path.read_bytes().rfind(b"\n") + 1
        except OSError:
            self._size = 0

    @property
    def is_behind(self) -> bool:
        return bool(self._backlog)

    def restart(self) -> None:
        self._size = 0

    def add(self, lines: Sequence[object]) -> None:
        self._backlog += b"".join(encode(line) + b"\n" for line in lines)

    def write(self, sync: bool = True) -> None:
        if not self._backlog:
            return
        if not self._size:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, self._mode)) as file:
            if file.tell() != self._size:
                file.truncate(self._size)
            file.write(self._backlog)
            file.flush()
            if sync:
                _sync(file.fileno())
        self._size, self._backlog = self._size + len(self._backlog), b""


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can do more
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


class Archive:
    """One peer's files for one race. If they cannot be written, `trouble` says why, and play can go on."""

    def __init__(self, path: Path, reading: Reading, private: PrivateState | None = None) -> None:
        """`path` is a new file, or the one that `reading` came from. A new one gets `private` beside it."""
        self.path = path
        self.trouble: str | None = None
        self._memory: PrivateState | None = None  # as last stored
        # Two processes with one key would seal two answers.
        self._lock = _lock(path)
        try:
            self._lock.acquire()
        except Timeout:
            raise StorageError(f"{path} is open in another window.") from None
        except OSError:
            pass  # the first write will fail too, and say why
        self._record, self._private = _Journal(path, 0o666), _Journal(private_path(path), 0o600)
        whole = b""
        try:
            whole = path.read_bytes() if path.exists() else b""
            if reading.damage:
                shutil.copyfile(path, free_path(path.with_name(f"{path.name}.damaged")))
        except OSError as error:
            self.close()
            raise StorageError(f"Cannot keep a copy of {path}: {error.strerror}.") from None
        if private and not whole:
            # The key goes first, or a crash could leave a record whose seat nobody can take.
            self._private.add([private])
            with suppress(OSError):  # `store` tries again, and says why it cannot
                self._private.write()
        if reading.damage or not (whole.endswith(b"\n") or (whole and reading.torn)):
            self._record.restart()
            self._record.add([reading.ledger.founding, *reading.ledger.entries])
        self.store([], None)

    def store(self, entries: Sequence[RecordEntry], memory: PrivateState | None) -> None:
        """A change to the drafts alone does not wait for the disk, since it comes with every card."""
        before, self._memory = self._memory, memory or self._memory
        is_only_drafts = memory and before and replace(before, drafts=memory.drafts) == memory
        sync = self._private.is_behind or not is_only_drafts
        self._record.add(entries)
        self._private.add([memory] if memory else [])
        try:
            self._record.write()
            self._private.write(sync)
            self.trouble = None
        except OSError as error:
            self.trouble = error.strerror

    def close(self, finished: bool = False) -> None:
        """A finished game needs no private file, so that is deleted."""
        self._lock.release()
        with suppress(OSError):
            if finished and not self._record.is_behind:
                private_path(self.path).unlink()
                Path(self._lock.lock_file).unlink()
