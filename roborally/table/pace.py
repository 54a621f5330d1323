"""What the screens at a network table share, so that they show the same event at the same moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Speed = Annotated[float, Meta(ge=0.5, le=4)]
PaceChange = Literal["pause", "play", "step", "speed", "skip"]


class Position(Struct, frozen=True, order=True, array_like=True):
    """A point in the playback of a race."""

    moment: Annotated[int, Meta(ge=0, le=10**9)] = 0  # so many have been shown
    offset: Annotated[int, Meta(ge=0, le=60_000)] = 0  # into the next, in milliseconds at normal speed


class Anchor(Struct, frozen=True):
    """Where the table's playback was a moment ago, and how it moves. A screen plays on from here."""

    position: Position | None = None  # None while no screen is known to be showing it
    speed: float = 1
    paused: bool = False
    changes: int = 0  # of pace, so far. Only a change can take the position backward
    change: PaceChange | None = None  # the latest
    changed_by: str = ""


class SkipVote(Struct, frozen=True):
    """Who would skip the rest of the round. It takes all the voters."""

    wanted_by: tuple[str, ...] = ()
    voters: int = 0
    can_vote: bool = False  # at this screen
    has_voted: bool = False
