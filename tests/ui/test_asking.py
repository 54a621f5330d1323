import pygame
import pytest
from msgspec.structs import replace
from pygame import K_ESCAPE, K_RETURN, Event

from roborally.courses.course import Course
from roborally.courses.library import built_in, load
from roborally.engine.board import Belt
from roborally.engine.geometry import Square
from roborally.engine.settings import Settings
from roborally.presenter.text import tooltips
from roborally.ui.race.layout import lay_out
from tests.ui.driver import SIZES
from tests.ui.staged import LONG_NAMES, NAMES
from tests.ui.test_every_screen import assert_text_fits, hammer


def rest_on(window, pixel):
    window.send(Event(pygame.MOUSEMOTION, pos=pixel))
    window.wait(400)
    return window.ui.tip[1] if window.ui.tip else None


@pytest.mark.parametrize("course", built_in(), ids=lambda course: course.name)
def test_every_square_that_does_something_says_what(staged, course):
    show, board = staged(course=course, names=NAMES[:1])[0].race.context, course.board
    for square in board.squares():
        topics = {meaning.topic for meaning in tooltips.of_square(show, square)}
        assert ("belts" in topics) == isinstance(board.tile(square), Belt)
        if "teams" not in topics:
            assert ("flags" in topics) == (square in board.flags)
        assert ("pushers" in topics) == any(each.square == square for each in board.pushers)
        assert topics or board.tile(square) is None


def test_the_pointer_asks_about_squares_robots_and_cards(staged):
    window, table = staged(robots={0: {"hand": (800, 70, 90, 110, 130)}})
    camera, state = window.viewer.camera, window.race.context.state
    assert "Flag 2" in rest_on(window, camera.center_of(table.engine.board.flags[1]))
    assert "Bo, from dock" in rest_on(window, camera.center_of(state.robots[1].square))
    assert "3 squares forward" in rest_on(window, window.spot("card:800"))


def test_no_answer_covers_the_board_while_robots_move(staged):
    window, table = staged()
    flag = window.viewer.camera.center_of(table.engine.board.flags[0])
    window.press(*"12345", K_RETURN)
    assert rest_on(window, flag) is None
    window.press(pygame.K_SPACE)
    assert rest_on(window, flag)


def test_the_keyboard_asks_too(staged):
    flag = load("Ring Road").board.flags[0]
    window, table = staged(robots={0: {"square": Square(flag.x, flag.y + 1)}})
    window.press(*"12345", "i", pygame.K_UP)
    assert "Flag 1" in window.ui.tip[1]
    window.press(K_RETURN)
    assert window.app.app_state.stack[-1].topic == "flags"
    assert not table.answers

    window.press(K_ESCAPE)
    window.tab_to("about-robot:2")
    assert "Chidi" in window.ui.tip[1]
    window.press(K_ESCAPE)
    assert not window.offers("about-robot:2")


def test_the_settings_are_one_key_away(staged):
    window, _ = staged(settings=Settings(lives=None, max_rounds=7))
    window.press("h")
    assert "Unlimited lives" in window.words()
    assert "At most 7 rounds" in window.words()
    window.press("h")
    assert window.offers("suggest")


def test_a_marker_points_to_a_flag_that_is_out_of_view(staged):
    small = load("Ring Road").board
    course = Course("Vast", replace(small, width=64, height=64, tiles=((None,) * 64,) * 64))
    window, _ = staged(course=course, names=("Ada",), robots={0: {"square": Square(60, 60), "flags": 1}})
    view = window.ui.points(window.viewer.camera.frame)
    ((text, place),) = [(text, rect) for text, _shown, rect in window.texts() if view.contains(rect)]
    assert text == "2"
    assert place.right < view.centerx
    assert place.bottom < view.centery


@pytest.mark.parametrize("course", ["Light Show", "Long Haul"])
def test_eight_long_names_are_shown_whole(staged, course):
    window, _ = staged(course=course, names=LONG_NAMES)
    for size in SIZES:
        window.resize(size)
        assert set(LONG_NAMES) <= {shown for _text, shown, _rect in window.texts()}


STATES = {
    "planning": "123",
    "settings": "h",
    "watching again": [*"12345", K_RETURN, K_RETURN, "s", "r", "."],
    "reading the log": [*"12345", K_RETURN, K_RETURN, "s", pygame.K_PAGEUP],
}


@pytest.mark.parametrize("course", ["Light Show", "Long Haul"])
@pytest.mark.parametrize("state", [*STATES, "out"])
def test_text_fits_and_no_input_upsets(language, staged, course, state):
    out = {0: {"lives": 0, "on_board": False, "hand": ()}} if state == "out" else None
    window, table = staged(course=course, names=LONG_NAMES, robots=out, settings=Settings(max_rounds=3))
    if out:
        table.view = replace(table.view, address=None)
    window.press(*STATES.get(state, ()))
    window.wait(200)
    assert_text_fits(window)
    hammer(window, f"{language} {course} {state}", actions=40)


def test_the_pointer_is_silent_on_plain_floor_after_a_key_and_while_robots_move(staged):
    window, table = staged()
    camera = window.viewer.camera
    assert rest_on(window, camera.center_of((4, 1))) is None
    assert "Flag 2" in rest_on(window, camera.center_of(table.engine.board.flags[1]))
    window.press("1")
    assert window.ui.tip is None

    roster = lay_out(window.ui.area, table.view.race).roster[1].center
    assert "Bo, from dock" in rest_on(window, roster)
    window.press(*"2345", K_RETURN)
    assert rest_on(window, roster) is None


@pytest.mark.parametrize(("course", "words"), [("First Shift", "A wall runs"), ("Ring Road", "fall off")])
def test_the_tables_settings_tell_the_edges_that_the_board_has(staged, course, words):
    window, _ = staged(course=course)
    window.press("h")
    assert words in window.words()
