import pytest

from roborally import bots
from roborally.courses.checks import problems
from roborally.courses.course import CourseError
from roborally.courses.library import built_in, load
from roborally.courses.toml_format import dumps, parse
from roborally.engine.board import Belt, Gear, Pit, RepairSite
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from tests.courses.mangling import SAMPLES, SAVED_AS

each_course = pytest.mark.parametrize("course", built_in(), ids=lambda course: course.name)


def test_the_courses_run_from_easy_to_hard():
    levels = [course.difficulty for course in built_in()]

    assert levels == sorted(levels, key=["easy", "medium", "hard"].index)
    assert len({course.name.casefold() for course in built_in()}) == len(levels) >= 8


def test_between_them_the_courses_use_every_element():
    boards = [course.board for course in built_in()]
    tiles = {board.tile(square) for board in boards for square in board.squares()}

    assert {Pit(), Gear(1), Gear(-1), RepairSite(), RepairSite(upgrade=True)} <= tiles
    assert {tile.express for tile in tiles if isinstance(tile, Belt)} == {False, True}
    assert {laser.beams for board in boards for laser in board.lasers} == {1, 2, 3}
    assert {pusher.phases for board in boards for pusher in board.pushers} == {(1, 3, 5), (2, 4)}


def test_nobody_can_fall_on_the_first_course():
    board = built_in()[0].board

    assert board.walled() == board
    assert not any(map(board.is_fatal, board.squares()))


@each_course
def test_a_course_is_complete_and_sound(course):
    assert len(course.board.docks) == 8
    assert course.description
    assert list(problems(course.board)) == []
    assert parse(dumps(course)) == course


@each_course
@pytest.mark.parametrize("seats", [1, 8])
def test_bots_finish(course, seats):
    race = Race(course.board, Settings(max_rounds=40), seats)

    list(play_out(race, bots.choose, seed=1))

    assert any(robot.finished for robot in race.state.robots)


def test_a_built_in_name_is_found_in_any_letter_case():
    assert load("rING roaD").name == "Ring Road"


@pytest.mark.parametrize("sample", ["version-1.toml", "fiasko.txt"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_of_either_format_is_found_in_the_folder(sample, way, tmp_path):
    (tmp_path / sample).write_bytes(SAVED_AS[way]((SAMPLES / sample).read_text("utf-8")).encode())

    assert load(sample, tmp_path) == load(str(SAMPLES / sample))


def test_a_fiasko_board_is_named_after_its_file(tmp_path):
    (tmp_path / "Two_Words.txt").write_bytes((SAMPLES / "fiasko.txt").read_bytes())

    assert load("Two_Words.txt", tmp_path).name == "Two Words"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 1".encode("utf-16"), "is not UTF-8"),
        (b"#" * 200_001, "200 KB at most"),
        (b"", "mine.toml: A course needs the line"),
    ],
    ids=["UTF-16", "too long", "empty"],
)
def test_a_file_that_is_no_course_is_refused(content, message, tmp_path):
    (tmp_path / "mine.toml").write_bytes(content)

    with pytest.raises(CourseError, match=message):
        load("mine.toml", tmp_path)


@pytest.mark.parametrize(
    ("name", "message"),
    [("Ring Raod", "neither a file nor .*Ring Road"), (".", "cannot be read"), ("a\0b", "name of a file")],
)
def test_a_name_that_leads_nowhere_is_refused(name, message, tmp_path):
    with pytest.raises(CourseError, match=message):
        load(name, tmp_path)
