"""Gives each event its sound as its animation starts. What is skipped stays silent."""

from roborally.engine import events, option_events
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.options.fire_control import Pinned
from roborally.engine.state import Mark, State
from roborally.engine.variants import capture_the_flag as capture
from roborally.engine.variants.flag_control import FlagClaimed
from roborally.engine.variants.moving_flags import FlagFell, FlagRestored, FlagsCarried
from roborally.engine.variants.rotating_boards import Tossed
from roborally.engine.variants.superbot import Title
from roborally.presenter.playback.durations import duration
from roborally.presenter.playback.player import Playback
from roborally.ui.sound.constants import SoundName
from roborally.ui.sound.player import Sounds

MACHINES: dict[Cause, SoundName] = {
    Cause.EXPRESS: "belt",
    Cause.BELT: "belt",
    Cause.PUSHER: "pusher",
    Cause.GEAR: "gear",
    Cause.SHOVE: "push",
}
SOUNDS: dict[type[Event], SoundName] = {
    events.Revealed: "card",
    events.Blocked: "bump",
    events.Fired: "laser",
    events.Damaged: "hit",
    events.Archived: "archive",
    events.FlagTouched: "flag",
    events.Finished: "crown",
    events.FlagDeferred: "bump",
    events.Repaired: "repair",
    events.PoweredDown: "power_down",
    events.Reentered: "reentry",
    option_events.OptionDrawn: "option",
    option_events.Prevented: "shield",
    option_events.OptionLost: "loss",
    option_events.RegisterReplaced: "card",
    Pinned: "hit",
    FlagsCarried: "belt",
    FlagFell: "fall",
    FlagRestored: "reentry",
    FlagClaimed: "flag",
    capture.Placed: "reentry",
    capture.Tagged: "tag",
    capture.FlagPickedUp: "flag",
    capture.FlagDropped: "loss",
    capture.FlagSentHome: "archive",
}
OPTION_SOUNDS: dict[str, SoundName] = {
    "ramming_gear": "bump",
    "pressor_beam": "ray",
    "tractor_beam": "ray",
    "mini_howitzer": "cannon",
    "scrambler": "jam",
    "radio_control": "jam",
}


def sound_of(event: Event, before: State) -> SoundName | None:
    match event:
        case events.Moved(cause=Cause.CARD, moves=(move, *pushed)):
            return "push" if pushed else "turn" if move.square == before.robots[move.seat].square else "move"
        case events.Moved():
            return MACHINES[event.cause]
        case events.Destroyed():
            return "explosion" if event.fate == Fate.DAMAGE else "fall"
        case events.RaceEnded():
            return "win" if event.result.winners else "power_down"
        case events.Fired() if all(shot.target is None for shot in event.shots):
            return None
        case events.Fired() if weapon := next((shot.weapon for shot in event.shots if shot.weapon), None):
            return OPTION_SOUNDS.get(weapon, "ray")
        case option_events.OptionUsed():
            return OPTION_SOUNDS.get(event.option, "gadget") if duration(event) else None
        case option_events.Marked(mark=Mark(Title.name)):
            return "crown"
        case Tossed():
            return "turntable" if event.heads else "coin"
    return SOUNDS.get(type(event))


def play_sounds(playback: Playback, sounds: Sounds) -> None:
    """Eight robots that are hit at once make one sound."""
    for name in dict.fromkeys(sound_of(event, before) for before, event in playback.take_begun()):
        if name:
            sounds.play(name)
