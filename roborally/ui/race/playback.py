"""Shows the agreed moments one after another, at the player's own pace. It holds nobody else up."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from roborally.engine import events
from roborally.engine.cards import Card
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State

SPEEDS = (0.5, 1.0, 2.0, 4.0)
BADGE_MS = 700
MOVE_MS = {Cause.CARD: 160, Cause.EXPRESS: 250, Cause.BELT: 250, Cause.PUSHER: 200, Cause.GEAR: 200}
EVENT_MS: dict[type[Event], int] = {
    events.CardPlayed: 300,
    events.Blocked: 160,
    events.Destroyed: 450,
    events.FlagTouched: 500,
    events.FlagDeferred: 500,
    events.LeftBoard: 450,
    events.Repaired: 300,
    events.Reentered: 450,
    events.RaceEnded: 1500,
}


class Stage(Enum):
    CARDS = auto()
    EXPRESS = auto()
    BELTS = auto()
    PUSHERS = auto()
    GEARS = auto()
    LASERS = auto()
    FLAGS = auto()
    CLEAN_UP = auto()


MOVE_STAGES = {
    Cause.CARD: Stage.CARDS,
    Cause.EXPRESS: Stage.EXPRESS,
    Cause.BELT: Stage.BELTS,
    Cause.PUSHER: Stage.PUSHERS,
    Cause.GEAR: Stage.GEARS,
}


class Beat(NamedTuple):
    """The event that is being animated."""

    event: Event
    progress: float


class Badge(NamedTuple):
    seat: Seat
    points: int  # of damage; a repair is negative
    until: float


def duration(event: Event) -> int:
    """Milliseconds at normal speed. What affects nobody takes none."""
    match event:
        case events.Moved():
            return MOVE_MS[event.cause]
        case events.Revealed():
            return 300 if event.cards else 0
        case events.Fired():
            return 400 if any(shot.target is not None for shot in event.shots) else 0
    return EVENT_MS.get(type(event), 0)


def stage_of(event: Event) -> Stage | None:
    match event:
        case events.PhaseBegan():
            return Stage.CARDS
        case events.Moved():
            return MOVE_STAGES[event.cause]
        case events.Fired() | events.Destroyed(fate=Fate.DAMAGE):
            return Stage.LASERS
        case events.FlagTouched() | events.FlagDeferred():
            return Stage.FLAGS
        case events.Repaired() | events.CardsCollected():
            return Stage.CLEAN_UP
    return None


class Playback:
    def __init__(self, tell: Callable[[State, Moment], None], speed: float) -> None:
        self.speed = speed
        self.paused = False
        self.state = State()  # before the beat
        self.stage = Stage.CARDS
        self.revealed: tuple[tuple[Seat, Card], ...] = ()
        self.acting: Seat | None = None  # whose card was played last in this phase
        self.badges: list[Badge] = []
        self._tell = tell
        self._moments: Sequence[Moment] = ()
        self._shown = 0
        self._into_beat = 0.0
        self._clock = 0.0

    @property
    def caught_up(self) -> bool:
        return self._shown >= len(self._moments)

    @property
    def beat(self) -> Beat | None:
        if self.caught_up:
            return None
        event = self._moments[self._shown].event
        return Beat(event, self._into_beat / (duration(event) or 1))

    def advance(self, moments: Sequence[Moment], live_from: int, elapsed_ms: int) -> bool:
        """Returns whether the picture changed."""
        self._moments = moments
        shown, moving = self._shown, not self.paused and bool(self.badges or not self.caught_up)
        step = 0 if self.paused else elapsed_ms * self.speed
        self._clock += step
        self._into_beat += step
        if self._shown < live_from:
            self._jump(min(live_from, len(moments)))
        while not self.caught_up and self._into_beat >= (length := duration(self._begin())):
            self._into_beat -= length
            self._finish()
        if self.caught_up:
            self._into_beat, self.paused = 0, False
        self.badges = [each for each in self.badges if each.until > self._clock]
        return moving or shown != self._shown

    def skip(self) -> None:
        """To the next round, or as far as the table has got."""
        rest = range(self._shown + 1, len(self._moments))
        starts = (at for at in rest if isinstance(self._moments[at].event, events.RoundBegan))
        self._jump(next(starts, len(self._moments)))

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def _jump(self, to: int) -> None:
        while self._shown < to:
            self._begin()
            self._finish()
        self._into_beat, self.paused, self.badges = 0, False, []

    def _begin(self) -> Event:
        event = self._moments[self._shown].event
        self.stage = stage_of(event) or self.stage
        match event:
            case events.PhaseBegan() | events.RoundBegan():
                self.revealed, self.acting = (), None
            case events.Revealed():
                self.revealed = event.cards
            case events.CardPlayed():
                self.acting = event.seat
        return event

    def _finish(self) -> None:
        moment, before = self._moments[self._shown], self.state
        self.state, self._shown = moment.state, self._shown + 1
        match moment.event:
            case events.Damaged(seat=seat, points=points):
                self.badges.append(Badge(seat, points, self._clock + BADGE_MS))
            case events.Repaired(seat=seat):
                self.badges.append(Badge(seat, -1, self._clock + BADGE_MS))
        self._tell(before, moment)
