import pytest

from roborally.engine.geometry import Square
from roborally.engine.objectives import (
    Objective,
    awaits_placing,
    counts_flags_in_order,
    has_archive,
    is_carrying,
    objectives,
    place_of,
    progress,
)
from roborally.engine.state import Flag, Result
from tests.engine.scenes import picture, play, set_up
from tests.engine.variants.test_capture_the_flag import field


def goals(scene, name):
    return objectives(scene.board, scene.state, scene[name])


def has(scene, name):
    return progress(scene.board, scene.state, scene[name])


def test_a_racer_is_after_its_next_flag_until_its_race_is_over():
    scene = picture("A^ F1 F2").where("A", flags=1)

    assert (goals(scene, "A"), has(scene, "A")) == ([Objective((2, 0), "next_flag", 2)], (True, False))
    assert not goals(scene.where("A", lives=0), "A")
    assert not goals(scene.with_state(result=Result((0,), ())), "A")


def test_a_moving_flag_is_sought_where_it_is_or_where_it_will_come_back():
    scene = set_up(picture("A^ F1,> > ##", rules=("moving_flags",)))

    assert goals(play(scene), "A") == [Objective((2, 0), "next_flag", 1)]
    assert goals(play(play(scene), 2), "A") == [Objective((1, 0), "next_flag", 1)]


def test_the_others_hunt_the_superbot_while_it_is_on_the_board():
    scene = set_up(picture("A^ B^ F1", rules=("superbot",)))

    assert goals(scene, "A") == [Objective((2, 0), "next_flag", 1)]
    assert goals(scene, "B") == [Objective((0, 0), "hunt")]
    assert not goals(scene.where("A", on_board=False), "B")


def test_a_blocker_needs_no_flag():
    scene = set_up(picture("A^ B^ C^ D^ F1", rules=("racer_and_blocker",)))

    assert (len(goals(scene, "A")), has(scene, "A")) == (1, (False,))
    assert (goals(scene, "C"), has(scene, "C")) == ([], ())


def test_the_flags_that_the_team_lacks_are_claimed_nearest_first():
    scene = play(set_up(picture("F1 F2,A^ F3 B^", rules=("flag_control",))))

    assert [(each.kind, each.flag) for each in goals(scene, "B")] == [
        ("claim", 3),
        ("claim", 2),
        ("claim", 1),
    ]
    assert ([each.flag for each in goals(scene, "A")], has(scene, "A")) == ([1, 3], (False, True, False))


def test_the_enemy_flag_is_captured_and_a_stray_one_rescued():
    scene = field("A^ . . . . . . B^")
    strayed = scene.with_state(flags=(Flag(Square(0, 3), Square(1, 1), 0), scene.state.flags[1]))

    assert goals(scene, "A") == [Objective((7, 3), "capture")]
    assert goals(strayed, "A") == [Objective((1, 1), "rescue"), Objective((7, 3), "capture")]
    assert not goals(scene.with_state(flags=()), "A")


def test_a_carrier_makes_for_home_and_its_enemies_for_the_carrier():
    scene = field("C^ . . . . A^ . B^", carried=True)

    assert goals(scene, "A") == [Objective((3, 0), "bring_home")]
    assert goals(scene, "B")[0] == Objective((5, 0), "stop_carrier")
    assert [is_carrying(scene.state, scene[name]) for name in "ABC"] == [True, False, False]
    assert [has(scene, name) for name in "ABC"] == [(True,), (False,), (True,)]


@pytest.mark.parametrize(
    ("row", "rules", "in_order"),
    [
        ("A^ F1", (), True),
        ("A^ F1", ("team_relay",), True),
        ("A^ F1", ("flag_control",), False),
        ("A^ F1", ("capture_the_flag",), False),
        ("A^", ("team_battle",), False),
    ],
)
def test_which_courses_count_flags_in_order(row, rules, in_order):
    assert counts_flags_in_order(picture(row, rules=rules).board) == in_order


def test_a_robot_off_the_board_awaits_placing_unless_it_is_a_wreck():
    scene = picture("A^ B^ C^").where("A", on_board=False).where("B", on_board=False).with_state(wrecks=(1,))

    assert [awaits_placing(scene.state, scene[name]) for name in "ABC"] == [True, False, False]
    assert has_archive(scene.state, scene["A"])
    assert [has_archive(scene.with_state(round=0).state, scene[name]) for name in "AC"] == [False, True]


@pytest.mark.parametrize(
    ("rules", "winners", "places"),
    [((), (3,), [4, 2, 3, 1]), ((), (3, 1), [4, 1, 3, 1]), (("team_race",), (3, 1), [2, 1, 2, 1])],
)
def test_teammates_and_joint_winners_share_a_place(rules, winners, places):
    scene = picture("A^ B^ C^ D^", rules=rules).with_state(result=Result((3, 1, 2, 0), winners))

    assert [place_of(scene.state, seat) for seat in range(4)] == places
