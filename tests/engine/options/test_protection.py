import pytest

from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.questions import AskStayDown
from roborally.engine.state import Held
from tests.engine.scenes import BACK_UP, MOVE_1, picture, play, play_round

COAT, SHIELD, BREAKER = "ablative_coat", "power_down_shield", "circuit_breaker"


def test_the_coat_takes_damage_and_is_never_repaired():
    hit = play(picture("L2> A^").give("A", COAT))
    mended = play_round(picture("R,A^").where("A", damage=1).give("A", Held(COAT, worn=2)))

    assert hit.damage == mended.damage == [0]
    assert hit["A"].options == mended["A"].options == (Held(COAT, worn=2),)


def test_the_coat_passes_on_what_it_cannot_take_and_is_never_exchanged():
    after = play(picture("L2> A^").give("A", Held(COAT, worn=2), exchange="ask"))

    assert (after.damage, after.options("A"), after.questions) == ([1], [], ())


@pytest.mark.parametrize(("powered_down", "damage"), [(True, 1), (False, 3)])
def test_the_shield_cancels_a_point_from_each_side_while_powered_down(powered_down, damage):
    scene = picture(". Bv", "L2> A>").give("A", SHIELD).where("A", powered_down=powered_down)

    assert play(scene)["A"].damage == damage


def test_a_ram_counts_from_the_side_struck():
    scene = picture("L1> B< A^|").give("A", SHIELD).where("A", powered_down=True).give("B", "ramming_gear")

    assert play(scene, B=BACK_UP)["A"].damage == 0


def test_the_shield_stops_one_point_in_all_of_a_ram_and_a_laser_from_one_side():
    scene = picture("B> A^|").give("A", SHIELD).where("A", powered_down=True).give("B", "ramming_gear")

    rammed = play(scene, B=MOVE_1)

    assert (rammed["A"].damage, play(rammed, 2)["A"].damage) == (1, 1)


def test_the_shield_comes_before_the_coat():
    after = play(picture("L2> A^").give("A", COAT, SHIELD).where("A", powered_down=True))

    assert (after.damage, after["A"].holds(COAT).worn) == ([0], 1)


@pytest.mark.parametrize(("floor", "damage", "down"), [("A^", 3, True), ("A^", 2, False), ("R,A^", 3, False)])
def test_the_circuit_breaker_trips_at_three_damage_after_repairs(floor, damage, down):
    assert play_round(picture(floor).where("A", damage=damage).give("A", BREAKER))["A"].powered_down == down


def test_the_circuit_breaker_would_trip_only_for_a_damaged_owner_on_the_board():
    damaged = picture("A^").where("A", damage=3)
    owner = damaged.give("A", BREAKER)

    assert CircuitBreaker.would_trip(owner["A"])
    for scene in (damaged, owner.where("A", damage=2), owner.where("A", on_board=False)):
        assert not CircuitBreaker.would_trip(scene["A"])


def test_the_circuit_breaker_trips_as_it_is_drawn_and_keeps_a_robot_down():
    scene = picture("U,A^").where("A", damage=4, powered_down=True).with_state(option_deck=(BREAKER,))

    after = play_round(scene)

    assert after["A"].powered_down and not after.asked(AskStayDown)


def test_superior_archive_works_once_more_when_it_is_the_option_lost():
    after = play_round(picture("A> ##").give("A", "superior_archive"), A=[MOVE_1])

    assert (after["A"].damage, after["A"].lives, after.options("A"), after["A"].marks) == (0, 2, [], ())
