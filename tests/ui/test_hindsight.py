"""During a race: the plan beside what happened, and the way from the log to a moment."""

import pygame
import pytest

from roborally.engine.events import CardPlayed
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskProgram, Program
from tests.ui.staged import NAMES

# Ada turns on the spot, and Bo drives into her.
ROBOTS = {
    0: {"square": Square(5, 10), "facing": Direction.N, "hand": (70, 80, 90, 100, 110)},
    1: {"square": Square(4, 10), "facing": Direction.E, "hand": (490, 120, 130, 140, 150)},
}


@pytest.fixture
def pushed(staged):
    """A window on the second round, for so many people at the screen."""

    def pushed(people):
        window, table = staged(course="First Shift", names=NAMES[:2], people=2, robots=ROBOTS)
        if people == 1:
            table.change_seat(1, mine=False)
        while table.engine.state.round == 1:
            prompt = table.view.race.prompts[0]
            is_program = isinstance(prompt.question, AskProgram)
            table.answer(prompt, Program(prompt.question.hand) if is_program else None)
        table.change(prompts=table.view.race.prompts[:people])
        window.send()
        window.send(ms=60_000)
        return window

    return pushed


def test_a_lost_plan_is_shown_with_its_cause_until_the_first_card_is_placed(pushed):
    window = pushed(1)
    assert window.words().count("Bo pushed you in phase 1") == 2, "on the board and in the log"
    lost = window.race.hindsight.to_show(window.race.prompt)
    assert (lost.plan.end.square, lost.real.end.square) == (Square(5, 10), Square(6, 10))
    window.press("1")
    assert window.words().count("Bo pushed you in phase 1") == 1
    assert "Planned" not in window.words()


def test_its_words_cover_no_robot(pushed):
    window = pushed(1)
    camera = window.viewer.camera
    robots = [camera.rect_of(each.square).inflate(-8, -8) for each in window.race.context.state.robots]
    labels = [place for text, _, place in window.texts() if text in ("Bo pushed you in phase 1", "Planned")]
    assert len(labels) >= 2
    assert [place for place in labels if place.collidelistall(robots)] == []


def test_at_a_shared_screen_it_names_the_robot_and_leaves_out_a_plan_that_held(pushed):
    lines = [line.text for line in pushed(2).race.log.newest_first() if line.kind == "insight"]
    assert lines == ["Bo pushed Ada in phase 1"]


def test_a_line_of_the_log_plays_its_step_and_waits_there(pushed):
    window = pushed(1)
    window.click("log-line")
    again = window.race.rewatch.context.playback
    assert again.beat.event == CardPlayed(1, 490)
    window.wait(2000)
    assert again.paused
    assert (again.state.round, again.state.phase, again.state.robots[0].square) == (1, 1, Square(6, 10))
    window.press(pygame.K_ESCAPE)
    assert window.race.prompt
