"""The heading over the answers to a question about Options."""

import pytest

from roborally.engine.state import Held
from tests.ui import equipped
from tests.ui.staged import NAMES


@pytest.mark.parametrize(
    ("options", "points", "heading"),
    [(1, 1, "CHOOSE ONE"), (1, 2, "CHOOSE ONE"), (3, 1, "CHOOSE ONE"), (3, 2, "CHOOSE UP TO 2")],
)
def test_the_heading_says_how_many_can_be_chosen_and_nothing_else(staged, options, points, heading):
    shooter = equipped.shooter() | {"options": (Held("double_barreled_laser"),) if points == 2 else ()}
    held = ("brakes", "fourth_gear", "reverse_gear")[:options]
    stage = equipped.stager(staged, NAMES)
    window, _ = equipped.holding(stage, *held, orders=(("exchange", "ask"),), others=[shooter])
    equipped.reach_prompt(window)
    assert window.race.prompt.prompt.question.most == points
    assert heading in [text for text, _, _ in window.texts()]
