"""What a computer tells another that has a teammate. It holds no card."""

from typing import Annotated

from msgspec import Meta

from net.hashing import Count, Data
from net.identity import Key
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.views import Pointer, TeamPath

RECENT_LINES = 16
MAX_NEWS = 48_000  # bytes


class TeamLine(Data, frozen=True):
    id: Annotated[str, Meta(max_length=32)]  # random, so that a restart cannot repeat one
    seat: Count
    text: str


class TeamNews(Data, frozen=True):
    """All that the sender's seats have to tell the receiver's teams. It replaces the news before it."""

    race: str = ""
    round: Count = 0  # to which the paths and pointers belong
    paths: Annotated[tuple[TeamPath, ...], Meta(max_length=MAX_ROBOTS)] = ()
    pointers: Annotated[tuple[Pointer, ...], Meta(max_length=MAX_ROBOTS)] = ()
    lines: Annotated[tuple[TeamLine, ...], Meta(max_length=RECENT_LINES)] = ()


class Envelope(Data, frozen=True):
    """`TeamNews` that only its receiver can read."""

    sender: Key
    receiver: Key
    encrypted: Annotated[bytes, Meta(max_length=MAX_NEWS)]
