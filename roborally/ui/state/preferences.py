"""What the window remembers from one evening to the next."""

import contextlib
import logging
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from roborally.engine.settings import Settings
from roborally.files import write_whole
from roborally.folders import config_folder
from roborally.presenter.puzzles.progress import PuzzleProgress
from roborally.presenter.solo.progress import Progress
from roborally.table.players import MAX_NAME, Model, clean_text

Pixels = Annotated[int, Meta(ge=1)]  # the window is never opened larger than the desktop


class TableSetup(Struct, frozen=True):
    """A local table, as it was last set up in the lobby."""

    course_text: str  # the course itself, since it may have been generated and never saved
    settings: Settings
    bots: tuple[str, ...]  # a level for each
    other_people: tuple[str, ...]  # who share the screen with the first


class StoredPreferences(Struct, frozen=True):
    """The contents of `preferences.json`. The names of the fields are its keys."""

    version: int = 1
    name: str = ""  # empty until the player has said it
    model: Model | None = None
    speed: Annotated[float, Meta(ge=0.5, le=4)] = 1.0
    window: tuple[Pixels, Pixels] = (1280, 720)
    firewall_explained: bool = False
    finished_a_race: bool = False
    language: str | None = None  # None follows the system
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.8
    muted: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    lessons_done: tuple[str, ...] = ()
    fewest_rounds: dict[str, Annotated[int, Meta(ge=1, le=99_999)]] = {}
    last_table: TableSetup | None = None
    network_declined: bool = False  # the answer to that explanation was Not now
    saved_settings: dict[str, Settings] = {}  # by the name that each was given
    solo: Progress = Progress()  # the medals of the cups and the daily races
    puzzles: PuzzleProgress = PuzzleProgress()


def load() -> StoredPreferences:
    """A missing or damaged file gives the defaults. A damaged one is set aside, to be mended."""
    try:
        stored = msgspec.json.decode(_path().read_text("utf-8-sig"), type=StoredPreferences)
    except OSError:
        stored = StoredPreferences()
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        stored = StoredPreferences()
        logging.getLogger(__name__).warning("%s is damaged (%s), and is set aside.", _path(), error)
        with contextlib.suppress(OSError):
            _path().replace(_path().with_suffix(".damaged"))
    return replace(stored, name=clean_text(stored.name, MAX_NAME))


def save(stored: StoredPreferences) -> None:
    # A full or read-only disk is no reason to stop a game.
    with contextlib.suppress(OSError):
        write_whole(_path(), msgspec.json.format(msgspec.json.encode(stored)))


def _path() -> Path:
    return config_folder() / "preferences.json"
