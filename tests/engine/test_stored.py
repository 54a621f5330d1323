import pytest
from msgspec.structs import replace

from roborally import bots
from roborally.courses.library import load
from roborally.engine.geometry import Square
from roborally.engine.questions import Answer, AskProgram
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from roborally.engine.state import Held
from roborally.engine.stored import can_take_up
from tests.engine.scenes import picture, play_round

BOARD = load("Scrap Heap").board


def half_careless(view, question):
    return bots.choose(view, question) if view.seat % 2 else None


def stored_states(seed, **settings):
    race = Race(BOARD, Settings(max_rounds=12, **settings), 8)
    ends = (each for each in play_out(race, half_careless, seed) if not each.phase)
    return [
        each.state for each in ends if each.state.result or any(robot.hand for robot in each.state.robots)
    ]


@pytest.mark.parametrize("settings", [{}, {"power_down": "immediate", "lives": None}, {"finish": "all"}])
def test_every_state_that_a_race_stores_can_be_taken_up(settings):
    states = stored_states(1, **settings)
    assert states[-1].result
    assert all(can_take_up(state, BOARD, 8) for state in states)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: replace(state, deck=state.deck[1:]),
        lambda state: replace(state, wrecks=(99,)),
        lambda state: replace(state, robots=state.robots[::-1]),
        lambda state: state.with_robot(0, damage=7),
        lambda state: state.with_robot(0, archive=Square(-1, 0)),
        lambda state: state.with_robot(0, square=state.robots[1].square),
        lambda state: replace(state, discards=state.robots[0].hand).with_robot(0, hand=()),
    ],
)
def test_a_state_that_no_race_can_be_in_is_not(spoil):
    first = next(each.state for each in play_out(Race(BOARD, Settings(), 8), lambda *_: None, 1))
    assert not can_take_up(spoil(first), BOARD, 8)


def test_a_robot_that_retired_with_locked_registers_does_not_spoil_the_state():
    scene = picture("A^ B^").where("A", damage=7)

    after = play_round(scene, ("A", AskProgram, Answer(retire=True)))

    assert after["A"].retired
    assert can_take_up(after.state, after.board, 2)


def test_a_finisher_with_a_stored_card_does_not_spoil_the_state():
    after = play_round(picture("F1,A^ B^", finish="all").give("A", Held("flywheel", 840)))

    assert after["A"].finished
    assert can_take_up(after.state, after.board, 2)
