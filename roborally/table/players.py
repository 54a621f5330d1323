"""Who sits at a table, and the text that they bring."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import count
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from net.hashing import Count, Data
from net.identity import Key
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.people import OWN_SCREEN, PersonKey
from roborally.words import _

Model = Literal["shim", "pip", "brunt", "nip", "auger", "tine", "mite", "wisp"]
MODELS: tuple[Model, ...] = get_args(Model)

NO_NAME = "Player"  # for someone who has given none
MAX_NAME = 24
MAX_TABLE_NAME = 40
MAX_CHAT = 300
MAX_TEAMS = MAX_ROBOTS // 2
MAX_MARKS = 3  # on one letter; Thai and Hindi need them


class Player(Struct, frozen=True, omit_defaults=True):
    """The name and the look of whoever drives a robot, be it a person or a bot."""

    name: str
    model: Model
    bot: str | None = None  # the level, for a seat that no person holds

    def __post_init__(self) -> None:
        # Players arrive from other computers and from files too.
        force_setattr(self, "name", clean_text(self.name, MAX_NAME) or NO_NAME)


class RosterSeat(Data, frozen=True):
    """A seat in a lobby. A person's names their computer, their key, and their screen at that computer."""

    player: Player
    peer: Key | None = None
    person: PersonKey = ""
    screen: Count = OWN_SCREEN
    ready: bool = False
    team: Annotated[int, Meta(ge=0, lt=MAX_TEAMS)] | None = None  # kept while the course has no teams
    away: bool = False  # its computer has stopped answering
    is_idle: bool = False  # its person's page has been closed or locked for a while
    claims: PersonKey | None = None  # the earlier player who this person says that they are

    @property
    def is_bot(self) -> bool:
        return self.peer is None


RosterSeats = Annotated[tuple[RosterSeat, ...], Meta(max_length=MAX_ROBOTS)]


def clean_text(text: str, limit: int) -> str:
    """One line without the control and zero-width characters that upset fonts and terminals."""
    kept, marks = "", MAX_MARKS
    for character in unicodedata.normalize("NFC", text[: 4 * limit]):
        if unicodedata.category(character) == "Mn":
            marks += 1
            kept += character if marks <= MAX_MARKS else ""
        elif character.isprintable() or character.isspace():
            marks = 0 if character.isalpha() else MAX_MARKS
            kept += character
    return " ".join(kept.split())[:limit].strip()


def table_name(openers: Sequence[Player]) -> str:
    return _("{name}’s table").format(name=openers[0].name) if openers else _("A table of bots")


def unique_name(name: str, taken: Collection[str]) -> str:
    name = clean_text(name, MAX_NAME) or NO_NAME
    numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
