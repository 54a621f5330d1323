from roborally.courses.drawing import read
from roborally.courses.length import Length, estimate
from roborally.courses.library import load


def test_a_length_is_the_same_each_time():
    board = load("First Shift").board

    assert estimate(board, 2, games=2) == estimate(board, 2, games=2)


def test_each_flag_takes_a_round():
    """Whatever the cards, a robot that is walled in stays on all three flags."""
    assert estimate(read("D1^,F1,F2,F3").walled(), 1, games=2) == Length(3, finished=2, games=2, deaths=0)


def test_a_race_that_cannot_end_is_given_up():
    assert estimate(read("D1^ | F1").walled(), 1, games=1) == Length(None, finished=0, games=1, deaths=0)


def test_a_race_that_all_lose_has_not_finished():
    assert estimate(read("F1 ## <,D1^"), 1, games=2) == Length(None, finished=0, games=2, deaths=3)


def test_a_course_whose_rules_need_options_has_them():
    board = read("D1^,F1", ("starting_option",)).walled()

    assert estimate(board, 1, games=1).finished == 1
