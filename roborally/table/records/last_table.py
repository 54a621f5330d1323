"""The network table that this computer last kept between races, so that it can be reopened with its score."""

from contextlib import suppress
from pathlib import Path

from net.hashing import Data, Malformed, decode, encode
from roborally.files import write_whole
from roborally.folders import data_folder
from roborally.table.attendance import LocalPerson
from roborally.table.lobby.roster import Roster


class LastTable(Data, frozen=True):
    """A lobby after a race. Friends are known again by the tickets that they keep for the table's id."""

    table: str
    record: str  # the path of its latest race
    roster: Roster
    people: list[LocalPerson]  # at this computer's own screen, with their tickets


def load() -> LastTable | None:
    with suppress(OSError, Malformed):
        last: LastTable = decode(_path().read_bytes(), LastTable)
        return last
    return None


def save(last: LastTable) -> None:
    """A disk that fails costs only the chance to reopen the table."""
    with suppress(OSError):
        write_whole(_path(), encode(last), is_private=True)


def forget(table: str) -> None:
    """Once that table races again, the new record holds its score."""
    if (last := load()) and last.table == table:
        with suppress(OSError):
            _path().unlink()


def _path() -> Path:
    return data_folder() / "last-table.json"
