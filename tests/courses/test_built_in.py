from itertools import groupby

import pytest

from roborally.courses.checks import problems
from roborally.courses.length import estimate
from roborally.courses.library import built_in
from roborally.courses.rules import rule_words, seating_obstacle
from roborally.courses.toml_format import dumps, parse
from roborally.engine.board import Belt, Gear, Pit, RepairSite

each_course = pytest.mark.parametrize("course", built_in(), ids=lambda course: course.name)


def kind(course):
    if seating_obstacle(course.board, 5) and "racer_and_blocker" not in course.board.rules:
        return "teams"
    return "a rule" if course.board.rules or course.timer else "plain"


def test_each_kind_of_course_runs_from_easy_to_hard():
    runs = [(name, [each.difficulty for each in run]) for name, run in groupby(built_in(), kind)]

    assert [name for name, _ in runs] == ["plain", "a rule", "teams"]
    assert len(dict(runs)["plain"]) >= 24
    for _, levels in runs:
        assert levels == sorted(levels, key=["easy", "medium", "hard"].index)


def test_no_two_courses_share_a_name():
    assert len({course.name.casefold() for course in built_in()}) == len(built_in())


def test_every_rule_has_a_course():
    assert {rule for course in built_in() for rule in course.board.rules} == set(rule_words())
    assert any(course.timer and course.timer.times == "everyone" for course in built_in())


def test_between_them_the_courses_use_every_element():
    boards = [course.board for course in built_in()]
    tiles = {board.tile(square) for board in boards for square in board.squares()}

    assert {Pit(), Gear(1), Gear(-1), RepairSite(), RepairSite(upgrade=True)} <= tiles
    assert {tile.express for tile in tiles if isinstance(tile, Belt)} == {False, True}
    assert {laser.beams for board in boards for laser in board.lasers} == {1, 2, 3}
    assert {pusher.phases for board in boards for pusher in board.pushers} == {(1, 3, 5), (2, 4)}


def test_nobody_can_fall_on_the_first_course():
    board = built_in()[0].board

    assert board.walled().walls == board.walls
    assert not any(map(board.is_fatal, board.squares()))


@each_course
def test_a_course_is_complete_and_sound(course):
    assert course.board.seats == 8
    assert all((course.description, course.purpose, course.players))
    assert list(problems(course.board)) == []
    assert parse(dumps(course)) == course


@each_course
def test_bots_finish(course):
    assert estimate(course.board, players=4, games=1).finished
