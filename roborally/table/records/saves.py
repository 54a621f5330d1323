"""Records on disk: naming a new one, and finding those that are unfinished."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

import msgspec
from msgspec.structs import replace

from net.identity import Identity, Key
from net.record.ledger import Ledger
from net.record.storage import (
    Reading,
    StorageError,
    delete_record,
    free_path,
    is_in_use,
    lock_path,
    private_path,
    read_private_state,
    read_record,
)
from roborally import Refusal
from roborally.engine.state import Robot, State
from roborally.files import open_input
from roborally.folders import records_folder
from roborally.table.attendance import names_nobody
from roborally.table.players import MAX_NAME, MAX_TABLE_NAME, clean_text
from roborally.table.race.game_adapter import setup_of
from roborally.table.records import last_table
from roborally.table.views import SavedGame
from roborally.words import _

MOST_LISTED = 50


def path_for(key: Key, wanted: Path | None, is_first: bool) -> Path:
    """Where a new record goes. Nothing is written over.

    A rematch goes beside the wanted file, and an older file of that name is renamed.
    """
    if not wanted:  # nobody's text goes into a file name
        return free_path(records_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{key[:6]}.jsonl")
    with suppress(OSError):
        if is_first and not is_in_use(wanted) and wanted.stat().st_size:
            moved = wanted.rename(free_path(wanted))
            logging.getLogger(__name__).warning("%s was in the way, and is now %s.", wanted, moved)
            private_path(wanted).rename(private_path(moved))
        elif is_first and not wanted.stat().st_size:
            return wanted
    return free_path(wanted)


def check_not_running(path: Path) -> None:
    if is_in_use(path):
        raise Refusal(f"{path} is the record of a game that is running.")


def check_writable(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file, so the record cannot be written there.")
        if other := _foreign_companion(path):
            raise Refusal(f"A record at {path} would write over {other}. Choose another name.")
        check_not_running(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise Refusal(f"The record cannot be written to {path}: {error.strerror}.") from None


def _foreign_companion(record: Path) -> Path | None:
    """A file of another kind that has the name of the record's lock or private file."""
    lock, private = lock_path(record), private_path(record)
    if not _is_missing_or_empty(lock):
        return lock
    is_ours = _is_missing_or_empty(private) or (private.is_file() and read_private_state(record))
    return None if is_ours else private


def _is_missing_or_empty(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def open_record(path: Path, check_signatures: bool = True) -> Reading:
    """Refuses a record whose set-up or course cannot be read, as well as a file that is no record."""
    try:
        reading = read_record(path, check_signatures, open_input)
    except StorageError as error:
        raise Refusal(str(error)) from None
    try:
        setup_of(reading.ledger.founding)
    except Refusal as refusal:
        raise Refusal(f"The first line of {path} cannot be used. {refusal}") from None
    return reading


def delete_game(path: Path) -> None:
    if is_in_use(path):
        raise Refusal(_("That game is running in another window."))
    try:
        delete_record(path)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None


def unfinished_games(also: Path | None = None) -> list[SavedGame]:
    """Those that this computer can take up again, newest first. Only they have a private file."""
    records = [private.with_suffix("") for private in records_folder().glob("*.private")]
    games = _newest([*records, also] if also else records)
    return [each for each in games if not each.finished and each.own_names and not is_in_use(each.record)]


def games_to_continue() -> list[SavedGame]:
    """The unfinished games, and the last race of a table that can be reopened. Newest first."""
    games = unfinished_games()
    if last := last_table.load():
        games += [
            replace(each, between_races=True, is_unattended=not last.people, table=last.table)
            for each in _newest([Path(last.record)])
        ]
    return sorted(games, key=lambda each: each.saved_at, reverse=True)


def all_games() -> list[SavedGame]:
    """Newest first."""
    return _newest(records_folder().glob("*.jsonl"))


def _newest(paths: Iterable[Path]) -> list[SavedGame]:
    times = {}
    for path in paths:
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    games = []
    for path in sorted(times, key=times.__getitem__, reverse=True)[:MOST_LISTED]:
        with suppress(StorageError, Refusal):
            games.append(_describe(path, times[path]))
    return games


def is_unattended(record: Path) -> bool:
    return any(each.is_unattended for each in _newest([record]))


def _describe(path: Path, saved_at: float) -> SavedGame:
    ledger, memory = read_record(path, check_signatures=False).ledger, read_private_state(path)
    setup, key = setup_of(ledger.founding), Identity(memory.secret_key).key if memory else ""
    held = list(zip(setup.players, ledger.charter.seats, strict=True))
    winners = _winners(ledger)
    teams, seats = {robot.team for robot in winners}, {robot.seat for robot in winners}
    names = (clean_text(tenure.name or player.name, MAX_NAME) for player, tenure in held)
    return SavedGame(
        path,
        ledger.founding.race,
        clean_text(setup.table_name, MAX_TABLE_NAME),
        setup.course.name,
        setup.players,
        round=sum(step.snapshot is not None and not step.last for step in ledger.steps),
        saved_at=saved_at,
        on_network=setup.on_network,
        own_names=tuple(tenure.name or player.name for player, tenure in held if tenure.holder == key),
        finished=ledger.over,
        is_unattended=setup.on_network and memory is not None and names_nobody(memory.note),
        winners=tuple(name for seat, name in enumerate(names) if seat in seats),
        winning_team=teams.pop() if len(winners) > len(teams) == 1 else None,
        challenge=setup.challenge,
    )


def _winners(ledger: Ledger) -> list[Robot]:
    """From the state that the last step stores, so that no race need be played through to be listed."""
    with suppress(msgspec.ValidationError):
        if ledger.over and (state := msgspec.convert(ledger.steps[-1].snapshot, State)).result:
            return [robot for robot in state.robots if robot.seat in state.result.winners]
    return []
