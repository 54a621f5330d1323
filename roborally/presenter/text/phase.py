"""A few words beside each card of the phase."""

from roborally.engine import events
from roborally.engine.events import Cause, Event
from roborally.engine.geometry import Direction
from roborally.engine.state import Seat, State
from roborally.engine.variants.capture_the_flag import Tagged
from roborally.ui.race.context import Footage
from roborally.words import _


def card_notes(show: Footage) -> dict[Seat, str]:
    """The latest that has come of each robot's phase, in a few words."""
    return dict(filter(None, (_card_note(before, event) for before, event in show.playback.this_phase)))


def _card_note(before: State, event: Event) -> tuple[Seat, str] | None:
    match event:
        case events.Moved(cause=Cause.CARD, moves=(move, *pushed)):
            if move.facing == before.robots[move.seat].facing:
                return move.seat, _("pushed") if pushed else _("moved")
            facings = (_("faces north"), _("faces east"), _("faces south"), _("faces west"))
            return move.seat, facings[list(Direction).index(move.facing)]
        case events.Blocked():
            return event.seat, _("hit a wall")
        case events.Destroyed():
            return event.seat, _("destroyed")
        case Tagged():
            return event.seat, _("tagged")
        case events.FlagTouched():
            return event.seat, _("on flag {flag}").format(flag=event.flag)
    return None
