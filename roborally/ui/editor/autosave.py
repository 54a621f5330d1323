"""A copy of the editor's unsaved work, which outlives a crash."""

import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from roborally import Refusal
from roborally.files import write_whole
from roborally.folders import data_folder
from roborally.ui.editor.document import UnsavedWork

INTERVAL_MS = 1000  # at least, between two copies


def autosave_folder() -> Path:
    return data_folder() / "autosave"


class AutosaveFile:
    """The file of one editor's unsaved work. While it is locked, no other window offers to restore it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)

    def claim(self) -> UnsavedWork | None:
        """Locks and reads it. None if its editor is still open, or if it cannot be read."""
        try:
            self._lock.acquire()
            return msgspec.json.decode(self._path.read_bytes(), type=UnsavedWork)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError, Refusal):
            self.release()
            return None

    def write(self, work: UnsavedWork) -> None:
        """The earlier copy stays until this one is whole."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        write_whole(self._path, msgspec.json.encode(work), is_durable=True)

    def release(self) -> None:
        self._lock.release(force=True)

    def delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.release()
        unfinished = self._path.parent.glob(f"{self._path.stem}.*.new")  # left by a crash in mid-write
        for path in (*unfinished, self._path.with_suffix(".lock")):
            with suppress(OSError):
                path.unlink()


def left_behind() -> tuple[AutosaveFile, UnsavedWork] | None:
    """The work of an editor that never closed, or could not save it. The file is claimed for the caller."""
    for path in sorted(autosave_folder().glob("*.json")):
        file = AutosaveFile(path)
        if work := file.claim():
            return file, work
    return None


class Autosave:
    """Keeps one editor's file up to date. It writes on a thread, so that drawing never waits for the disk."""

    def __init__(self) -> None:
        self._file = AutosaveFile(autosave_folder() / f"{secrets.token_hex(8)}.json")
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._stored: UnsavedWork | None = None
        self._since_ms = INTERVAL_MS

    def update(self, work: UnsavedWork | None, elapsed_ms: int) -> None:
        self._since_ms += elapsed_ms
        if self._since_ms >= INTERVAL_MS or not work:
            self.store(work)

    def store(self, work: UnsavedWork | None) -> None:
        """With None, nothing is unsaved, and the file is deleted."""
        if work != self._stored:
            self._stored, self._since_ms = work, 0
            self._writer.submit(_write, self._file, work)

    def adopt(self, file: AutosaveFile, work: UnsavedWork) -> None:
        """Goes on in a file that was left behind, and that holds this work."""
        self.store(None)
        self._file, self._stored = file, work

    def close(self, work: UnsavedWork | None) -> None:
        """Work that is still unsaved is left for the next editor."""
        self.store(work)
        self._writer.shutdown()
        self._file.release()


def _write(file: AutosaveFile, work: UnsavedWork | None) -> None:
    try:
        if work:
            file.write(work)
        else:
            file.delete()
    except OSError as error:  # a full disk is no reason to stop drawing, and Save will report it
        logging.getLogger(__name__).warning("No copy of the editor's work could be kept: %s", error)
