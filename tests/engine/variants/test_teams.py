import pytest

from roborally.engine.events import FlagDeferred
from roborally.engine.geometry import Square
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from tests.engine.scenes import MOVE_1, picture, play, play_round, set_up
from tests.engine.strategies import board_with_rules


def game(rule, *lines, **settings):
    """A and C play against B and D."""
    return set_up(picture(*lines, rules=(rule,), **settings))


def docked(rule, seats, seed):
    race = Race(board_with_rules(1, rule), Settings(), seats)
    race.advance({}, b"%d" % seed)
    return race.state.in_dock_order()


def winners(scene):
    return scene.state.result and sorted(scene.state.result.winners)


@pytest.mark.parametrize(("rule", "teams"), [("team_race", 2), ("team_relay", 4), ("racer_and_blocker", 4)])
def test_the_docks_go_to_the_teams_by_turns(rule, teams):
    orders = [[robot.team for robot in docked(rule, 8, seed)] for seed in range(8)]

    assert all(order == order[:teams] * (8 // teams) and len(set(order)) == teams for order in orders)
    assert len({order[0] for order in orders}) > 1


def test_racers_take_the_first_docks():
    assert [bool(robot.marked("blocker")) for robot in docked("racer_and_blocker", 6, 1)] == [False] * 3 + [
        True
    ] * 3


def test_a_blocker_archives_on_a_flag_but_does_not_earn_it():
    after = play(game("racer_and_blocker", "A^ B^ D^ C> F1"), C=MOVE_1)

    assert (after["C"].flags, after["C"].archive, winners(after)) == (0, (4, 0), None)


def test_a_racer_wins_by_finishing_or_by_outlasting_the_other_racers():
    scene = game("racer_and_blocker", "C^ D^ B^ A> F1")

    assert winners(play(scene, A=MOVE_1)) == [0]
    assert winners(play(scene.where("A", lives=1), A=670)) == [1]


def test_a_blocker_plays_on_after_its_racer_is_out():
    after = play(game("racer_and_blocker", "A^ B^ C^ D^ E^ F^ F1").where("A", lives=1), A=MOVE_1)

    assert after["D"].running and not winners(after)


def test_a_team_race_is_won_by_one_robot_for_its_team():
    scene = game("team_race", "F1,A^ B^ F2,C^ D^")

    assert not winners(play(play(scene), 2))
    assert winners(play(scene.where("C", flags=1))) == [0, 2]


def test_teammates_shoot_each_other():
    assert play(game("team_race", "A> C^ B^ D^ F1")).damage == [0, 0, 1, 0]


def test_a_relay_team_shares_its_flags_and_its_one_flag_a_round():
    after = play(game("team_relay", "F1,A^ B^ F2,C^ D^"))

    assert [robot.flags for robot in after.state.robots] == [1, 0, 1, 0]
    assert after.happened(FlagDeferred) == [FlagDeferred(2, 2)]
    assert winners(play(after.with_state(round=2))) == [0, 2]


@pytest.mark.parametrize("rule", ["team_battle", "team_race", "team_relay", "flag_control"])
def test_the_last_team_with_a_robot_in_the_game_wins(rule):
    scene = game(rule, "A^ B^ C^ D^" if rule == "team_battle" else "A^ B^ C^ D^ F1").where("A", lives=1)

    assert not winners(play(scene, A=MOVE_1, C=MOVE_1))
    assert winners(play(scene.where("C", lives=1), A=MOVE_1, C=MOVE_1)) == [1, 3]


def test_a_battle_in_which_all_go_out_has_no_winner():
    scene = game("team_battle", "A^ B^").where("A", lives=1).where("B", lives=1)

    assert play(scene, A=MOVE_1, B=MOVE_1).state.result.winners == ()


def test_a_battle_that_is_cut_short_goes_to_the_team_with_more_lives():
    assert winners(play_round(game("team_battle", "A^|B^|C^|D^", max_rounds=1).where("A", lives=2))) == [1, 3]


def claims(scene):
    return [flag.team for flag in scene.state.flags]


def test_a_touch_claims_a_flag_until_the_other_team_touches_it():
    claimed = play(game("flag_control", "F1 F2,A^ B< F3,D^ C^"))
    fallen = play(claimed, 2, A=MOVE_1)

    assert claims(claimed) == claims(fallen) == [None, 0, 1]
    assert claims(play(fallen, 3, B=MOVE_1)) == [None, 1, 1]


def test_holding_every_flag_wins_even_within_one_round():
    claimed = play(game("flag_control", "F2,A> F1 B^ C^ D^"))

    assert not winners(claimed)
    assert winners(play(claimed, 2, A=MOVE_1)) == [0, 2]


def test_standing_on_a_flag_beats_the_arm():
    scene = game("flag_control", "A^ F1,B^ C^ D^ F2").give("A", "mechanical_arm")

    assert claims(play(scene)) == [1, None]
    assert claims(play(scene.where("B", square=Square(4, 0)))) == [0, 1]
