"""What the race screen must keep clear when room is short."""

import pytest
from pygame import K_ESCAPE, K_RETURN

from roborally.engine import events
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import Mark
from roborally.presenter.log import Log
from roborally.presenter.text.log_lines import LogLine
from roborally.presenter.text.objectives import targets
from roborally.presenter.tutorial.lessons import LESSONS
from roborally.ui.kit import fonts
from roborally.ui.race.layout import lay_out
from tests.ui.equipped import ASLEEP, HAND, bare
from tests.ui.staged import LONG_NAMES, NAMES

SMALL = (1024, 640)


def wide(rules=()):
    return bare("Drag Strip", rules)


def said_in(window, panel):
    rect = getattr(lay_out(window.ui.area, window.race.context.race), panel)
    return [shown.strip() for _, shown, place in window.texts() if rect.collidepoint(place.center)]


def play_until(window, kind):
    window.press(*"12345", K_RETURN, " ")
    playback, moments = window.race.context.playback, window.race.context.race.moments
    playback.seek(next(at for at, each in enumerate(moments) if isinstance(each.event, kind)) + 1)


def test_the_next_flag_is_named_on_its_own_square(staged):
    window, table = staged(SMALL)
    square = window.viewer.camera.rect_of(table.engine.board.flags[0])
    assert any(text == "Next" and square.collidepoint(place.center) for text, _, place in window.texts())


def test_a_person_with_a_racer_and_a_blocker_does_not_share_the_screen(staged):
    window, table = staged(people=2)
    show = window.race.context
    assert show.is_shared and show.own_robot is None
    table.change_seat(0, blocks_for=1)
    window.press(K_ESCAPE)
    assert not show.is_shared and show.own_robot.seat == 1
    window.click("drivers")
    assert window.offers("hand-to-bot:0") and window.offers("hand-to-bot:1")


def test_the_one_line_log_shows_the_latest_event_and_no_heading(staged):
    window, _ = staged(SMALL, course=wide())
    window.race.log.add(lambda: [LogLine("Ada fell"), LogLine("Round 2", kind="heading")])
    assert "Ada fell" in said_in(window, "note")


def test_a_chain_that_is_pushed_twice_is_counted():
    log = Log()
    log.add(lambda: [LogLine(f"Ada pushed {other}", "Ada") for other in ("Bo", "Fay") * 2])
    assert [line.text for line in log.newest_first()] == ["Ada pushed Fay ×2", "Ada pushed Bo ×2"]


def test_a_narrow_log_cuts_long_names_and_starts_with_a_whole_line(staged):
    window, _ = staged(SMALL, names=LONG_NAMES)
    name, other = LONG_NAMES[:2]
    fall = LogLine(f"{name} was pushed off the board by {other}", name, other=other)
    window.race.log.add(lambda: [fall])
    rows = said_in(window, "log")
    assert "Ada…" in rows and rows[0].endswith("Bo…")

    window.race.log.add(lambda: [LogLine(news) for news in ("One", "Two", "Three")])
    assert said_in(window, "log")[:4] == ["Three", "Two", "One", "Say something…"]


def test_the_log_calls_an_upgrade_site_by_its_name(staged):
    here = {"square": Square(5, 5), "hand": (70, 80, 90, 100, 110)}
    window, _ = staged(names=NAMES[:1], robots={0: here})
    window.press(*"12345", K_RETURN, "s")
    assert "Ada stopped on an upgrade site: a new archive" in [
        each.text for each in window.race.log.newest_first()
    ]


def test_a_controlled_robot_is_listed_after_its_controller_with_that_card(staged):
    robots = {
        0: {"marks": (Mark("controlling"),), "hand": HAND, "square": Square(4, 3), "facing": Direction.E},
        1: {"marks": (Mark("controlled", 0),), "hand": (800, 810, 820, 830, 840)},
        2: ASLEEP,
    }
    window, _ = staged(course=bare("First Shift"), robots=robots)
    play_until(window, events.Revealed)
    words = [each for each in said_in(window, "played")[2:] if each]
    assert words[:6] == ["490", "Move 1", "Ada", "Move 1", "copies", "Bo"]


def test_a_narrow_heading_cuts_the_name_and_keeps_the_card(staged):
    window, _ = staged(SMALL, course=wide(), names=LONG_NAMES[:1], robots={0: {"hand": HAND}})
    play_until(window, events.CardPlayed)
    assert "Ada…: Move 1" in said_in(window, "heading")


def test_rules_that_find_no_room_are_counted_and_a_narrow_roster_says_who_you_are(staged):
    window, _ = staged(SMALL, course=bare("First Shift", ("no_power_down", "option_sites", "slow_reentry")))
    assert "+2" in said_in(window, "title")
    assert "you" in [text for text, _, _ in window.texts()]


def test_a_large_course_opens_near_the_robot_at_a_readable_size(staged):
    window, _ = staged(SMALL, course="Night Shift")
    camera = window.viewer.camera
    assert camera.size == 32
    assert camera.frame.contains(camera.rect_of(window.race.context.own_robot.square))


@pytest.mark.parametrize("lesson", [LESSONS[at] for at in (5, 6, 9)], ids=lambda lesson: lesson.name)
def test_a_lesson_that_is_not_about_a_flag_marks_none(lesson):
    start = lesson.position.dealt()
    assert targets(lesson.board, start, start.robots[0]) == []


@pytest.mark.parametrize("end", ["Move 1", "Move (690).", "Brunt ×2", "par …"])
def test_no_lone_number_or_ellipsis_is_left_for_the_last_line(end):
    text, style = f"Ada played {end}", fonts.plain(13)
    assert fonts.wrap(text, style, 1, fonts.measure(text, style, 1) - 1) == ("Ada played", end)
