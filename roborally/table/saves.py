"""Records on disk: naming a new one, and finding those that are unfinished."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from net.identity import Identity, Key
from net.storage import Reading, StorageError, free_path, is_in_use, private_path, read_memory, read_record
from roborally import Refusal
from roborally.table.folders import records_folder
from roborally.table.lockstep_game import setup_of
from roborally.table.players import MAX_TABLE_NAME, clean_text
from roborally.table.views import SavedGame

MOST_LISTED = 20


def new_record_path(key: Key) -> Path:
    """Nobody's text goes into a file name."""
    return free_path(records_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{key[:6]}.jsonl")


def claim(path: Path) -> Path | None:
    """Makes sure that a record can be written here. Returns where a file that was in the way has gone."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file, so the record cannot be written there.")
        if is_in_use(path):
            raise Refusal(f"{path} is the record of a game that is running.")
        moved = free_path(path) if path.exists() and path.stat().st_size else None
        if moved:
            path.rename(moved)
            with suppress(FileNotFoundError):
                private_path(path).rename(private_path(moved))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        path.unlink()
    except OSError as error:
        raise Refusal(f"The record cannot be written to {path}: {error.strerror}.") from None
    return moved


def open_record(path: Path) -> Reading:
    try:
        return read_record(path)
    except StorageError as error:
        raise Refusal(str(error)) from None


def unfinished_games() -> list[SavedGame]:
    """Newest first. Only an unfinished game has a private file."""
    found = []
    for private in records_folder().glob("*.private"):
        with suppress(OSError):
            found.append((private.with_suffix("").stat().st_mtime, private.with_suffix("")))
    games = (_describe(path, saved_at) for saved_at, path in sorted(found, reverse=True)[:MOST_LISTED])
    return [game for game in games if game]


def _describe(path: Path, saved_at: float) -> SavedGame | None:
    try:
        ledger = read_record(path, check_signatures=False).ledger
        setup = setup_of(ledger.founding)
    except (StorageError, Refusal):
        return None
    memory = read_memory(path)
    if ledger.over or not memory or is_in_use(path):
        return None
    key = Identity(memory.secret_key).key
    if all(tenure.holder != key for tenure in ledger.charter.seats) and key not in ledger.founding.founders:
        return None  # it was only watched
    rounds = sum(step.snapshot is not None for step in ledger.steps)
    name = clean_text(setup.table_name, MAX_TABLE_NAME)
    held = zip(setup.players, ledger.charter.seats, strict=True)
    own = tuple(tenure.name or player.name for player, tenure in held if tenure.holder == key)
    return SavedGame(
        path,
        ledger.founding.race,
        name,
        setup.course.name,
        setup.players,
        rounds,
        saved_at,
        setup.on_network,
        own,
    )
