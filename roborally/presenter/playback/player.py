"""Shows the agreed moments one after another."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roborally.engine import events
from roborally.engine.cards import Card
from roborally.engine.events import Cause, Event
from roborally.engine.options.fire_control import Pinned
from roborally.engine.race import Moment
from roborally.engine.reasons import Reason
from roborally.engine.state import Seat, State
from roborally.engine.variants.moving_flags import FlagsCarried
from roborally.presenter.playback.durations import Stage, duration, stage_of
from roborally.table.pace import Position

SPEEDS = (0.5, 1.0, 2.0, 4.0)
BADGE_MS = 700
CATCH_UP_MS = 600  # a playback that is further behind the table jumps, and makes no sound


class Beat(NamedTuple):
    """The event that is being animated."""

    event: Event
    progress: float
    then: Event | None = None  # the next, which says what an Option that is used does
    reason: Reason | None = None

    @property
    def carried(self) -> FlagsCarried | None:
        return _carried_along(self.event, self.then)


class Badge(NamedTuple):
    """A number that hovers over a robot for a moment."""

    seat: Seat
    points: int  # of damage; a repair is negative
    until: float


def _carried_along(event: Event, then: Event | None) -> FlagsCarried | None:
    """Flags ride a belt in step with the robots."""
    if isinstance(event, events.Moved) and isinstance(then, FlagsCarried) and then.cause == event.cause:
        return then
    return None


def _opens_step(event: Event) -> bool:
    """A step is a reveal, a card or a stage, with all that comes of it."""
    match event:
        case events.PhaseBegan() | events.RoundBegan():
            return True
        case events.Revealed() | events.Moved(cause=Cause.CARD) | events.Blocked() | events.Destroyed():
            return False
        case events.Moved(cause=Cause.SHOVE) | FlagsCarried():
            return False
    return duration(event) > 0


class Playback:
    """The position of one screen in a race's moments, and what is known of the phase up to there.

    `tell` hears of each moment once it has been shown or skipped, with the state before it.
    """

    def __init__(self, tell: Callable[[State, Moment], None] | None, speed: float = 1) -> None:
        self.speed = speed
        self.paused = False
        self.shown = 0  # moments
        self.state = State()  # before the beat
        self.stage = Stage.CARDS
        self.revealed: tuple[tuple[Seat, Card], ...] = ()
        self.acting: Seat | None = None  # whose card was played last in this phase
        self.played: events.CardPlayed | None = None  # that card
        self.this_phase: list[tuple[State, Event]] = []
        self.latest_start: int | None = None  # where the latest round that was run began to move
        self.badges: list[Badge] = []
        self._tell = tell
        self._moments: Sequence[Moment] = ()
        self._in_beat = False
        self._into_beat = 0.0
        self._pause_at: int | None = None
        self._begun: list[tuple[State, Event]] = []
        self._clock = 0.0
        self._told = 0  # moments

    @property
    def caught_up(self) -> bool:
        return self.shown >= len(self._moments)

    @property
    def running(self) -> bool:
        return not self.caught_up and not self.paused

    @property
    def moving_by_card(self) -> Seat | None:
        """The robot whose card is being shown just now."""
        return self.acting if self._in_beat and self.stage == Stage.CARDS else None

    @property
    def position(self) -> Position:
        return Position(self.shown, int(self._into_beat))

    @property
    def next_step(self) -> int:
        return self._next(_opens_step)

    @property
    def next_round(self) -> int:
        """Or as far as the table has got."""
        return self._next(lambda event: isinstance(event, events.RoundBegan))

    @property
    def beat(self) -> Beat | None:
        if not self._in_beat:
            return None
        moment = self._moments[self.shown]
        then = self._moments[self.shown + 1].event if self.shown + 1 < len(self._moments) else None
        return Beat(moment.event, self._into_beat / (duration(moment.event) or 1), then, moment.reason)

    def advance(self, moments: Sequence[Moment], live_from: int, elapsed_ms: int) -> bool:
        """Returns whether the picture changed."""
        was_waiting = self._receive(moments)
        shown, moving = self.shown, not self.paused and bool(self.badges or not self.caught_up)
        if self.shown < live_from:
            self._jump(min(live_from, len(moments)))
        self._run(0 if self.paused or was_waiting else elapsed_ms * self.speed)
        return moving or shown != self.shown

    def follow(
        self, moments: Sequence[Moment], anchor: Position, paused: bool, is_new: bool, elapsed_ms: int
    ) -> bool:
        """Plays on, but never behind the anchor. Only one that is new or paused can take it back.

        Returns whether the picture changed.
        """
        was_waiting = self._receive(moments)
        before, was_paused = self.position, self.paused
        self.paused, self._pause_at = False, None
        if not (is_new or paused or was_waiting):
            self._run(elapsed_ms * self.speed)
        elif (is_new or paused) and anchor.moment < self.shown:
            self._go_back(anchor.moment)
        elif (is_new or paused) and anchor < self.position:
            self._into_beat = anchor.offset
        if self._distance_to(anchor) > CATCH_UP_MS:
            self._jump(anchor.moment)
        self._run(max(0, self._distance_to(anchor)))
        self.paused = paused and not self.caught_up
        return (before, was_paused) != (self.position, self.paused) or bool(self.badges and not paused)

    def _receive(self, moments: Sequence[Moment]) -> bool:
        """Returns whether it was waiting for them. The time that it waited is no part of their showing."""
        was_waiting, self._moments = self.caught_up and len(moments) > self.shown, moments
        return was_waiting

    def _run(self, ms: float) -> None:
        self._clock += ms
        self._into_beat += ms
        while self.running and self._into_beat >= (length := self._length(self.shown)):
            self._into_beat -= length
            self._begin()
            self._finish()
            if self.shown == self._pause_at:
                self._into_beat, self.paused, self._pause_at = 0, True, None
        if self.running:
            self._begin()
        if self.caught_up:
            self._into_beat, self.paused = 0, False
        self.badges = [each for each in self.badges if each.until > self._clock]

    def _distance_to(self, position: Position) -> float:
        if position.moment < self.shown:
            return 0
        return sum(map(self._length, range(self.shown, position.moment))) + position.offset - self._into_beat

    def take_begun(self) -> list[tuple[State, Event]]:
        """The events whose showing has started since the last call."""
        begun, self._begun = self._begun, []
        return begun

    def hold(self) -> None:
        """Pauses, if there is anything to pause, so that the picture waits for a reader."""
        self.paused = not self.caught_up

    def toggle_pause(self) -> None:
        self.paused, self._pause_at = not self.paused, None

    def step(self) -> None:
        """Plays one step and pauses. A step that is under way is cut short."""
        if self._pause_at is not None:
            self._jump(self._pause_at)
        self._pause_at, self.paused, self.badges = self.next_step, False, []

    def step_back(self) -> None:
        self.seek(self._previous(_opens_step, self.shown))
        self.paused = True

    def show_step(self, moment: int) -> None:
        """Plays the step in which that moment lies, and pauses."""
        self.seek(self._previous(_opens_step, moment + 1))
        self._pause_at = None
        self.step()

    def skip(self) -> None:
        self._jump(self.next_round)

    def seek(self, to: int) -> None:
        """Goes through that round again from its deal, which `tell` hears too. A pause holds."""
        paused, self._told = self.paused, 0
        self._go_back(max(1, to))
        self.paused = paused

    def _go_back(self, to: int) -> None:
        self.shown = self._previous(lambda event: isinstance(event, events.RoundBegan), to)
        self._in_beat = False
        self._jump(to)

    def _length(self, at: int) -> int:
        event = self._moments[at].event
        was_shown = at and _carried_along(self._moments[at - 1].event, event)
        return 0 if was_shown else duration(event)

    def _next(self, wanted: Callable[[Event], bool]) -> int:
        rest = range(self.shown + 1, len(self._moments))
        return next((at for at in rest if wanted(self._moments[at].event)), len(self._moments))

    def _previous(self, wanted: Callable[[Event], bool], before: int) -> int:
        return next((at for at in reversed(range(before)) if wanted(self._moments[at].event)), 0)

    def _jump(self, to: int) -> None:
        while self.shown < to:
            self._begin()
            self._finish()
        self._into_beat, self.paused, self._pause_at, self.badges, self._begun = 0, False, None, [], []

    def _begin(self) -> None:
        if self._in_beat:
            return
        event = self._moments[self.shown].event
        self._in_beat, self.stage = True, stage_of(event) or self.stage
        self._begun.append((self.state, event))
        match event:
            case events.PhaseBegan(phase):
                self.revealed, self.acting, self.this_phase = (), None, []
                self.latest_start = self.shown if phase == 1 else self.latest_start
            case events.RoundBegan():
                self.revealed, self.acting, self.stage = (), None, Stage.CARDS
            case events.Revealed():
                self.revealed = event.cards
            case events.CardPlayed():
                self.acting, self.played = event.seat, event

    def _finish(self) -> None:
        moment, before = self._moments[self.shown], self.state
        self.state, self.shown, self._in_beat = moment.state, self.shown + 1, False
        self.this_phase.append((before, moment.event))
        match moment.event:
            case events.Damaged(seat=seat, points=points):
                self.badges.append(Badge(seat, points, self._clock + BADGE_MS))
            case Pinned(seat=seat):
                self.badges.append(Badge(seat, 1, self._clock + BADGE_MS))
            case events.Repaired(seat=seat, points=points):
                self.badges.append(Badge(seat, -points, self._clock + BADGE_MS))
        if self._tell and self.shown > self._told:
            self._told = self.shown
            self._tell(before, moment)
