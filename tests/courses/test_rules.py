import pytest
from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.courses.rules import conflict, rule_words, seating_obstacle, settings_obstacle
from roborally.engine.board import Panel
from roborally.engine.options import OPTIONS
from roborally.engine.settings import Settings
from roborally.engine.variants import COURSE_RULES
from roborally.table.lobby.seating import settings_for
from tests.engine.scenes import picture
from tests.engine.strategies import board_with_rules

PLAIN = picture("A^ F1 . F2").board


def test_every_course_rule_has_its_words():
    assert rule_words().keys() == COURSE_RULES.keys()


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (("teleporters",), "no rule 'teleporters'"),
        (("superbot", "superbot"), "named twice"),
        (("superbot", "team_race"), "each say who wins"),
        (("moving_flags", "rotating_boards"), "where a flag stands"),
        (("flag_control", "rotating_boards"), "no board would turn"),
        (("moving_flags",), "a flag on a belt"),
        (("rotating_boards",), "boards marked out"),
        (("team_battle",), "has no flags"),
        (("capture_the_flag",), "two boards"),
        (("team_race",), "four docks"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused_with_the_reason(rules, reason):
    assert reason in conflict(replace(PLAIN, rules=rules))


def test_capture_the_flag_needs_room_and_no_docks():
    board = replace(PLAIN, rules=("capture_the_flag",), panels=(Panel(1, 0, 1), Panel(3, 0, 1)))

    assert "no docks" in conflict(board)
    assert "eight squares" in conflict(replace(board, docks=()))
    assert not conflict(board_with_rules(1, "capture_the_flag", "double_lasers", "slow_reentry"))


@pytest.mark.parametrize(
    ("rule", "seats"),
    [("superbot", range(1, 9)), ("team_relay", (4, 6, 8)), ("racer_and_blocker", (4, 6, 8))],
)
def test_how_many_robots_can_play(rule, seats):
    assert [n for n in range(1, 9) if not seating_obstacle(replace(PLAIN, rules=(rule,)), n)] == list(seats)


@pytest.mark.parametrize(
    ("rule", "spoilt"),
    [("option_draft", {"options": False}), ("superbot", {"finish": "all"}), ("team_battle", {"lives": None})],
)
def test_settings_that_would_spoil_a_rule_are_an_obstacle(rule, spoilt):
    board, settings = replace(PLAIN, rules=(rule,)), Settings(options=True)

    assert not settings_obstacle(board, settings)
    assert settings_obstacle(board, replace(settings, **spoilt))


@pytest.mark.parametrize(
    ("rules", "kept", "is_refused"),
    [
        (("starting_option",), None, True),
        (("starting_option",), "brakes", False),
        (("option_sites", "no_power_down"), "circuit_breaker", True),  # which that course leaves out
        ((), None, False),
    ],
)
def test_a_course_that_hands_out_options_needs_one_in_the_deck(rules, kept, is_refused):
    settings = Settings(options=True, options_left_out=tuple(OPTIONS.keys() - {kept}))

    assert bool(settings_obstacle(replace(PLAIN, rules=rules), settings)) == is_refused


def test_choosing_such_a_course_refills_an_empty_deck_and_keeps_the_other_settings():
    course = next(each for each in built_in() if each.board.rules == ("starting_option",))
    settings = Settings(lives=None, finish="all", options=True)

    assert settings_for(course, replace(settings, options_left_out=tuple(OPTIONS))) == settings
