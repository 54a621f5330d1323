"""The tickets that people have used at this computer, so that they are known when they join a table again."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from net.hashing import Malformed, decode, digest, encode
from roborally.files import write_whole
from roborally.folders import data_folder
from roborally.table.attendance import LocalPerson

MOST_KEPT = 50
SECRET_KEY_BYTES = 32


class LobbyPlace(Struct, frozen=True):
    """A computer's key and its own screen's people, while it waits in a lobby.

    A race may start with seats for that key while the computer is down. Once the computer has begun the
    race, only the private file may hold the key: whoever used it without that file could seal twice.
    """

    secret_key: bytes
    people: list[LocalPerson]
    follows: str | None = None  # the race before, in which the key has been used


class TicketFile:
    """Keeps the ticket of the first person at one window, for one table.

    The file is locked while it is in use, so two windows on one computer are two people. A disk that
    fails costs only the ticket.
    """

    def __init__(self, table: str) -> None:
        self._folder, self._prefix = data_folder() / "tickets", digest(table)[:16]
        self._lock: FileLock | None = None
        self._place_path: Path | None = None
        self._place_as_kept = b""

    def recall(self, name: str) -> LocalPerson | None:
        """Whoever was at that table from this computer. If several were, the name chooses."""
        stored = {}
        for path in self._folder.glob(f"{self._prefix}-*.json"):
            with suppress(OSError, Malformed):
                stored[path] = decode(path.read_bytes(), LocalPerson)
        in_turn = sorted(stored, key=lambda path: stored[path].name != name)
        return next((stored[path] for path in in_turn if self._take(path)), None)

    def keep(self, person: LocalPerson) -> None:
        path = self._folder / f"{self._prefix}-{person.key[:16]}.json"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._lock or self._take(path):
                write_whole(path, encode(person), is_private=True)
            for old in sorted(self._folder.glob("*.json"), key=lambda each: each.stat().st_mtime)[
                :-MOST_KEPT
            ]:
                old.unlink()
                old.with_suffix(".lock").unlink(missing_ok=True)
                old.with_suffix(".place").unlink(missing_ok=True)

    def recall_place(self, race: str) -> LobbyPlace | None:
        """That of the person who has been recalled, if it may be used in that race."""
        if not self._place_path:
            return None
        with suppress(OSError, Malformed):
            place: LobbyPlace = decode(self._place_path.read_bytes(), LobbyPlace)
            if place.people and place.follows != race and len(place.secret_key) == SECRET_KEY_BYTES:
                return place
        return None

    def keep_place(self, place: LobbyPlace) -> None:
        if self._place_path and (stored := encode(place)) != self._place_as_kept:
            self._place_as_kept = stored
            with suppress(OSError):
                write_whole(self._place_path, stored, is_private=True)

    def forget_place(self) -> None:
        self._place_as_kept = b""
        if self._place_path:
            with suppress(OSError):
                self._place_path.unlink()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _take(self, path: Path) -> bool:
        lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        with suppress(OSError):  # a timeout is one
            lock.acquire()
            self._lock, self._place_path = lock, path.with_suffix(".place")
        return self._lock is lock
