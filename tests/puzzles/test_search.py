"""The search, and the ideas that it finds in a solution."""

import pytest
from msgspec.structs import replace

from roborally.courses import drawing
from roborally.puzzles.ideas import Idea, ideas_in
from roborally.puzzles.position import Position, Rival
from roborally.puzzles.puzzle import Puzzle
from roborally.puzzles.search import is_sound, new_puzzle
from tests.puzzles.test_collection import assert_has_one_solution, assert_suits_its_grade

LEFT, RIGHT, BACK, MOVE_1, MOVE_2 = 70, 80, 430, 490, 670
TURNS = (10, 20, 30, 40)
RIVAL_TURNS = (90, 110, 130, 150)


def puzzle(picture, goal, solution, *rivals):
    board = drawing.read(picture)
    board = board if goal == "flag" else replace(board, flags=())
    return Puzzle(1, goal, Position(board, solution, rivals), solution)


def test_a_number_always_gives_the_same_new_puzzle_and_another_gives_another():
    first, again, other = (new_puzzle(1, number) for number in (13, 13, 14))
    assert first == again != other


def test_a_new_puzzle_with_a_rival_has_one_solution_and_suits_its_grade():
    assert_has_one_solution(found := new_puzzle(4, 13))
    assert_suits_its_grade(found)


def test_a_flag_that_can_be_reached_with_a_card_to_spare_makes_no_puzzle():
    assert not is_sound(puzzle("D1> F1", "flag", (*TURNS, MOVE_1)))


@pytest.mark.parametrize(
    ("picture", "solution", "ideas"),
    [
        ("D1> F1", (*TURNS, MOVE_1), []),
        ("D1> F1 |", (*TURNS, MOVE_2), [Idea.WALL]),
        ("F1 D1> |", (MOVE_1, 10, 20, 30, 500), [Idea.WAIT]),
        ("F1 D1>", (*TURNS, BACK), [Idea.BACK_IN]),
        ("F1 D1> .", (MOVE_1, 10, 20, 30, MOVE_2), [Idea.WRONG_WAY]),
        ("F1 < D1>", (*TURNS, BACK), [Idea.BELT_BACKWARD, Idea.DELIVERED]),
        ("D1> > v \n . . F1", (MOVE_1, 10, 20, 30, 500), [Idea.BELT_BACKWARD, Idea.BEND, Idea.DELIVERED]),
        ("D1> GR \n . F1", (*TURNS[:2], MOVE_1, 500, LEFT), [Idea.GEAR]),
        ("D1> P5v \n . F1", (*TURNS, MOVE_1), [Idea.PUSHER, Idea.DELIVERED]),
    ],
)
def test_the_ideas_of_a_lone_robot(picture, solution, ideas):
    assert ideas_in(puzzle(picture, "flag", solution)) == ideas


@pytest.mark.parametrize(
    ("picture", "goal", "last", "rival", "ideas"),
    [
        ("D1> D2^ ## \n . F1 .", "wreck", MOVE_1, Rival((*RIVAL_TURNS, 170)), [Idea.PUSHED_OVER]),
        (
            "D1> D2v ## \n . F1 .",
            "wreck",
            600,
            Rival((*RIVAL_TURNS, 550)),
            [Idea.MOVE_FIRST, Idea.PUSHED_OVER],
        ),
        ("D1> D2v . \n . F1 ##", "wreck", 600, Rival((*RIVAL_TURNS, 550)), [Idea.MISLED, Idea.MOVE_FIRST]),
        (
            "D1> . ## \n F1 D2^ .",
            "wreck",
            500,
            Rival((*RIVAL_TURNS, 550)),
            [Idea.MOVE_LAST, Idea.PUSHED_OVER],
        ),
        ("D1> D2^ > \n . F1 .", "wreck", MOVE_1, Rival((*RIVAL_TURNS, 170)), [Idea.FED_TO_THE_FACTORY]),
        ("D1> . D2^ \n . F1 .", "wreck", MOVE_1, Rival((*RIVAL_TURNS, 170), 7), [Idea.SHOT_DOWN]),
        ("D2> D1^ F1", "flag", RIGHT, Rival((*RIVAL_TURNS, 550)), [Idea.PUSHED]),
    ],
)
def test_the_ideas_with_a_rival(picture, goal, last, rival, ideas):
    assert ideas_in(puzzle(picture, goal, (*TURNS, last), rival)) == ideas
