import pytest

from roborally.engine.events import Reentered
from roborally.engine.questions import Answer, AskAnnounce, AskProgram, AskReentry, Picked, Program, Reentry
from roborally.engine.race import Race
from roborally.engine.settings import Settings
from tests.engine.scenes import BACK_UP, MOVE_1, picture, play, play_round
from tests.engine.strategies import board_with_rules

DECK = ("brakes", "flywheel", "recompile", "scrambler", "crab_legs")


def started(*rules, seats=3, **settings):
    race = Race(board_with_rules(1, *rules), Settings(options=True, **settings), seats)
    race.advance({}, b"seed")
    return race


def held(race):
    return [[each.name for each in robot.options] for robot in race.state.in_dock_order()]


def test_starting_option_gives_each_robot_one_in_dock_order():
    assert held(started("starting_option")) == [[name] for name in started().state.option_deck[:3]]


def test_option_draft_keeps_one_of_three_and_puts_the_rest_under_the_deck():
    deck, race = started(seats=2).state.option_deck, started("option_draft", seats=2)
    first, second = race.questions

    assert [pick.option for pick in first.picks + second.picks] == list(deck[:6])
    assert not race.view(first.seat).state.option_deck

    race.advance({first.seat: Answer(Picked(first.picks[1:2]))}, b"")

    assert held(race) == [[deck[1]], [deck[3]]]
    assert race.state.option_deck == (*deck[6:], deck[0], deck[2], deck[4], deck[5])


def test_option_sites_give_options_in_place_of_repairs():
    scene = picture("F2,A^|R,B^|U,C^|D^|F1", rules=("option_sites",)).with_state(option_deck=DECK)

    after = play_round(scene.where("A", damage=1))

    assert [len(robot.options) for robot in after.state.robots] == [1, 1, 2, 0]
    assert after["A"].damage == 1


def test_option_sites_repair_nothing_with_an_empty_deck():
    assert play_round(picture("U,A^", rules=("option_sites",)).where("A", damage=1)).damage == [1]


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ((), [1, 2, 0]),
        (("rear_firing_laser", "double_barreled_laser"), [1, 4, 2]),
        (("mini_howitzer",), [1, 1, 0]),
    ],
)
def test_double_lasers_double_only_robots_own_lasers(options, damage):
    scene = picture("C^ L1v,A> B^|", rules=("double_lasers",))

    assert play(scene.give("A", *options)).damage == damage


def test_double_lasers_leave_a_ram_alone():
    assert play(picture("|B^ A>", rules=("double_lasers",)).give("A", "ramming_gear"), A=BACK_UP).damage == [
        0,
        1,
    ]


def test_damaged_start():
    assert [(robot.damage, len(robot.hand)) for robot in started("damaged_start").state.robots] == [
        (2, 7)
    ] * 3


@pytest.mark.parametrize("power_down", ["announced", "immediate"])
def test_no_power_down_is_never_offered(power_down):
    scene = picture("A> ##", rules=("no_power_down",), power_down=power_down)
    asleep = ("A", AskReentry, Reentry(scene["A"].square, scene["A"].facing, power_down=True))

    after = play_round(scene, asleep, A=[MOVE_1])

    assert not (after["A"].powered_down or after.asked(AskAnnounce))
    assert after.asked(AskProgram)[0].settle(Program(power_down=True)) == Program()


def test_no_power_down_takes_two_options_out_of_the_deck():
    missing = {*started().state.option_deck} - {*started("no_power_down").state.option_deck}

    assert missing == {"circuit_breaker", "power_down_shield"}


def test_slow_reentry_misses_a_round_and_comes_before_later_wrecks():
    first = play_round(picture("B> ## A<", rules=("slow_reentry",)), B=[MOVE_1])
    second = play_round(first.where("A", hand=(), facing=picture("A<")["A"].facing), A=[MOVE_1])

    assert not first.happened(Reentered) and first.state.wrecks == (1,)
    assert [each.seat for each in second.happened(Reentered)] == [1] and second.state.wrecks == (0,)
