import pytest

from roborally.engine.objectives import place_of
from roborally.engine.option_events import OptionUsed
from roborally.engine.questions import AskOption, Pick, Picked
from tests.engine.scenes import picture, play, play_round, set_up

ARM, DECK = "mechanical_arm", ("brakes", "flywheel", "crab_legs")


def touch(x, y):
    return ("A", ARM, Picked((Pick(ARM, square=(x, y)),)))


REACH = {
    "beside it": (["A^ F1 F2"], 1),
    "though occupied": (["A^ F1,B^ F2"], 1),
    "not through a wall": (["A^|F1 F2"], 0),
    "not two squares away": (["A^ . F1 F2"], 0),
    "round one wall": ([". F1 F2", "+-+ + +", "A^ . ."], 1),
    "not round two": ([". F1 F2", "+-+ + +", "A^|. ."], 0),
    "not if both routes end at a wall": ([".|F1 F2", "+ +-+ +", "A^ . ."], 0),
}


@pytest.mark.parametrize("where", REACH)
def test_the_arm_touches_a_flag(where):
    floor, flags = REACH[where]

    assert play(picture(*floor).give("A", ARM))["A"].flags == flags


@pytest.mark.parametrize(
    ("floor", "archive"),
    [
        ((". R .", "F1 R,A^ ."), (1, 1)),
        ((". R .", "F1 A^ ."), (0, 1)),
        (("R . .", "F2 A^ R", ". . .", "F1 . ."), (2, 1)),
    ],
)
def test_the_arm_archives_on_its_own_square_else_its_next_flag_else_clockwise(floor, archive):
    scene = picture(*floor).give("A", ARM)

    assert play(scene.where("A", archive=scene["A"].square._replace(y=0, x=2)))["A"].archive == archive


def test_the_player_may_choose_a_site_instead_of_the_next_flag_for_one_phase():
    scene = picture("R A^ F1 F2").give("A", ARM, mechanical_arm="ask")

    after = play(scene, answers=[touch(0, 0)])

    assert [pick.square for pick in after.questions[0].picks] == [(2, 0), (0, 0)]
    assert (after["A"].flags, after["A"].archive) == (0, (0, 0))
    assert (play(after, 2)["A"].flags, play(after, 2)["A"].archive) == (1, (2, 0))


@pytest.mark.parametrize(
    ("floor", "order"), [("R A^ F1 F2", "best"), ("A^ F1 F2", "ask"), ("R R,A^ R", "ask")]
)
def test_the_arm_asks_only_if_it_is_told_to_and_the_answer_matters(floor, order):
    assert not play(picture(floor).give("A", ARM, mechanical_arm=order)).questions


@pytest.mark.parametrize("floor", ["F1,A^ F2 . F3", "F2,A^ F1 . F3"])
def test_the_robots_own_square_counts_as_well(floor):
    assert play(picture(floor, flags_per_round="any").give("A", ARM))["A"].flags == 2


def test_the_arm_claims_one_flag_in_a_phase():
    scene = set_up(picture("F1 A^ F2 . F3 | B^ | C^ | D^", rules=("flag_control",))).give("A", ARM)

    once = play(scene)

    assert [flag.team for flag in once.state.flags] == [None, 0, None]
    assert [flag.team for flag in play(once, 2).state.flags] == [0, 0, None]


@pytest.mark.parametrize("finish", ["first", "all"])
def test_two_robots_that_touch_the_last_flag_together_both_win(finish):
    after = play_round(picture("C^ | A^ F1,B^", finish=finish, max_rounds=1).give("A", ARM))

    assert after.state.result.winners == (0, 1)
    assert [place_of(after.state, seat) for seat in range(3)] == [1, 1, 3]


def test_two_teams_that_touch_the_last_flag_together_both_win():
    after = play(picture("C^ | D^ | A^ F1,B^", rules=("team_race",)).give("A", ARM))

    assert sorted(after.state.result.winners) == [0, 1, 2, 3]
    assert {place_of(after.state, seat) for seat in range(4)} == {1}


def served(floor, damage, *choices, **orders):
    scene = picture(floor).where("A", damage=damage).give("A", ARM, **orders).with_state(option_deck=DECK)
    after = play_round(scene, *choices)
    return after["A"].damage, len(after.options("A")) - 1


@pytest.mark.parametrize(
    ("floor", "damage", "left_and_drawn"),
    [
        ("U,A^ U", 3, (1, 2)),
        ("A^ U", 1, (0, 1)),
        ("R,A^ R", 1, (0, 0)),
        ("U A^ R", 3, (2, 1)),
        ("A^|U", 1, (1, 0)),
    ],
)
def test_the_arm_repairs_and_draws_at_one_site_on_top_of_its_own_square(floor, damage, left_and_drawn):
    assert served(floor, damage) == left_and_drawn


def test_the_player_may_choose_the_site_that_serves():
    assert served("U A^ R", 3, touch(2, 0), mechanical_arm="ask") == (2, 0)


def test_a_site_that_would_give_nothing_is_not_reached_for():
    after = play_round(picture("R R,A^ R").give("A", ARM, mechanical_arm="ask"))

    assert not after.happened(OptionUsed) and not after.asked(AskOption)


def test_the_circuit_breaker_counts_the_arms_repair():
    after = play_round(picture("A^ R").where("A", damage=3).give("A", "circuit_breaker", ARM))

    assert (after["A"].damage, after["A"].powered_down) == (2, False)
