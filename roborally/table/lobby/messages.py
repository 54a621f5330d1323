"""What computers send one another in a lobby."""

from typing import Literal

from net.hashing import Count, Data, Hash, digest
from net.identity import Key
from roborally.table import commands
from roborally.table.lobby.roster import Roster
from roborally.table.people import PersonKey
from roborally.table.players import Model
from roborally.table.views import ChatLine
from roborally.words import _

# From a guest to the opener, about the guest's own people


class Sit(Data, frozen=True, tag=True):
    """Asks for a seat. For someone who has one, it says which screen they are at now."""

    person: PersonKey
    screen: Count
    name: str
    model: Model | None = None


class Move(Data, frozen=True, tag=True):
    """Someone who has a seat at another computer has shown their ticket at this one."""

    person: PersonKey
    screen: Count
    signature: bytes  # by the person

    @staticmethod
    def statement(computer: Key) -> Hash:
        return digest("move", computer)


class Stand(Data, frozen=True, tag=True):
    person: PersonKey


class Rename(Data, frozen=True, tag=True):
    person: PersonKey
    name: str


class ChooseModel(Data, frozen=True, tag=True):
    person: PersonKey
    model: Model


class ChooseTeam(Data, frozen=True, tag=True):
    seat: int  # not a person, because the opener can move bots too
    team: int


class Ready(Data, frozen=True, tag=True):
    people: tuple[PersonKey, ...]
    ready: bool


class Idle(Data, frozen=True, tag=True):
    person: PersonKey
    is_idle: bool


class Say(Data, frozen=True, tag=True):
    person: PersonKey
    text: str
    name: str = ""  # of someone who has no seat


class Claim(Data, frozen=True, tag=True):
    """Someone on a new computer says that they are an earlier player. None withdraws that."""

    person: PersonKey
    earlier: PersonKey | None


class Vouch(Data, frozen=True, tag=True):
    """A player grants someone else's claim."""

    person: PersonKey
    claimant: PersonKey


class CourseText(Data, frozen=True, tag=True):
    text: str


Arrangement = (
    commands.AddBot
    | commands.FillWithBots
    | commands.ChooseLevel
    | commands.ChooseSettings
    | commands.RemoveSeat
    | commands.StartRace
    | CourseText
)


class Arrange(Data, frozen=True, tag=True):
    """The lobby's leader sets up or starts the race, from another computer than the opener's."""

    arrangement: Arrangement


Request = (
    Sit | Move | Stand | Arrange | Rename | ChooseModel | ChooseTeam | Ready | Idle | Say | Claim | Vouch
)


# From the opener to its guests, beside the roster


class Announce(Data, frozen=True, tag=True):
    line: ChatLine


class Dismiss(Data, frozen=True, tag=True):
    """Tells a computer that it cannot stay."""

    reason: Literal["full", "closed"]

    def explain(self) -> str:
        return {
            "full": _("The table is full."),
            "closed": _("The opener has left, so the table has closed."),
        }[self.reason]


LobbyMessage = Request | Roster | Announce | Dismiss
