"""What a table is opened or joined with."""

from pathlib import Path

from msgspec import Struct

from net.peer import GRACE
from roborally.courses.course import Course
from roborally.engine.settings import Settings, Timer
from roborally.table.challenge import Challenge
from roborally.table.players import Model


def usual_settings(on_network: bool, course_timer: Timer | None = None) -> Settings:
    """A local game has no timers. A network game has them, and no suggestions unless all want them."""
    if on_network:
        return Settings(options=True, timer=course_timer or Timer("last"), suggestions=False)
    return Settings(options=True, timer=course_timer, prompt_seconds=None)


class Plan(Struct, frozen=True):
    """How a new table starts out."""

    course: Course
    settings: Settings = Settings()
    bots: tuple[str, ...] = ()  # a level for each
    start_at: int | None = None  # start unasked once this many computers are seated
    seed: int | None = None
    guests: int = 0  # that start also waits for so many people at further screens
    is_private: bool = False  # only those who are let in may come
    challenge: Challenge | None = None  # for the first race at a local table


class Preferences(Struct, frozen=True):
    """What this computer brings to a table."""

    names: tuple[str, ...] = ()  # the people at this screen; with none, it only watches
    model: Model | None = None  # the first person's favourite
    interface: str | None = None
    port: int | None = None
    grace: float = GRACE
    record: Path | None = None
    headless: bool = False  # a bot answers for the people here, and no window needs to stay smooth
    pace: float = 0.0  # seconds that this computer's bots wait in each round
    roll_call: bool = False  # a resumed race waits for `Table.play_on`, or until everyone is back
    serves_guests: bool = True  # whether the window or the command serves the page at a network table
