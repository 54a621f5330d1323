"""The actions that set the pace of a playback."""

from collections.abc import Callable
from typing import NamedTuple

from roborally.presenter.messages import Action
from roborally.presenter.playback.player import Playback
from roborally.words import _


class SpeedControl(NamedTuple):
    speed: float
    choose: Callable[[float], object]


def step_back(playback: Playback) -> Action:
    return Action("step-back", _("One step back"), playback.step_back)


def pause(playback: Playback) -> Action:
    if playback.paused:
        return Action("pause-playback", _("Play"), playback.toggle_pause, "main", "icon-play")
    return Action("pause-playback", _("Pause"), playback.toggle_pause, icon="icon-pause")


def step_on(playback: Playback) -> Action:
    return Action("step", _("One step on"), playback.step)


def skip(playback: Playback) -> Action:
    return Action("skip", _("Skip the round"), playback.skip, icon="icon-skip")
