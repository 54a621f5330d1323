"""The big screen's one caption: the news of the moment, held for long enough to be read from a sofa."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine import events, option_events
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.state import Seat
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Tone
from roborally.presenter.pace import Pace
from roborally.presenter.playback.durations import Stage
from roborally.presenter.text.events import event_lines
from roborally.presenter.text.options import option_icon
from roborally.words import _

LEAST_MS, MOST_MS = 1200, 2600
OPTION_MS = 5000  # its card takes longer to read
MOST_WAITING = 3
LONGEST_STRIDE = 60  # moments in one update; more than this were skipped, and are no news


class Headline(NamedTuple):
    text: str
    icon: str  # an icon, or the art of a square
    tone: Tone = Tone.MUTED
    seats: tuple[Seat, ...] = ()  # those that it names, in that order
    is_major: bool = False  # it waits for its turn, where lesser news is dropped
    option: str | None = None  # one that has just been drawn


class Headlines:
    """Picks the caption as a race is played back."""

    def __init__(self, context: RaceContext, pace: Pace) -> None:
        self.context, self._pace = context, pace
        self.news: Headline | None = None
        self._shown_ms = 0
        self._waiting: deque[Headline] = deque(maxlen=MOST_WAITING)
        self._told = context.playback.shown

    @property
    def current(self) -> Headline:
        """That someone has paused, or wants to skip, goes before the race's own news."""
        if text := self._pace.news():
            return Headline(text, "icon-pause" if self.context.playback.paused else "icon-skip")
        return self.news or _stage_headline(self.context)

    def update(self, elapsed_ms: int) -> bool:
        """Returns whether the caption has changed."""
        playback, before = self.context.playback, self.news
        self._shown_ms += 0 if playback.paused else elapsed_ms
        begun = playback.shown + (playback.beat is not None)
        if not 0 <= begun - self._told <= LONGEST_STRIDE:
            self._told, self.news = begun, None
            self._waiting.clear()
        fresh = [each for at in range(max(1, self._told), begun) for each in _headlines(self.context, at)]
        self._told = begun
        self._waiting += (each for each in fresh if each.is_major)
        # Once robots move again, an Option's card gives way as soon as other news would.
        is_moving = playback.running and self.context.state.phase and playback.stage != Stage.CLEAN_UP
        is_card = self.news and self.news.option and not is_moving
        is_read = not self.news or self._shown_ms >= (OPTION_MS if is_card else LEAST_MS)
        if self._waiting and is_read:
            self.news, self._shown_ms = self._waiting.popleft(), 0
        elif fresh and is_read:
            self.news, self._shown_ms = fresh[0], 0
        elif is_read and self._shown_ms >= MOST_MS:
            self.news = None
        return self.news is not before


def _stage_headline(context: RaceContext) -> Headline:
    if (beat := context.playback.beat) and isinstance(beat.event, events.RaceEnded):
        return Headline(_("The race is over"), "icon-flag", Tone.NOTICE)
    if not context.state.phase:
        return Headline(_("Getting ready"), "icon-wait")
    if context.playback.stage == Stage.CARDS:
        return Headline(_("Cards are played"), "card-right")
    if context.playback.stage == Stage.CLEAN_UP:
        return Headline(_("Cleaning up"), "repair")
    return Headline(_("The factory moves"), "gear-right")


def _headlines(context: RaceContext, at: int) -> Iterator[Headline]:
    """In the words of the log."""
    moments = context.race.moments
    event, seats = moments[at].event, {context.name(seat): seat for seat in range(len(context.race.seats))}
    if not (kind := _kind(event)):
        return
    for line in event_lines(context, moments[at - 1].state, moments[at]):
        if line.name:
            named = tuple(seats[name] for name in (line.name, line.other) if name in seats)
            yield kind._replace(text=line.text, seats=named)


def _kind(event: Event) -> Headline | None:
    """Without its words. What the list of cards or the board shows well enough is no news."""
    match event:
        case events.Destroyed(fate=fate):
            return Headline("", "pit" if fate == Fate.PIT else "spark", Tone.DANGER, is_major=True)
        case events.FlagTouched() | FlagClaimed() | capture.FlagPickedUp() | events.Finished():
            return Headline("", "icon-flag", Tone.NOTICE, is_major=True)
        case capture.Tagged():
            return Headline("", "icon-tag", Tone.DANGER, is_major=True)
        case option_events.OptionDrawn(option=option):
            return Headline("", option_icon(option), is_major=True, option=option)
        case events.Fired():
            return Headline("", "spark", Tone.DANGER)
        case events.Damaged():
            return Headline("", "icon-lock", Tone.DANGER)
        case option_events.OptionUsed(option=option) | option_events.Prevented(option=option):
            return Headline("", option_icon(option))
        case events.Moved(cause=Cause.CARD | Cause.SHOVE):
            return Headline("", "card-move-1")
        case events.Moved(cause=Cause.PUSHER):
            return Headline("", "icon-move")
        case events.Blocked():
            return Headline("", "icon-blocker")
        case events.Announced() | events.PoweredDown():
            return Headline("", "icon-power")
        case events.Reentered():
            return Headline("", "icon-replay")
    return None
