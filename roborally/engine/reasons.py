"""Why an event happened, where the event itself does not say.

The rule that knows reports it, and it arrives as `Moment.reason`. A reason changes no state, is part of no
hash, and holds nothing that any player may not see.
"""

from typing import Literal

from roborally.engine.events import Cause, Fired, Shot
from roborally.engine.state import Seat, Value


class _Reason(Value, frozen=True, tag=True):
    pass


class MovedBy(_Reason, frozen=True):
    """For `Destroyed`: the move that took the robot into a pit or off the board."""

    cause: Cause
    by: Seat | None = None  # whose card or weapon it was; the robot itself, if it drove
    on_express: tuple[Seat, ...] = ()  # those that an express belt carried, in either of its two steps


class BoardTurned(_Reason, frozen=True):
    """For `Destroyed`: the board turned a pit under the robot."""


class ShotDown(_Reason, frozen=True):
    """For `Destroyed`: the robots whose shots hit it as it went, if it was not the board's lasers alone."""

    by: tuple[Seat, ...]


class RammedBy(_Reason, frozen=True):
    """For `Destroyed`: the last point of damage came from this robot's Ramming Gear."""

    by: Seat


class ByOption(_Reason, frozen=True):
    """For `Moved`: the weapon that shoves. For `Dealt`: the Option that gives an extra card."""

    option: str


class ShotOptions(_Reason, frozen=True):
    """For `Fired`, if an Option shaped any shot: for each shot, those without which it would be another."""

    options: tuple[tuple[str, ...], ...]


class AtSite(_Reason, frozen=True):
    """For `Archived`, `Repaired` and `OptionDrawn`: where the robot stands. A flag on a site is a flag."""

    site: Literal["flag", "repair_site", "upgrade_site"]


class WithinReach(_Reason, frozen=True):
    """For `Archived`, `Repaired` and `OptionDrawn`: the robot reaches a site that it does not stand on."""


class AtStart(_Reason, frozen=True):
    """For `Damaged` and `OptionDrawn`: a course rule hands it out before the first round.

    For `Archived`: the robot has just been placed, on a course with no docks.
    """


class AsSuperBot(_Reason, frozen=True):
    """For `Repaired`: the SuperBot sheds all its damage."""


class Stumbled(_Reason, frozen=True):
    """For `FlagDropped`: the carrier is about to fall, or to be pushed while away from home."""


class OffBoard(_Reason, frozen=True):
    """For `FlagDropped`: the carrier has been shot down or tagged, or has retired."""


Reason = (
    MovedBy
    | BoardTurned
    | ShotDown
    | RammedBy
    | ByOption
    | ShotOptions
    | AtSite
    | WithinReach
    | AtStart
    | AsSuperBot
    | Stumbled
    | OffBoard
)


def shots_with_options(fired: Fired, reason: Reason | None) -> list[tuple[Shot, tuple[str, ...]]]:
    """Each shot with the Options that shaped it, which are none for a plain laser."""
    if isinstance(reason, ShotOptions):
        return list(zip(fired.shots, reason.options, strict=True))
    return [(shot, ()) for shot in fired.shots]
