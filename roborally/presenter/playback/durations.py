"""How long each event takes to show, and the stage of the phase that it belongs to."""

from enum import Enum, auto

from roborally.engine import events, option_events
from roborally.engine.amendments import Weapon
from roborally.engine.events import Cause, Event
from roborally.engine.options import OPTIONS
from roborally.engine.options.fire_control import Pinned
from roborally.engine.options.weapons import Controlled
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored, FlagsCarried
from roborally.engine.variants.rotating_boards import Tossed
from roborally.engine.variants.superbot import Title
from roborally.table.records.replay import RulesDiffer

COIN_MS, TURN_MS = 700, 900
TOUR_STOP_MS, TOUR_END_MS = 700, 900
MOVE_MS = {
    Cause.CARD: 160,
    Cause.EXPRESS: 250,
    Cause.BELT: 250,
    Cause.PUSHER: 200,
    Cause.GEAR: 200,
    Cause.SHOVE: 250,
}
MARK_MS = {Title.name: 900, Controlled.name: 500}
EVENT_MS: dict[type[Event], int] = {
    events.CardPlayed: 300,
    events.Blocked: 160,
    events.Destroyed: 1400,
    events.FlagTouched: 800,
    events.FlagDeferred: 500,
    events.Finished: 1200,
    events.LeftBoard: 450,
    events.Repaired: 450,
    events.Reentered: 450,
    events.RaceEnded: 3000,
    RulesDiffer: 1500,
    option_events.OptionDrawn: 700,
    option_events.OptionUsed: 450,
    option_events.Prevented: 450,
    option_events.OptionLost: 600,
    option_events.ShoveCancelled: 450,
    option_events.RegisterReplaced: 600,
    option_events.FlagShared: 400,
    Pinned: 600,
    FlagFell: 450,
    FlagRestored: 450,
    FlagClaimed: 800,
    capture.Placed: 450,
    capture.Tagged: 700,
    capture.FlagPickedUp: 800,
    capture.FlagDropped: 500,
    capture.FlagSentHome: 600,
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
    Cause.SHOVE: Stage.LASERS,
}


def duration(event: Event) -> int:
    """Milliseconds at normal speed. What affects nobody takes none."""
    match event:
        case events.Moved() | FlagsCarried():
            return MOVE_MS[event.cause]
        case events.Revealed():
            return 300 if event.cards else 0
        case events.Fired() if any(shot.weapon for shot in event.shots):
            return 700
        case events.Fired():
            return 400 if any(shot.target is not None for shot in event.shots) else 0
        case option_events.OptionUsed() if isinstance(OPTIONS[event.option], Weapon):
            return 0  # its beam has just been shown
        case option_events.Marked():
            return MARK_MS.get(event.mark.name, 0)
        case Tossed():
            return COIN_MS + TURN_MS * event.heads
    return EVENT_MS.get(type(event), 0)


def stage_of(event: Event) -> Stage | None:
    match event:
        case events.PhaseBegan():
            return Stage.CARDS
        case events.Moved() | FlagsCarried():
            return MOVE_STAGES[event.cause]
        case events.Fired():
            return Stage.LASERS
        case events.FlagTouched() | events.FlagDeferred() | option_events.OptionUsed(option="mechanical_arm"):
            return Stage.FLAGS
        case FlagClaimed() | capture.FlagPickedUp() | capture.FlagSentHome() | Tossed():
            return Stage.FLAGS
        case events.Repaired() | events.CardsCollected() | option_events.OptionDrawn():
            return Stage.CLEAN_UP
        case option_events.OptionUsed(option="circuit_breaker"):
            return Stage.CLEAN_UP
    return None
