"""Drawing, exchanging and losing Options, and standing orders."""

import pytest

from roborally.engine.events import OrdersGiven
from roborally.engine.game import Game
from roborally.engine.option_events import OptionDrawn, OptionLost
from roborally.engine.options import OPTIONS
from roborally.engine.orders import order_of
from roborally.engine.questions import AskOption, AskProgram, AskStayDown, Pick, Picked, PowerDown, Program
from roborally.engine.race import Race, run
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Held
from tests.engine.scenes import MOVE_1, picture, play, play_round
from tests.engine.strategies import random_board

JUNK = ("extra_memory", "recompile", "crab_legs")


def picked(*options):
    return Picked(tuple(map(Pick, options)))


@pytest.mark.parametrize(("options", "count"), [(True, 26), (False, 0)])
def test_the_deck_has_one_of_each_unless_options_are_off(options, count):
    race = Race(random_board(1, 5, 5), Settings(options=options), 2)
    race.advance({}, b"seed")

    assert len({*race.state.option_deck} & {*OPTIONS}) == len(race.state.option_deck) == count


def test_upgrade_sites_give_one_each_in_dock_order_until_the_deck_is_empty():
    scene = picture("U,C^ | U,B^ | U,A^ | R,D^").with_state(option_deck=("brakes", "flywheel"))

    assert play_round(scene).happened(OptionDrawn) == [OptionDrawn(0, "brakes"), OptionDrawn(1, "flywheel")]


def test_a_powered_down_robot_draws():
    scene = picture("U,A^").where("A", powered_down=True).with_state(option_deck=("brakes",))

    assert play_round(scene).options("A") == ["brakes"]


@pytest.mark.parametrize(
    ("damage", "order", "left", "taken"),
    [(6, "to_survive", 3, 9), (7, "to_survive", 2, 9), (9, "to_survive", 0, 9), (7, "ask", 2, 9)],
)
def test_the_oldest_are_exchanged_to_survive(damage, order, left, taken):
    scene = picture("L3> A^").where("A", damage=damage).give("A", *JUNK, exchange=order)

    after = play(scene)

    assert (after.options("A"), after["A"].damage) == (list(JUNK[3 - left :]), taken)
    assert bool(after.questions) == (order == "ask")


def test_nothing_is_exchanged_if_that_cannot_save_the_robot():
    after = play(picture("L3> A^").where("A", damage=9).give("A", *JUNK[:2]))

    assert after.happened(OptionLost) == [OptionLost(0, JUNK[0], "destroyed")]


def test_never_exchanges_even_to_survive():
    assert not play(picture("L1> A^").where("A", damage=9).give("A", *JUNK, exchange="never"))["A"].on_board


@pytest.mark.parametrize(
    ("options", "left", "damage"),
    [(JUNK[1:], JUNK[:1], 0), (JUNK, JUNK, 2), (("brakes",), JUNK, 2), (JUNK[:1] * 2, JUNK, 2)],
)
def test_the_owner_exchanges_its_own_options_up_to_one_a_point(options, left, damage):
    scene = picture("L2> A^").give("A", *JUNK, exchange="ask")

    after = play(scene, answers=[("A", "exchange", picked(*options))])

    assert (after.options("A"), after.damage) == (list(left), [damage])


def test_robots_that_decide_at_one_moment_answer_in_one_step():
    scene = picture("A> B<").give("A", "brakes", exchange="ask").give("B", "flywheel", exchange="ask")
    game = Game(scene.board, scene.settings, scene.state)

    assert [question.seat for question in next(run(game, phase(game, 1))).questions] == [0, 1]


def test_a_destroyed_robot_loses_the_option_of_its_choice_and_the_card_on_it():
    scene = picture("A> ##").give("A", "brakes", Held("flywheel", 840), loss="ask")

    after = play(scene, answers=[("A", "loss", picked("flywheel"))], A=MOVE_1)

    assert after.options("A") == ["brakes"]
    assert 840 in after.state.discards


def test_nobody_is_asked_which_of_one_option_to_lose():
    after = play(picture("A> ##").give("A", "brakes", loss="ask"), A=MOVE_1)

    assert not after.questions and not after.options("A")


def test_an_eliminated_robot_loses_them_all():
    assert not play(picture("A> ##").where("A", lives=1).give("A", *JUNK), A=MOVE_1).options("A")


def test_damage_at_reentry_cannot_be_prevented():
    scene = picture("A> ##").give("A", "brakes", "ablative_coat", exchange="ask")

    after = play_round(scene, A=[MOVE_1])

    assert (after.damage, after.options("A"), after.asked(AskOption)) == ([2], ["ablative_coat"], [])


def test_only_four_options_work_while_powered_down():
    working = {name for name, option in OPTIONS.items() if option.needs_no_power}
    scene = picture("F1 A> B^").where("A", powered_down=True).give("A", "mechanical_arm", "mini_howitzer")

    after = play(scene)

    assert working == {"ablative_coat", "circuit_breaker", "power_down_shield", "superior_archive"}
    assert (after["A"].flags, after.damage) == (0, [0, 0])


def test_orders_come_with_any_choice_and_last_until_changed():
    scene = picture("A^ | B^", options=True).where("B", powered_down=True)
    orders = (("brakes", "always"), ("exchange", "whenever"), ("teleport", "ask"))

    given = play_round(
        scene, ("A", AskProgram, Program(orders=orders)), ("B", AskStayDown, PowerDown(orders=orders))
    )

    assert given["A"].orders == given["B"].orders == orders[:1]
    assert not play_round(given.where("A", hand=()).where("B", hand=())).happened(OrdersGiven)


def test_the_initial_orders():
    robot = picture("A^")["A"]
    initial = {name: order_of(robot, name) for name, option in OPTIONS.items() if option.orders}

    assert initial == {
        **dict.fromkeys(["conditional_program", "abort_switch"], "if_disturbed"),
        **dict.fromkeys(["brakes", "fourth_gear", "reverse_gear"], "never"),
        **dict.fromkeys(["mini_howitzer", "radio_control", "scrambler", "high_power_laser"], "always"),
        "mechanical_arm": "best",
        **dict.fromkeys(["pressor_beam", "tractor_beam", "fire_control"], "ask"),
    }


def test_the_deck_lacks_what_the_table_and_the_course_leave_out():
    scene = picture(
        "A^", rules=("no_power_down",), options=True, options_left_out=("mechanical_arm", "unheard_of")
    )
    race = Race(scene.board, scene.settings, 1)

    race.advance({}, b"")

    assert OPTIONS.keys() - race.state.option_deck == {
        "mechanical_arm",
        "circuit_breaker",
        "power_down_shield",
    }
