"""Moving flags and rotating boards."""

from functools import reduce

import pytest

from roborally.engine.board import Panel
from roborally.engine.geometry import Square
from roborally.engine.questions import AskReentry
from roborally.engine.variants.rotating_boards import Tossed, board_at, turned
from tests.engine.scenes import MOVE_1, picture, play, play_round, set_up

PANEL = Panel(0, 0, 3)


def moving(*lines):
    return set_up(picture(*lines, rules=("moving_flags",)))


def flags(scene):
    return [flag.square for flag in scene.state.flags]


@pytest.mark.parametrize(
    ("floor", "x"),
    [
        (">,F1 > > A^", 1),
        (">>,F1 > . A^", 2),
        (">,F1|. . A^", 0),
        (">,F1 A^ .", 1),
        ("P1>,F1 . A^", 0),
    ],
)
def test_belts_carry_flags_and_no_robot_stops_them(floor, x):
    assert flags(play(moving(floor)))[0] == (x, 0)


@pytest.mark.parametrize(
    ("floor", "xs"),
    [
        (">,F1 . <,F2 A^", [0, 2]),
        (">,F3 >,F1 . <,F2 A^", [1, 3, 0]),
        (">,F1 F2 A^", [0, 1]),
        (">,F1 <,F2 A^", [0, 1]),
        (">,F1 >,F2 . A^", [1, 2]),
    ],
)
def test_flags_hold_each_other_up_as_robots_do(floor, xs):
    assert flags(play(moving(floor))) == [(x, 0) for x in xs]


def test_a_flag_is_touched_where_it_is_now():
    assert play(moving(">,F1 A^ F2"))["A"].flags == 1


@pytest.mark.parametrize("floor", ["A^ >,F1 > ##", "A^ >,F1 >"])
def test_a_fallen_flag_returns_as_the_next_phase_begins(floor):
    fallen = play(play(moving(floor)))

    assert flags(fallen) == [None]
    assert flags(play(fallen)) == [(2, 0)]


def test_an_archive_travels_with_its_flag_and_waits_at_the_start_while_it_is_away():
    touched = play(moving(">,F1,A^ > > ## . F2"))
    left = play(touched.where("A", square=Square(4, 0)))

    assert (touched["A"].flags, touched["A"].archive, left["A"].archive) == (1, (1, 0), (2, 0))
    assert (play(left)["A"].flags, play(left)["A"].archive) == (1, (0, 0))


def rotating(*lines, **settings):
    return picture(*lines, rules=("rotating_boards",), panels=(PANEL,), **settings)


def tossed(scene, heads):
    plays = (play(scene, seed=b"%d" % seed) for seed in range(20))
    return next(each for each in plays if each.happened(Tossed)[0].heads == heads)


def test_a_turn_takes_tiles_walls_and_fixtures_but_not_flags_or_other_boards():
    before = rotating(">  . |GR >", "L1> F1 . .", "## A^ P1^ .")
    after = rotating("## L1v v >", "+ + + + +", "A^ F1 . .", "+ + +-+ +", "P1> . GR .")

    board = turned(before.board, PANEL)

    assert (board.tiles, board.lasers, board.pushers) == (
        after.board.tiles,
        after.board.lasers,
        after.board.pushers,
    )
    assert board.has_wall(Square(2, 2), before["A"].facing)
    assert board.flags == before.board.flags
    assert reduce(turned, [PANEL] * 4, before.board) == before.board


def test_walled_edges_stay_round_the_course():
    board = rotating(". . . .", "F1 A^ . .", ". . . .", edges="walled").board

    assert turned(board, PANEL) == board


@pytest.mark.parametrize("heads", [True, False])
def test_a_flag_taken_tosses_for_its_board_and_a_robot_over_a_pit_falls(heads):
    scene = rotating("## ## B>", ". . F1,A>", ". . F2")

    after = tossed(scene, heads)

    assert (after["A"].on_board, after["B"].on_board) == (True, not heads)
    assert board_at(after.board, after.state).is_fatal(Square(2, 0)) == heads
    assert not board_at(after.board, after.state).is_fatal(Square(2, 1))


def test_only_a_flag_that_counts_tosses_and_a_win_comes_first():
    assert not play(rotating("F1 . .", ". F2,A^ .", ". . .")).happened(Tossed)
    assert not play(rotating(". . .", ". F1,A^ .", ". . .")).happened(Tossed)


def test_an_archive_over_a_pit_counts_as_occupied():
    scene = rotating("## . .", ". F1 .", ". . A>").where("A", archive=Square(2, 0)).with_state(turns=(0,))

    (question,) = play_round(scene, A=[MOVE_1]).asked(AskReentry)

    assert {square for square, _ in question.places} == {(1, 0), (1, 1), (2, 1)}
