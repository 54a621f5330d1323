"""Who sits at a table, and the text that they bring."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import count
from typing import Annotated, Literal, Self, get_args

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


class TableName(Struct, frozen=True):
    """What a table is called, in no language yet."""

    named_after: str | None
    has_players: bool = True

    @classmethod
    def of(cls, players: Sequence[Player], peers: Sequence[Key | None], opener: Key) -> Self:
        """After the opener's first person, or else the first of all. A bot has no peer."""
        people = [(peer, player.name) for peer, player in zip(peers, players, strict=True) if peer]
        people.sort(key=lambda person: person[0] != opener)
        return cls(people[0][1] if people else None, bool(players))

    def in_words(self) -> str:
        if self.named_after is None:
            return _("A table of bots") if self.has_players else _("An open table")
        return clean_text(_("{name}’s table").format(name=self.named_after), MAX_TABLE_NAME)


def unique_name(name: str, taken: Collection[str]) -> str:
    name = clean_text(name, MAX_NAME) or NO_NAME
    numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
