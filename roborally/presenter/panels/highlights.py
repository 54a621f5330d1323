"""The moments that a screen dwells on: the opening, a fall, a wreck, a flag, getting home and the win."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from roborally.engine import events
from roborally.engine.events import Fate
from roborally.engine.geometry import Square
from roborally.engine.objectives import counts_flags_in_order
from roborally.engine.race import Moment
from roborally.engine.variants.capture_the_flag import FlagPickedUp
from roborally.engine.variants.flag_control import FlagClaimed, FlagControl
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action, Tone
from roborally.presenter.playback.player import Beat
from roborally.presenter.text.events import event_lines
from roborally.presenter.text.names import verdict_of
from roborally.words import _, ngettext


class Highlight(NamedTuple):
    """Squares to light up, and words that must not cover them."""

    kind: Literal["tour", "fall", "wreck", "flag", "home", "win"]
    squares: Sequence[Square]  # the last is the one to keep in view
    progress: float
    tone: Tone = Tone.NOTICE
    icon: str = "icon-flag"
    title: str = ""
    text: str = ""
    skip: Action | None = None  # unless the playback's own controls do that


def highlight_of(context: RaceContext) -> Highlight | None:
    if context.tour.flags:
        return _tour(context)
    return _of_beat(context, beat) if (beat := context.playback.beat) else None


def _tour(context: RaceContext) -> Highlight:
    tour, count = context.tour, len(context.tour.flags)
    if counts_flags_in_order(context.race.board):
        text = ngettext("{count} flag to reach", "{count} flags, in this order", count)
    elif FlagControl.name in context.race.board.rules:
        text = ngettext("{count} flag to claim", "{count} flags to claim, in any order", count)
    else:
        text = _("Bring the other team’s flag home")
    title, skip = context.race.course.name, Action("skip-tour", _("Skip"), tour.skip, icon="icon-skip")
    return Highlight(
        "tour", tour.flags[: tour.stop], tour.progress, title=title, text=text.format(count=count), skip=skip
    )


def _of_beat(context: RaceContext, beat: Beat) -> Highlight | None:
    robots, progress = context.state.robots, beat.progress
    match event := beat.event:
        case events.Destroyed(seat, fate):
            moment = Moment(event, event.apply(context.state), beat.reason)
            return Highlight(
                "wreck" if fate == Fate.DAMAGE else "fall",
                [robots[seat].square],
                progress,
                Tone.DANGER,
                f"robot-{context.model(seat)}",
                next(event_lines(context, context.state, moment)).text,
                _lives_left(moment.state.robots[seat].lives),
            )
        case events.FlagTouched(seat) | FlagClaimed(seat) | FlagPickedUp(seat):
            return Highlight("flag", [robots[seat].square], progress)
        case events.Finished(seat):
            icon, title = f"robot-{context.model(seat)}", _("{name} is home").format(name=context.name(seat))
            return Highlight("home", [robots[seat].square], progress, icon=icon, title=title)
        case events.RaceEnded(result):
            squares = [robots[seat].square for seat in result.winners if robots[seat].on_board]
            tone, icon = (Tone.NOTICE, "icon-crown") if result.winners else (Tone.MUTED, "icon-flag")
            return Highlight("win", squares, progress, tone, icon, verdict_of(context, result))
    return None


def _lives_left(lives: int | None) -> str:
    if lives is None:
        return ""
    if not lives:
        return _("Out of the race")
    return ngettext("{count} life left", "{count} lives left", lives).format(count=lives)
