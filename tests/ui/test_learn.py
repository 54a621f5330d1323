"""The tutorial and the rules page, through the window's own events."""

import json
import socket
from functools import partial

import pytest
from pygame import K_DOWN, K_ESCAPE, K_RETURN, K_UP

from roborally.presenter.text.rules import TOPICS, article
from roborally.presenter.tutorial.coaching import script
from roborally.presenter.tutorial.lessons import LESSONS
from roborally.table.table import Table
from roborally.ui.rules.examples import EXAMPLES, worked_out
from roborally.ui.rules.screen import RulesPage
from roborally.ui.tutorial.lesson import LessonScreen
from roborally.ui.tutorial.screen import Learn
from roborally.words import LANGUAGES
from tests.ui.driver import SIZES
from tests.ui.staged import StagedTable
from tests.ui.test_every_screen import assert_text_fits, hammer
from tests.ui.test_learn_lessons import play_out

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda each: each.name)


@pytest.fixture
def plans(monkeypatch):
    """Those of the tables that were opened."""
    opened = []

    def local(plan, preferences):
        opened.append(plan)
        return StagedTable(names=("Ada",))

    monkeypatch.setattr(Table, "local", local)
    return opened


@pytest.fixture
def window(open_window, plans):
    window = open_window(size=(1024, 640))
    window.app.app_state.show(Learn(window.app.app_state))
    window.send()
    return window


def done(window):
    return window.app.app_state.preferences.lessons_done


def play(window, lesson, cards):
    """Up to the verdict."""
    if lesson.name == "power_down" and cards == lesson.solution:
        window.press("p")
    keys = [str(lesson.hand.index(card) + 1) for card in cards]
    for pair in lesson.pairs if cards == lesson.solution else ():
        keys[pair.register + 1 : pair.register + 1] = "c", str(lesson.hand.index(pair.card) + 1)
    window.press(*keys, K_RETURN)
    for _ in range(10):
        window.send(ms=60_000)
        if window.offers("retry"):
            return
        if window.offers("confirm"):
            window.press(K_RETURN)
    raise AssertionError(f"no verdict; the window says {window.words()}")


def as_dealt(lesson):
    return lesson.hand[: len(lesson.solution)]


def test_the_whole_tutorial_leads_by_keyboard_to_a_race_against_bots(window, plans, monkeypatch, tmp_path):
    monkeypatch.delattr(socket, "socket")
    window.press(K_RETURN)
    for lesson in LESSONS:
        assert lesson.name not in done(window)
        play(window, lesson, lesson.solution)
        assert lesson.name in done(window)
        window.press(K_RETURN)
    assert not plans
    assert not list(tmp_path.glob("XDG_DATA_HOME/**/*.jsonl"))
    window.press(K_RETURN)
    assert len(plans) == 1
    assert plans[0].bots
    assert window.race
    assert not window.app.app_state.stack


@every_lesson
def test_a_wrong_program_earns_a_hint_and_no_tick(window, lesson):
    window.click(f"lesson:{lesson.name}")
    assert script(lesson).hint not in window.words()
    play(window, lesson, as_dealt(lesson))
    assert done(window) == ()
    window.press(K_RETURN)
    assert script(lesson).hint in window.words()
    assert window.offers(f"card:{lesson.hand[0]}")


def test_a_second_miss_gives_the_answer_away(window):
    lesson = LESSONS[0]
    window.click("start")
    for told in (False, True):
        play(window, lesson, as_dealt(lesson))
        window.click("retry")
        assert ("Move 2, Right, Move 3, Left, Move 1" in window.words()) == told


def test_a_skipped_lesson_has_no_tick_and_is_the_next_one_offered(window):
    window.click("start")
    window.click("skip-lesson")
    play(window, LESSONS[1], LESSONS[1].solution)
    window.press(K_ESCAPE)
    assert done(window) == (LESSONS[1].name,)
    assert "Start lesson 1" in window.words()


def test_the_lessons_that_were_done_in_release_0_3_0_stay_done(open_window, tmp_path):
    earlier = ["cards", "flags", "belts", "lasers", "pushing", "archives", "power_down"]
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "preferences.json").write_text(
        json.dumps({"name": "Ada", "lessons_done": earlier})
    )
    window = open_window()
    assert "7 of 11 lessons done" in window.words()
    window.click("learn")
    assert "Start lesson 8" in window.words()


def test_the_focus_does_not_stay_on_skip(window):
    window.click("start")
    window.tab_to("skip-lesson")
    window.press(K_RETURN, K_RETURN)
    assert "LESSON 2 OF 11" in window.words()


def test_a_lesson_leads_to_its_rule_and_back_with_the_cards_in_place(window):
    window.press("3", "1")
    before = window.words()
    window.click("rule")
    assert article("belts").points[0] in window.words()
    window.press(K_ESCAPE)
    assert window.words() == before


def test_the_arrow_keys_go_round_every_rule_and_escape_goes_back(window):
    window.press("r")
    for topic in TOPICS:
        assert article(topic).points[-1] in window.words()
        window.press(K_DOWN)
    window.press(K_UP)
    assert article(TOPICS[-1]).caption in window.words()
    window.press(K_ESCAPE)
    assert window.offers("start")


@pytest.mark.parametrize(
    ("topic", "claim"),
    [
        ("goal", [{"flags": 1}]),
        ("round", [{"square": (1, 2), "facing": "N"}]),
        ("cards", [{"square": (1, 1)}, {"square": (2, 1)}]),
        ("walls", [{"square": (1, 1), "damage": 0}]),
        ("pushing", [{"square": (1, 1)}, {"square": (2, 1)}, {"square": (3, 1)}]),
        ("belts", [{"square": (2, 0), "facing": "S"}]),
        ("pushers", [{"square": (1, 1)}, {"square": (3, 1)}]),
        ("gears", [{"facing": "S"}, {"facing": "N"}]),
        ("lasers", [{"damage": 2}, {"damage": 1}]),
        ("damage", [{"locked": range(4, 5)}]),
        ("flags", [{"flags": 0}, {"flags": 1}]),
        ("archives", [{"archive": (2, 1)}]),
        ("repairs", [{"damage": 2}, {"damage": 2}]),
        ("power_down", [{"damage": 0, "powered_down": True}]),
        ("destruction", [{"on_board": False}]),
        ("reentry", [{"on_board": True, "square": (0, 1), "damage": 2}]),
    ],
)
def test_an_example_shows_what_its_caption_says(topic, claim):
    robots = worked_out(EXAMPLES[topic])[-1].robots
    assert [
        {key: getattr(robot, key) for key in each} for robot, each in zip(robots, claim, strict=True)
    ] == claim


@pytest.mark.parametrize("size", SIZES)
def test_the_text_fits(window, size):
    fits, app_state = partial(assert_text_fits, window, LANGUAGES, [size]), window.app.app_state
    fits()
    for topic in TOPICS:
        app_state.show(RulesPage(app_state, topic))
        fits()
        app_state.back()
    for lesson in LESSONS:
        for cards in (as_dealt(lesson), lesson.solution):
            app_state.show(attempt := LessonScreen(app_state, lesson, app_state.back, app_state.back))
            # After two misses the goal is at its longest.
            for each in (as_dealt(lesson), as_dealt(lesson), cards):
                attempt.presenter.try_again()
                pairs = lesson.pairs if each == lesson.solution else ()
                play_out(attempt.presenter.attempt.table, each, pairs=pairs)
                attempt.update(0)
                attempt.update(60_000)
            fits()
            assert window.offers("retry")
            app_state.back()
    fits()


@pytest.mark.parametrize("way_in", "r168")
def test_random_input_upsets_nothing(window, way_in):
    window.press(way_in)
    hammer(window, way_in, actions=80)
