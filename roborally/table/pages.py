"""What a guest's page needs in order to move to another computer."""

from typing import Annotated

from msgspec import Meta, Struct

from net.hashing import Count, Data, Hash, digest, encode
from roborally.engine.questions import Choice, Question
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Seat


class PagesView(Struct, frozen=True):
    """Where the table's computers serve the guests' page. Each address is "ADDRESS:PORT"."""

    others: tuple[str, ...] = ()  # of those that could take over this screen's seats
    origins: tuple[str, ...] = ()  # from which a page may come; one with no port stands for the usual ports
    takes_guests: bool = False  # from the others
    should_move: bool = False  # this screen's person has a seat, which this computer cannot hold
    has_moved: bool = False  # this screen has been closed, since its person is at another now


class CarriedDraft(Data, frozen=True):
    """A `Draft` that is small enough for one message."""

    step: Count
    question: Hash  # see `fingerprint`
    choice: Choice | None = None
    is_confirmed: bool = False


class CarriedDrafts(Data, frozen=True):
    """All that a person had set in a race at the computer that they come from."""

    race: str
    round: Count
    drafts: Annotated[tuple[CarriedDraft, ...], Meta(max_length=MAX_ROBOTS)] = ()
    powering_down: Annotated[tuple[Seat, ...], Meta(max_length=MAX_ROBOTS)] = ()


def fingerprint(question: Question) -> Hash:
    return digest(encode(question))
