import pytest

from roborally.engine.events import Destroyed, Fate, RegisterFilled, Shuffled
from roborally.engine.questions import Answer, Program
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from tests.engine.scenes import MOVE_3, picture, play, play_round
from tests.engine.strategies import cards_in

DAMAGE = {
    "a board laser does a point for each beam": (["L1> A^", "L2> B>", "L3> Cv"], [1, 2, 3]),
    "a board laser hits its own square, and only the nearest": (["L2>,A^ B^"], [2, 0]),
    "a wall stops a board laser": (["L1> .|A^"], [0]),
    "a board laser does not fire backward": (["A^ L1> ."], [0]),
    "a robot hits the nearest robot ahead": (["A> . B^ C^"], [0, 1, 0]),
    "a wall stops a robot's laser": (["A>|B<"], [0, 0]),
    "a beam crosses pits": (["A> ## B^"], [0, 1]),
    "hits add up": (["L2> A^ B<"], [3, 0]),
    "a belt carries a robot into a beam": ([". v,A^", "L1> ."], [1]),
    "a belt carries a robot out of a beam": (["L1> v,A^", ". ."], [0]),
    "a robot fires the way that a gear has turned it": (["GR,A^ B^"], [0, 1]),
}


@pytest.mark.parametrize("rule", DAMAGE)
def test_lasers(rule):
    floor, damage = DAMAGE[rule]

    assert [robot.damage for robot in play(picture(*floor)).state.robots] == damage


def test_damage_never_undoes_a_belt_move():
    assert play(picture(". v,A^", "L3> .")) == picture(". .", ". A^")


def test_driving_through_a_beam_is_harmless():
    assert play(picture("A> L1v .  ."), A=MOVE_3)["A"].damage == 0


def test_a_powered_down_robot_is_hit_but_does_not_fire():
    after = play(picture("A> B<").where("A", powered_down=True))

    assert (after["A"].damage, after["B"].damage) == (1, 0)


def test_nine_damage_is_survived():
    assert play(picture("L1> A^").where("A", damage=8))["A"].on_board


def test_two_robots_can_shoot_each_other_down():
    after = play(picture("A> B<").where("A", damage=9).where("B", damage=9))

    assert after.happened(Destroyed) == [Destroyed(0, Fate.DAMAGE), Destroyed(1, Fate.DAMAGE)]


def test_a_robot_that_is_shot_down_still_shields_the_one_behind():
    assert play(picture("L3> A^ B^").where("A", damage=9))["B"].damage == 0


def test_damage_to_a_powered_down_robot_fills_its_locked_registers_from_the_deck():
    after = play(picture("L3> A^").where("A", powered_down=True, damage=3))

    assert after["A"].registers == (None, None, None, 20, 10)
    assert after.state.deck[0] == 30


def test_a_robot_that_wakes_with_a_locked_register_is_dealt_around_it():
    woken = play_round(picture("L1> A^").where("A", powered_down=True))
    locked = woken["A"].registers[4]

    assert len(woken.happened(RegisterFilled)) == 1
    assert (woken["A"].damage, len(woken["A"].hand)) == (5, 4)
    assert locked not in woken["A"].hand
    assert cards_in(woken.state) == list(range(10, 841, 10))


def test_an_empty_deck_is_made_anew_from_the_discards():
    board = picture("L3>,A> F1", *(f"L3>,D{dock}> ." for dock in range(2, 9))).board
    race = Race(board, Settings(power_down="immediate"), seats=8)
    race.advance({}, b"")

    checkpoints = race.advance(dict.fromkeys(range(8), Answer(Program(power_down=True))), b"")

    third_phase = checkpoints[2]
    assert any(isinstance(moment.event, Shuffled) for moment in checkpoints[1].moments)
    assert all(None not in robot.registers for robot in third_phase.state.robots)
    assert cards_in(third_phase.state) == list(range(10, 841, 10))
