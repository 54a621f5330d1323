import pytest

from roborally.engine.events import FlagDeferred, PhaseEnded
from roborally.engine.flags import places
from roborally.engine.questions import Answer, AskAnnounce, AskProgram
from roborally.engine.rounds import is_last_round
from roborally.engine.state import Result
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, picture, play, play_round


def test_ending_a_phase_on_the_next_flag_touches_it():
    assert play(picture("A> F1 F2"), A=MOVE_1)["A"].flags == 1


def test_passing_over_a_flag_does_nothing():
    robot = play(picture("A> F1 .  F2"), A=MOVE_2)["A"]

    assert (robot.flags, robot.archive) == (0, (0, 0))


def test_flags_count_only_in_order():
    assert play(picture("A> F2 F1"), A=MOVE_1)["A"].flags == 0


@pytest.mark.parametrize(("site", "x"), [("F1", 1), ("F2", 1), ("R", 1), ("U", 1), ("GR", 0), (".", 0)])
def test_any_flag_or_repair_site_moves_the_archive(site, x):
    others = " ".join(flag for flag in ("F1", "F2") if flag != site)

    assert play(picture(f"A> {site} {others}"), A=MOVE_1)["A"].archive == (x, 0)


def test_a_powered_down_robot_touches_a_flag_and_archives():
    robot = play(picture(">,A^ F1 F2").where("A", powered_down=True))["A"]

    assert (robot.flags, robot.archive) == (1, (1, 0))


def test_one_flag_a_round():
    after = play_round(picture("A> F1 F2 F3"), A=[MOVE_1, MOVE_1])

    assert after["A"].flags == 1
    assert after.happened(FlagDeferred)[0] == FlagDeferred(0, flag=2)
    assert play_round(after)["A"].flags == 2


def test_any_number_of_flags_a_round_if_the_table_says_so():
    assert play_round(picture("A> F1 F2 F3", flags_per_round="any"), A=[MOVE_1, MOVE_1])["A"].flags == 2


def test_the_last_flag_wins_and_stops_the_round():
    after = play_round(picture("A^ .  .", "B> .  F1"), B=[MOVE_1, MOVE_1])

    assert after.state.result == Result(places=(1, 0), winners=(1,))
    assert after.happened(PhaseEnded) == [PhaseEnded(1), PhaseEnded(2)]


def test_being_shot_down_on_the_last_flag_is_no_win():
    after = play(picture("A> F1 L1<").where("A", damage=9), A=MOVE_1)

    assert (after.state.result, after["A"].flags, after["A"].archive) == (None, 0, (0, 0))


def test_with_finish_all_a_finisher_leaves_and_the_race_goes_on():
    first = play_round(picture("A^ .", "B> F1", "C^ .", finish="all"), B=[MOVE_1])

    assert first.state.result is None
    assert not first["B"].on_board
    assert first["B"].cards == ()

    second = play_round(first.where("C", square=first.board.flags[0]))
    third = play_round(second.where("A", square=first.board.flags[0]))

    assert third.state.result == Result(places=(1, 2, 0), winners=(1,))


def test_being_the_last_robot_left_is_no_win():
    after = play_round(picture("A< B^ F1").where("A", lives=1), A=[MOVE_1])

    assert not after["A"].racing
    assert after.state.result is None


def test_if_all_are_out_nobody_wins():
    after = play_round(picture("A< F1").where("A", lives=1), A=[MOVE_1])

    assert after.state.result == Result(places=(0,), winners=())


def test_the_round_limit_ends_the_race_on_places():
    first = play_round(picture("A^ . .", "B> F1 F2", max_rounds=2), B=[MOVE_1, LEFT])

    assert first.state.result is None
    assert play_round(first).state.result == Result(places=(1, 0), winners=(1,))


def test_the_players_can_call_the_last_round():
    after = play_round(picture("A^|B^ F1"), ("B", AskAnnounce, Answer(last_round=True)))

    assert after.state.result == Result(places=(0, 1), winners=(0,))
    assert len(after.happened(PhaseEnded)) == 5


@pytest.mark.parametrize(
    ("limit", "called", "is_last"),
    [(None, False, False), (2, False, False), (1, False, True), (2, True, True)],
)
def test_a_round_is_the_last_at_the_limit_or_once_called(limit, called, is_last):
    scene = picture("A^", max_rounds=limit).with_state(last_round=called)

    assert is_last_round(scene.state, scene.settings) == is_last


def test_a_robot_that_retires_leaves_the_board_and_is_asked_no_more():
    after = play_round(picture("A^|B^ F1"), ("A", AskProgram, Answer(retire=True)))

    assert not after["A"].on_board
    assert after["A"].cards == ()
    assert after.asked(AskAnnounce) == [AskAnnounce(1)]


def test_places_go_by_flags_then_by_the_earliest_touch_then_by_dock():
    scene = (
        picture("A^ B^ C^ D^ E^")
        .where("A", dock=2)
        .where("B", dock=1)
        .where("C", flags=1, last_touch=(2, 1))
        .where("D", flags=1, last_touch=(1, 5))
        .where("E", flags=2, last_touch=(9, 1))
    )

    assert places(scene.state) == (4, 3, 2, 1, 0)
