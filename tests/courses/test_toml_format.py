import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from roborally.courses.checks import problems
from roborally.courses.course import Course, CourseError
from roborally.courses.toml_format import dumps, parse
from roborally.engine.board import Belt, Dock, Gear, Laser, Panel, Pit, Pusher, RepairSite, Wall
from roborally.engine.geometry import Direction, Square
from roborally.engine.settings import Timer
from tests.courses.mangling import SAMPLES, SAVED_AS, assert_mangling_is_handled
from tests.engine.strategies import boards

N, E, S, W = Direction
SAMPLE = (SAMPLES / "version-1.toml").read_text("utf-8")
SAMPLE_2 = (SAMPLES / "version-2.toml").read_text("utf-8")
each_sample = pytest.mark.parametrize("sample", [SAMPLE, SAMPLE_2], ids=["version 1", "version 2"])


def file(board="D1> F1", header='version = 1\nname = "Test"'):
    return f"{header}\nboard = '''\n{board}\n'''\n"


def with_keys(keys, board="D1> F1"):
    return file(board, f'version = 2\nname = "Test"\n{keys}')


def panels(*places):
    return f"boards = [{', '.join(f'{{x = {x}, y = {y}, size = {size}}}' for x, y, size in places)}]"


def test_version_1_opens():
    course = parse(SAMPLE)
    board = course.board

    assert (course.name, course.description, course.difficulty) == ("Sampler", "One of everything.", "hard")
    assert board.tiles == (
        (None, Belt(N), Belt(E), Belt(S)),
        (Belt(W), Belt(N, True), Belt(E, True), Belt(S, True)),
        (Belt(W, True), Gear(1), Gear(-1), Pit()),
        (RepairSite(), RepairSite(upgrade=True), None, None),
        (None, None, None, None),
    )
    assert board.flags == ((2, 3), (3, 1))
    assert board.docks == (Dock((0, 4), N), Dock((1, 4), E))
    assert board.lasers == (Laser((0, 0), E, 1), Laser((3, 4), N, 2), Laser((3, 4), W, 3))
    assert board.pushers == (Pusher((2, 4), N, (2, 4)), Pusher((3, 3), W, (1, 3, 5)))
    drawn = {*(((x, 0), N) for x in range(4)), ((0, 0), W), ((3, 1), E), ((2, 2), N), ((2, 2), W)}
    implied = {((3, 3), E), ((2, 4), S), ((3, 4), S), ((3, 4), E)}
    assert {(wall.square, wall.side) for wall in board.walls} == drawn | implied


def test_version_2_opens():
    course = parse(SAMPLE_2)

    assert (course.name, course.purpose, course.players, course.rounds) == ("Sampler", "Every key", (2, 3), 7)
    assert course.timer == Timer("everyone", 45)
    assert course.board.rules == ("rotating_boards", "double_lasers")
    assert course.board.panels == (Panel(0, 0, 2), Panel(2, 0, 2))
    assert course.board.flags == ((0, 0), (3, 1))


def test_a_course_that_uses_no_new_key_is_written_as_the_first_release_wrote_it():
    header = 'version = 1\nname = "Sampler"\ndescription = "One of everything."\ndifficulty = "hard"\n\nboard'

    assert dumps(parse(SAMPLE.replace("version = 1", "version = 2"))).startswith(header)


@pytest.mark.parametrize(
    "keys",
    [
        'purpose = "Fun"',
        "players = [1, 1]",
        "rounds = 1",
        'rules = ["slow_reentry"]',
        'rules = ["sand_timer"]',
        'rules = ["sand_timer(45)"]',
        'rules = ["fixed_timer(30)"]',
        "boards = [{ x = 1, y = 0, size = 1 }]",
    ],
)
def test_any_new_key_is_kept_and_calls_for_version_2(keys):
    assert dumps(parse(with_keys(keys))).startswith(f'version = 2\nname = "Test"\n{keys}\n')


@pytest.mark.parametrize(
    ("rule", "timer"), [("Sand_Timer", Timer("last", 30)), (" fixed_timer ( 60 ) ", Timer("everyone", 60))]
)
def test_a_timer_is_no_rule_of_the_board(rule, timer):
    course = parse(with_keys(f'rules = ["{rule}"]'))

    assert (course.timer, course.board.rules) == (timer, ())


def test_a_battle_needs_no_flag_and_capture_the_flag_no_dock():
    battle = parse(with_keys('rules = ["team_battle"]', "D1> D2> D3> D4>"))
    homes = "F1 . . . . F2" + "\n. . . . . ." * 2
    capture = parse(with_keys(f'rules = ["capture_the_flag"]\n{panels((0, 0, 3), (3, 0, 3))}', homes))

    assert battle.board.flags == capture.board.docks == ()
    assert [parse(dumps(course)) for course in (battle, capture)] == [battle, capture]


def test_the_example_in_the_manual_is_a_sound_course():
    manual = (Path(__file__).parents[2] / "docs" / "players" / "courses.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]

    assert list(problems(parse(example).board)) == []
    assert dumps(parse(example)) == example


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(boards, st.from_regex(r"[!-~é机]{1,9}( [!-~]{1,9})?", fullmatch=True), st.sampled_from([None, "easy"]))
def test_every_course_survives_a_save_and_load(board, words, difficulty):
    course = Course(words, board, words, difficulty)

    assert parse(dumps(course)) == course


def test_the_largest_and_busiest_course_can_be_saved_and_loaded():
    crowded = ">>," + ",".join(f"L3{arrow},P12345{arrow}" for arrow in "^>v<")
    rows = [[crowded if x == y < 62 else "vv" for x in range(64)] for y in range(64)]
    rows[0][1:3] = "D1^", "F1"
    course = parse(file("\n".join("|".join(row) for row in rows)))

    assert parse(dumps(course)) == course


@each_sample
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_gives_the_same_course_however_it_was_saved(way, sample):
    assert parse(SAVED_AS[way](sample)) == parse(sample)


@each_sample
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_prose(case, sample):
    course = parse(sample)
    prose = {key: case(getattr(course, key)) for key in ("name", "description", "purpose")}

    assert parse(case(sample)) == replace(course, **prose)


def test_lines_without_walls_can_be_left_out():
    assert parse(file("D1v\nF1")) == parse(file("+ +\nD1v\n+ +\nF1\n+ +"))


def test_a_laser_has_its_wall_whether_or_not_it_is_drawn():
    course = parse(file("D1> L1< F1"))

    assert course == parse(file("D1> L1<|F1"))
    assert course.board.walls == (Wall(Square(1, 0), E),)


def test_a_description_may_be_wrapped():
    course = parse(file(header='version = 1\nname = "Test"\ndescription = """\nTwo\n  lines."""'))

    assert course.description == "Two lines."


FAULTS = {
    "A course needs the line: version = 3": file(header='name = "Test"'),
    "needs the line: version": file(header='version = true\nname = "Test"'),
    "newer format": file(header='version = 4\nname = "Test"\nweather = []'),
    "The key 'rule' is unknown": file() + "rule = []",
    "The key 'rules' needs the line: version = 2": file() + "rules = []",
    "The key 'floor' needs the line: version = 3": with_keys('floor = "night"'),
    "The floor 'lava' is not one of steel, ": file(header='version = 3\nname = "Test"\nfloor = "lava"'),
    "The key 'NAME' is given twice": file() + 'NAME = "Other"',
    "The key 'name' is missing": file(header="version = 1"),
    "The key 'board' must be text": 'version = 1\nname = "Test"\nboard = [1]',
    "The name is empty": file(header='version = 1\nname = " "'),
    "The name has 41 characters; the limit is 40": file(header=f'version = 1\nname = "{"x" * 41}"'),
    "The description has 161 characters": file() + f'description = "{"x" * 161}"',
    r"name holds the control character '\x1b'": file(header='version = 1\nname = "\\u001b[2J"'),
    r"description holds the control character '\u202e'": file() + 'description = "\u202eabc"',
    "The difficulty 'brutal' is not one of easy, medium, hard": file() + 'difficulty = "brutal"',
    "line 2": file(header="version = 1\nname = Test"),
    "nested too deeply": "x = " + "[" * 100_000,
    "Line 1 is too long": "a." * 90_000 + "a = 1",
    "over 50 lines have = or ]": "".join(f"key{number} = 1\n" for number in range(51)),
    "kkk…kkk": f"[{'k' * 9000}]\n" * 2,
    "200 KB at most": file() + "#" * 200_000,
    "The board is 65×1 squares": file("D1> F1" + " R" * 63),
    "The board is 1×65 squares": file("D1>\nF1" + "\nR" * 63),
    "The board is 0×0 squares": file(""),
    "The row from (0, 0) has 3 squares; others have 2": file("D1> F1 .\n. .\n. ."),
    "The line of walls below (0, 0) needs 3 + signs": file("D1> F1\n+--+"),
    "The wall above (1, 0) is '=='": file("+--+==+\nD1> F1"),
    "Square (2, 0) has the unknown symbol 'L4>'": file("D1> F1 L4>"),
    "Square (2, 0) can be only one of": file("D1> F1 >,GR"),
    "Square (2, 0) has flag 1, which is already on (1, 0)": file("D1> F1 F1"),
    "Square (2, 0) has flag 3, but there is no flag 2": file("D1> F1 F3"),
    "Square (2, 0) has flag 9; flags are numbered 1 to 8": file("D1> F1 F9"),
    "Square (2, 0) has dock 9; docks are numbered 1 to 8": file("D1> F1 D9>"),
    "Square (0, 0) has two docks": file("D1>,D2> F1"),
    "Square (1, 0) has flag 1 over a pit": file("D1> F1,##"),
    "Square (0, 0) has dock 1 over a pit": file("##,D1> F1"),
    "Square (1, 0) has two lasers on the same wall": file("D1> F1,L1>,L2>"),
    "the limit is 500 lasers and pushers": file(("L1> " * 64 + "\n") * 8),
    "no flag": file("D1>"),
    "no dock": file("F1"),
    "The board has no flag": with_keys('rules = ["team_race"]', "D1> D2> D3> D4>"),
    "The board has no dock": with_keys('rules = ["flag_control"]', "F1 F2"),
    "The purpose has 41 characters": with_keys(f'purpose = "{"x" * 41}"'),
    "'players' must give the fewest and the most": with_keys('players = "2-8"'),
    "the fewest and then the most, from 1 to 8": with_keys("players = [2, 1]"),
    "'rounds' must be a whole number": with_keys("rounds = true"),
    "The rounds must be from 1 to 9999": with_keys("rounds = 0"),
    "'rules' must be a list of names": with_keys('rules = "superbot"'),
    "There is no rule 'superboat'": with_keys('rules = ["superboat"]'),
    "superbot and team_race each say who wins": with_keys('rules = ["superbot", "team_race"]'),
    "more than one timer": with_keys('rules = ["sand_timer", "fixed_timer(30)"]'),
    "The rule 'fixed_timer' is not": with_keys('rules = ["fixed_timer"]'),
    "with 1 to 3600 seconds": with_keys('rules = ["fixed_timer(3601)"]'),
    "'boards' must be a list such as": with_keys("boards = [{ x = 0, y = 0 }]"),
    "The key 'X' is given twice": with_keys("boards = [{ x = 0, X = 1, y = 0, size = 1 }]"),
    "has 5 boards; the limit is 4": with_keys(panels(*[(x, 0, 1) for x in range(5)]), "D1> F1 . . ."),
    "The size of board 1 must be at least 1": with_keys(panels((0, 0, 0))),
    "Board 1 is not inside the 2×1 picture": with_keys(panels((0, 0, 2))),
    "Board 2 is not inside": with_keys(panels((0, 0, 1), (-1, 0, 1))),
    "Boards 1 and 2 overlap at (1, 1)": with_keys(panels((1, 0, 2), (0, 1, 2)), "D1> F1 .\n. . .\n. . ."),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_file_gets_the_place_and_the_cause(message):
    with pytest.raises(CourseError, match=re.escape(message)):
        parse(FAULTS[message])


@each_sample
def test_a_mangled_file_is_read_or_refused(sample):
    assert_mangling_is_handled(parse, sample)
