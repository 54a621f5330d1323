import pytest
from pygame import K_RETURN, K_SPACE

from roborally.engine.questions import Pick, Picked, Program
from roborally.presenter.text.cards import card_name
from roborally.table.commands import GiveTime
from roborally.table.views import Clock
from tests.ui import equipped
from tests.ui.staged import NAMES


@pytest.fixture
def stage(staged):
    return equipped.stager(staged, NAMES)


def test_the_table_gets_a_draft_when_the_question_is_shown_and_at_each_change(staged):
    window, table = staged(people=2)
    first = table.view.race.prompts[0].question.hand[0]
    assert table.drafts == []
    window.press(K_SPACE)
    window.wait(500)
    window.press("1")
    assert table.drafts == [Program((None,) * 5), Program((first, None, None, None, None))]


def test_those_who_wait_see_the_clock_and_can_give_time(stage):
    window = equipped.giving_time(stage)
    assert "Bo has 24 s left." in window.words()
    window.press("m")
    assert window.app.app_state.table.commands == [GiveTime()]


@pytest.mark.parametrize(("seat", "sounds"), [(0, ["waiting", *["tick"] * 5]), (1, [])])
def test_only_ones_own_last_seconds_are_heard(staged, heard, seat, sounds):
    window, table = staged()
    heard.clear()
    for seconds in range(12, 0, -1):
        table.change(clocks=(Clock((seat,), seconds, 30, True),))
        window.wait(200)
    assert heard == sounds


@pytest.mark.parametrize(("seat", "running", "jumps"), [(0, True, True), (0, False, False), (1, True, False)])
def test_the_playback_jumps_when_ones_own_clock_runs(staged, seat, running, jumps):
    window, table = staged()
    window.press(*"12345", K_RETURN)
    table.change(clocks=(Clock((seat,), 30, 30, running),))
    window.send()
    assert window.race.context.playback.caught_up == jumps


def test_the_player_is_told_which_cards_the_clock_put_in(stage):
    window = equipped.timed_out(stage)
    names = [card_name(card) for card in window.race.context.state.robots[0].registers]
    assert f"Registers 3 ({names[2]}), 4 ({names[3]}) and 5 ({names[4]}) were filled" in window.words()
    window.click("dismiss")
    assert "Time ran out" not in window.words()


def test_a_prompt_that_runs_out_takes_the_default_whatever_was_being_read(stage):
    window = equipped.losing(stage)
    table = window.app.app_state.table
    window.press("2")
    equipped.run_out(window, table)
    assert table.answers[-1] == Picked((Pick("brakes"),))
    assert "The answer to “Lose an Option” was: Brakes." in window.words()


def test_whoever_waits_in_the_draft_is_not_said_to_have_a_program(stage):
    window = equipped.drafting(stage)
    table = window.app.app_state.table
    table.answer = lambda prompt, choice: table.change(prompts=(), clocks=(Clock((1,), 9, 30, True),))
    window.press(K_RETURN)
    assert "Bo has 9 s left." in window.words() and "program" not in window.words()


def test_an_answer_in_the_last_second_is_in_time(staged):
    window, table = staged()
    table.change(clocks=(Clock((0,), 1, 30, True),))
    window.press(*"12345", K_RETURN)
    table.change(clocks=())
    assert "Time ran out" not in window.words()


def test_no_clock_gives_away_who_is_asked_before_the_playback_gets_there(staged):
    window, table = staged()
    window.press(*"12345", K_RETURN)
    table.change(clocks=(Clock((1,), 27, 30, False),))
    assert "27" not in [text for text, _shown, _rect in window.texts()]
    window.press("s")
    assert "27" in [text for text, _shown, _rect in window.texts()]
