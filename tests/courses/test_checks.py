import pytest
from msgspec.structs import replace

from roborally.courses.checks import problems
from roborally.courses.drawing import read
from roborally.engine.board import Panel
from roborally.engine.geometry import Square

TRAPPED = "A robot on {} is trapped: it can neither get out nor be destroyed."
STRANDED = "A robot that archives on {} is trapped: it re-enters there, with no way back."

BOARDS = {
    "D1> . F1 F2": [],
    "D1> > >,F1 .": [],
    "D1> ## F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "D1^ D2> | F1": ["Flag 1 on (2, 0) cannot be reached from any dock."],
    "D1> | D2> F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "D1> F1 | F2": ["Flag 2 on (2, 0) cannot be reached from flag 1 on (1, 0)."],
    # One can walk there, but the belt always takes one off again before flags are touched.
    "D1> . <,F1": ["Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."],
    "F1 ## <,D1^": ["Every program falls from dock 1 on (2, 0)."],
    "L1> D1> F1": ["A laser fires at dock 1 on (1, 0)."],
    "L1> | D1> F1": [],
    "D1> F1 D2^": ["The robot at dock 1 on (0, 0) starts with its laser aimed at dock 2 on (2, 0)."],
    "D1> F1 D2<": [
        "The robot at dock 1 on (0, 0) starts with its laser aimed at dock 2 on (2, 0).",
        "The robot at dock 2 on (2, 0) starts with its laser aimed at dock 1 on (0, 0).",
    ],
}


def texts(board):
    return [problem.text for problem in problems(board)]


@pytest.mark.parametrize("picture", BOARDS)
def test_problems_are_named_with_their_squares(picture):
    assert texts(read(picture)) == BOARDS[picture]


def test_a_problem_has_the_square_to_mark():
    assert [each.square for each in problems(read("L1> D1> | F1"))] == [Square(1, 0), Square(2, 0)]


def cellar(beyond, door="vv"):
    """A belt at the corner carries back whoever tries to come up again."""
    return read(f"D1> F1 {door} | . . \n +-+-+ +-+-+ \n . . | {beyond}").walled()


def test_a_place_with_a_way_in_and_none_out_is_one_trap():
    assert texts(cellar(". . .")) == [TRAPPED.format("(2, 1)")]


def test_a_way_back_makes_it_no_trap():
    assert texts(cellar(". . .", door=".")) == []


@pytest.mark.parametrize("beyond", [". . ##", ". . L1<"])
def test_a_way_to_be_destroyed_makes_it_no_trap(beyond):
    assert texts(cellar(beyond)) == []


def test_being_destroyed_is_no_way_out_once_the_archive_is_inside():
    assert texts(cellar(". R ##")) == [STRANDED.format("(3, 1)")]


def test_a_room_that_nobody_can_enter_is_no_trap():
    assert texts(read("D1> F1 | R .").walled()) == []


def test_a_board_that_is_half_drawn_can_be_checked():
    board = read("L1> D1> F1 F2")

    assert texts(replace(board, flags=())) == ["A laser fires at dock 1 on (1, 0)."]
    assert texts(replace(board, docks=())) == []
    assert texts(replace(board, docks=(), rules=("capture_the_flag",))) == []


def test_a_battle_needs_no_flags():
    assert texts(read("D1^ D2^ D3^ D4^", ("team_battle",))) == []


def test_with_flag_control_every_flag_is_sought_from_the_docks():
    assert texts(read("D1^ D2^ D3^ D4^ F1 | F2 F3", ("flag_control",))) == [
        "Flag 2 on (5, 0) cannot be reached from any dock.",
        "Flag 3 on (6, 0) cannot be reached from any dock.",
    ]


def test_a_moving_flag_is_met_where_the_belt_takes_it():
    assert texts(read("D1> . <,F1", ("moving_flags",))) == []


def test_a_moving_flag_that_falls_at_once_is_never_there_to_touch():
    picture = "D1> > >,F1 ##"

    assert texts(read(picture)) == []
    assert texts(read(picture, ("moving_flags",))) == [
        "Flag 1 on (2, 0) cannot be reached from dock 1 on (0, 0)."
    ]


def test_every_flag_must_be_reachable_however_the_boards_have_turned():
    def turning(picture):
        return texts(read(picture, ("rotating_boards",), (Panel(1, 0, 2),)))

    assert turning("D1> F1 F2 \n . . ##") == []  # a pit under a flag is floor
    assert turning("D1> F1 . | \n . . . |") == [
        "Flag 1 on (1, 0) cannot be reached from dock 1 on (0, 0). That is when board 1 has turned 180°."
    ]


def capture(*rows):
    return texts(read("\n".join(rows), ("capture_the_flag",), (Panel(0, 0, 3), Panel(3, 0, 3))))


def test_capture_the_flag_starts_from_the_zones():
    assert capture("F1 . . . . F2", *[". . . . . ."] * 2) == []
    assert capture("F1 . . | . . F2", *[". . . | . . ."] * 2) == [
        "Flag 2 on (5, 0) cannot be reached from the other team's zone.",
        "Flag 1 on (0, 0) cannot be reached from the other team's zone.",
    ]


def test_a_captured_flag_needs_a_way_home():
    found = capture("F1 . . vv | . .", "+ + + + +-+-+", ". . . | . . F2", ". . . | . . .")

    assert "Flag 2 on (5, 1) cannot be carried home." in found
