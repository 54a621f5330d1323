"""Gives each event its sound as its animation starts. What is skipped stays silent."""

from roborally.engine import events
from roborally.engine.events import Cause, Event, Fate
from roborally.engine.state import State
from roborally.ui.race.show import Footage
from roborally.ui.sound.player import SoundName

MACHINES: dict[Cause, SoundName] = {
    Cause.EXPRESS: "belt",
    Cause.BELT: "belt",
    Cause.PUSHER: "pusher",
    Cause.GEAR: "gear",
}
SOUNDS: dict[type[Event], SoundName] = {
    events.Revealed: "card",
    events.Blocked: "bump",
    events.Fired: "laser",
    events.Damaged: "hit",
    events.Archived: "archive",
    events.FlagTouched: "flag",
    events.FlagDeferred: "bump",
    events.Repaired: "repair",
    events.PoweredDown: "power_down",
    events.Reentered: "reentry",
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
    return SOUNDS.get(type(event))


def play_sounds(show: Footage) -> None:
    """Eight robots that are hit at once make one sound."""
    for name in dict.fromkeys(sound_of(event, before) for before, event in show.playback.take_begun()):
        if name:
            show.shell.sounds.play(name)
