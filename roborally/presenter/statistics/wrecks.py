"""Who has wrecked whom, as plain data for the log and the awards."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from roborally.engine.events import Cause, Destroyed, Fate
from roborally.engine.options.weapons import Controlled
from roborally.engine.race import Moment
from roborally.engine.reasons import MovedBy, RammedBy, ShotDown
from roborally.engine.state import Seat

Means = Literal["push", "shove", "shot", "ram", "radio_control"]


class Wreck(NamedTuple):
    """A robot's destruction. Only those who did it there and then get the credit, and they share it."""

    seat: Seat
    fate: Fate
    round: int
    phase: int
    by: tuple[Seat, ...] = ()  # nobody, if it was the robot's own doing or the factory's
    means: Means | None = None


def wrecks_in(moments: Iterable[Moment]) -> list[Wreck]:
    return [wreck for moment in moments if (wreck := wreck_of(moment))]


def wreck_of(moment: Moment) -> Wreck | None:
    event, state = moment
    if not isinstance(event, Destroyed):
        return None
    wreck = Wreck(event.seat, event.fate, state.round, state.phase)
    match moment.reason, state.robots[event.seat].marked(Controlled.name):
        case ShotDown(shooters), _:
            return wreck._replace(by=shooters, means="shot")
        case RammedBy(by), _:
            return wreck._replace(by=(by,), means="ram")
        case MovedBy(cause, int(by)), _ if by != event.seat:
            return wreck._replace(by=(by,), means="shove" if cause == Cause.SHOVE else "push")
        case MovedBy(Cause.CARD), control if control and control.by is not None:
            return wreck._replace(by=(control.by,), means="radio_control")
    return wreck
