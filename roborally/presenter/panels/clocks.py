"""Who is on the clock, and for how much longer."""

from typing import NamedTuple

from roborally.presenter.context import LiveRace, RaceContext
from roborally.presenter.messages import Action
from roborally.table.commands import GiveTime
from roborally.table.players import Model
from roborally.table.race.time_limits import EXTRA_TIME
from roborally.table.views import Clock
from roborally.words import _

URGENT, LAST_SECONDS = 10, 5


class ClockFace(NamedTuple):
    clock: Clock
    model: Model  # of whoever it times
    is_urgent: bool
    tip: str  # about every clock that is shown


def own_clock(context: RaceContext) -> Clock | None:
    return next((clock for clock in context.race.clocks if clock.seats[0] in context.own_seats), None)


def clock_face(context: RaceContext) -> ClockFace | None:
    """One's own clock, or else the one that runs out first."""
    own, clocks = own_clock(context), context.race.clocks
    if not context.playback.caught_up:
        # Another's clock would give away who is to be asked, and so who is destroyed.
        clocks = (own,) if own and own.running else ()
    if not clocks:
        return None
    clock = own or min(clocks, key=lambda each: (not each.running, each.seconds))
    is_urgent = clock.running and clock.seconds <= min(URGENT, clock.total // 2)
    tip = "\n".join(time_left(context, each) for each in clocks)
    return ClockFace(clock, context.model(clock.seats[0]), is_urgent, tip)


def time_left(context: RaceContext, clock: Clock) -> str:
    text = _("{name} has {seconds} s left.") if clock.running else _("{name} has {seconds} s, on hold.")
    return text.format(name=context.name(clock.seats[0]), seconds=clock.seconds)


def give_time_actions(context: LiveRace) -> list[Action]:
    label = _("Give {seconds} s more").format(seconds=EXTRA_TIME)
    return [Action("give-time", label, context.sender(GiveTime()))] if context.race.can_give_time else []


class Alarm:
    """Alerts once as one's own time gets short, and then for each of the last seconds."""

    def __init__(self, context: LiveRace) -> None:
        self._context = context
        self._seconds: int | None = None

    def update(self) -> None:
        clock, before = own_clock(self._context), self._seconds
        self._seconds = clock.seconds if clock and clock.running else None
        if self._seconds is None or before is None or self._seconds >= before:
            return
        if self._seconds <= LAST_SECONDS:
            self._context.screen.alert("tick")
        elif self._seconds <= URGENT < before:
            self._context.screen.alert("waiting")
