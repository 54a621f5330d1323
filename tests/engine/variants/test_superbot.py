import pytest

from roborally.engine.geometry import Square
from roborally.engine.questions import Answer, AskProgram
from tests.engine.scenes import BACK_UP, LEFT, MOVE_1, NAMES, picture, play, play_round, set_up


def reign(*lines):
    return set_up(picture(*lines, rules=("superbot",)))


def holder(scene):
    (robot,) = (robot for robot in scene.state.robots if robot.marked("title"))
    return NAMES[robot.seat]


def test_only_the_robot_from_dock_one_earns_flags_but_all_archive():
    assert play(reign("F1,A^ B^ F2"))["A"].flags == 1
    after = play(reign("A^ B> F1 F2"), B=MOVE_1)
    assert (after["B"].flags, after["B"].archive) == (0, (2, 0))


@pytest.mark.parametrize(
    ("rules", "damage"), [(("superbot",), [1, 2]), (("superbot", "double_lasers"), [2, 2])]
)
def test_its_lasers_are_doubled_once(rules, damage):
    assert play(set_up(picture("A> B<", rules=rules))).damage == damage


def test_it_sheds_all_damage_before_a_circuit_breaker_can_trip():
    after = play_round(reign("A^|B^").where("A", damage=6).where("B", damage=2).give("A", "circuit_breaker"))

    assert after.damage == [0, 2] and not after["A"].powered_down


def test_the_title_goes_to_whoever_pushed_it_directly():
    assert holder(play(reign("B> A^ ##"), B=MOVE_1)) == "B"
    assert holder(play(reign("B< C^ A^ ##"), B=BACK_UP)) == "A"


@pytest.mark.parametrize("row", ["B> Av | . F1", "B> Av . F1"])
def test_ramming_it_to_death_wins_the_title_even_against_a_wall(row):
    assert holder(play(reign(row).give("B", "ramming_gear").where("A", damage=9), B=MOVE_1)) == "B"


def test_a_shove_counts_as_a_push():
    assert holder(play(reign("B> . A^ ##").give("B", "pressor_beam", pressor_beam="always"))) == "B"


@pytest.mark.parametrize(("cards", "heir"), [({"B": 490, "C": 500}, "B"), ({"B": 500, "C": 490}, "C")])
def test_among_shooters_the_lowest_priority_is_the_last(cards, heir):
    assert holder(play(reign("B> . A^ . C<").where("A", damage=8), **cards)) == heir


@pytest.mark.parametrize(("lives", "heir"), [(3, "C"), (1, "B")])
def test_the_heir_may_be_a_wreck_but_not_out(lives, heir):
    shot_by_b = play(reign("B> A^ .", ". . C<").where("C", lives=lives))
    shot_by_c = play(shot_by_b.where("C", square=Square(2, 0)), 2, B=LEFT)
    c_has_fallen = play(shot_by_c, 3, C=BACK_UP)

    assert holder(play(c_has_fallen, 4, A=MOVE_1)) == heir


@pytest.mark.parametrize(("lives", "heir"), [(3, "A"), (1, "B")])
def test_with_no_attacker_the_title_stays_or_goes_to_the_next_dock(lives, heir):
    assert holder(play(reign("C^ B^ A> ##").where("A", lives=lives), A=MOVE_1)) == heir


def test_a_superbot_that_retires_leaves_the_title_behind():
    assert holder(play_round(reign("A^|B^"), ("A", AskProgram, Answer(retire=True)))) == "B"
