"""The controls for a round that is being shown."""

from functools import partial

from roborally.presenter.messages import Action
from roborally.presenter.playback.controls import SpeedControl
from roborally.presenter.playback.player import SPEEDS
from roborally.presenter.race import RacePresenter
from roborally.presenter.text.page import page_words
from roborally.web.blocks import Row
from roborally.web.controls import Controls
from roborally.web.views.page_state import PageState


def speed_row(race: RacePresenter, state: PageState, controls: Controls) -> Row:
    speed, choose = _speed_control(race, state)
    buttons = [
        controls.button(Action(f"speed:{each}", f"{each:g}×", partial(choose, each)), each == speed)
        for each in SPEEDS
    ]
    return Row(page_words().speed, buttons=buttons)


def playback_keys(race: RacePresenter, state: PageState) -> list[Action]:
    """What has a key and no button: the steps, and the next speed either way."""
    speed, choose = _speed_control(race, state)
    slower = max((each for each in SPEEDS if each < speed), default=speed)
    faster = min((each for each in SPEEDS if each > speed), default=speed)
    return [
        *race.playback_actions()[::2],
        Action("slower", "", partial(choose, slower)),
        Action("faster", "", partial(choose, faster)),
    ]


def _speed_control(race: RacePresenter, state: PageState) -> SpeedControl:
    return race.speed_control(SpeedControl(state.speed, partial(setattr, state, "speed")))
