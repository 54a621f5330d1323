from random import Random

import pytest

from roborally.bots import LEVELS, choose
from roborally.bots.option_values import WORTH
from roborally.engine.cards import HIDDEN, KIND_OF
from roborally.engine.events import Redrawn
from roborally.engine.options import OPTIONS
from roborally.engine.questions import AskOption, AskProgram, Pick
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from roborally.engine.state import Held, Mark, Pair
from roborally.engine.variants import COURSE_RULES
from tests.bots.driving import U_TURNS, driven, planners
from tests.engine.scenes import BACK_UP, LEFT, MOVE_1, MOVE_2, MOVE_3, RIGHT, picture
from tests.engine.strategies import board_with_rules, dealt_options

ALL_OPEN = (0, 1, 2, 3, 4)
LONG_WAY = ". " * 20 + "F1"


def given_to_a(*options, rows, **orders):
    return picture(*rows, options=True).give("A", *options, **orders)


def picked(scene, decision, *picks, **fields):
    """A pick is an Option's name, unless it is given whole."""
    picks = tuple(each if isinstance(each, Pick) else Pick(each) for each in picks)
    question = AskOption(0, decision, picks, **fields)
    choice = choose(scene.view("A"), question)
    assert question.settle(choice) == choice
    return [each.option or each.register for each in choice.picks]


def test_every_worth_is_that_of_an_option():
    assert WORTH.keys() <= OPTIONS.keys()


@planners
@pytest.mark.parametrize(
    ("option", "rows", "hand"),
    [
        ("fourth_gear", ["A> .  .  .  F1"], (*U_TURNS[:4], MOVE_3)),
        ("reverse_gear", ["F1 .  A>"], (*U_TURNS[:4], BACK_UP)),
        ("crab_legs", ["## F1 ##", "## A> ##"], (*U_TURNS[:4], MOVE_1, LEFT)),
        ("dual_processor", ["A> F1 ##"], (*U_TURNS[:4], MOVE_2, LEFT)),
        ("gyroscopic_stabilizer", ["A> GR F1", "## ## ##"], (MOVE_1,) * 5),
        ("mechanical_arm", ["A> .  ## ##", "## ## F1 ##"], (*U_TURNS[:4], MOVE_1)),
    ],
)
def test_it_plans_with_the_options_that_change_movement(level, option, rows, hand):
    after = driven(given_to_a(option, rows=rows), level, hand)

    assert after["A"].finished
    assert not after.asked(AskOption)


@planners
def test_it_brakes_before_a_pit(level):
    assert driven(given_to_a("brakes", rows=["A> ## F1", ".  .  ."]), level, (MOVE_1,) * 5)["A"].lives == 3


@planners
def test_it_plans_round_a_pinned_register(level):
    scene = picture("F1 .  .  A> ##").where("A", damage=1, pins=(1,), registers=(None, 790, None, None, None))

    assert driven(scene, level, (LEFT, None, LEFT, RIGHT, RIGHT, U_TURNS[0]))["A"].finished


@planners
def test_it_recompiles_a_fatal_hand_but_not_a_good_one(level):
    scene = given_to_a("recompile", rows=["## ## ## ##", "A> .  F1 ##"])

    assert driven(scene, level, (MOVE_3,) * 5).happened(Redrawn)
    assert not driven(scene, level, (*U_TURNS[:4], MOVE_2)).happened(Redrawn)


@pytest.mark.parametrize("level", LEVELS)
def test_it_stores_leftover_cards(level):
    scene = given_to_a("conditional_program", "flywheel", rows=["A> " + LONG_WAY])
    hand, stores = (
        (10, 20, 70, 80, 90, 490, 500, 670, 790),
        (("conditional_program", None), ("flywheel", None)),
    )

    program = choose(scene.view("A"), AskProgram(0, hand, ALL_OPEN, stores=stores), level)

    stored = dict(program.stored)
    assert stored.keys() == dict(stores).keys()
    assert stored["flywheel"] > stored["conditional_program"]


def test_it_drafts_the_best_and_loses_the_worst():
    scene, names = picture("A> F1"), ("ramming_gear", "mechanical_arm", "circuit_breaker")

    assert picked(scene, "draft", *names, fewest=1) == ["mechanical_arm"]
    assert picked(scene, "loss", *names, fewest=1) == ["circuit_breaker"]


@pytest.mark.parametrize(
    ("damage", "default", "given_up"),
    [
        (0, (), ["circuit_breaker"]),
        (4, (), ["circuit_breaker", "ramming_gear"]),
        (
            9,
            ("mechanical_arm", "ramming_gear", "circuit_breaker"),
            ["circuit_breaker", "ramming_gear", "mechanical_arm"],
        ),
    ],
    ids=["a burden", "to keep its registers", "to survive"],
)
def test_it_exchanges_the_cheapest(damage, default, given_up):
    scene, names = (
        picture("A> F1").where("A", damage=damage),
        ("mechanical_arm", "ramming_gear", "circuit_breaker"),
    )

    assert picked(scene, "exchange", *names, default=tuple(map(Pick, default)), most=3) == given_up


def test_it_exchanges_nothing_when_that_cannot_save_it():
    assert picked(picture("A> F1").where("A", damage=9), "exchange", "ramming_gear", most=2) == []


@pytest.mark.parametrize(("row", "weapon"), [("A> .  B^ ##", "pressor_beam"), ("A> ## B^ .", "tractor_beam")])
def test_it_picks_the_weapon_that_shoves_into_a_pit(row, weapon):
    picks = (Pick(name, 1) for name in ("scrambler", "pressor_beam", "tractor_beam"))

    assert picked(picture(row + " F1"), "weapon", *picks) == [weapon]


@pytest.mark.parametrize(("row", "fired"), [("A> B^ . F1", ["mini_howitzer"]), ("A> B^ | F1", [])])
def test_it_saves_the_howitzer_if_a_wall_would_stop_the_shove(row, fired):
    assert picked(picture(row), "weapon", Pick("mini_howitzer", 1)) == fired


def test_it_turns_no_weapon_on_a_teammate():
    scene = picture("A> .  C^ ## B^ F1", rules=("team_race",))

    assert picked(scene, "weapon", Pick("pressor_beam", 2)) == []
    assert picked(scene, "fire_control", Pick("mechanical_arm", 2), Pick(target=2, register=0)) == []


@pytest.mark.parametrize(("option", "struck"), [("mechanical_arm", "mechanical_arm"), ("circuit_breaker", 0)])
def test_it_strips_a_good_option_and_otherwise_pins(option, struck):
    picks = (Pick(option, 1), Pick(target=1, register=0), Pick(target=1, register=1))

    assert picked(picture("A> B^ F1"), "fire_control", *picks) == [struck]


@pytest.mark.parametrize(
    "held",
    [Held("brakes"), Held("abort_switch"), Held("conditional_program", 70)],
    ids=lambda held: held.name,
)
@pytest.mark.parametrize(("ahead", "uses"), [("##", True), ("F1", False)])
def test_in_mid_round_it_uses_an_option_to_keep_from_a_fall(held, ahead, uses):
    rows = (".  .  .  .", f".  .  A> {ahead}", ".  .  .  " + ("F1" if uses else "."))
    scene = picture(*rows, edges="walled").give("A", held).where("A", registers=(10, 20, 30, 40, 490))

    assert picked(scene.with_state(phase=5), held.name, held.name) == [held.name] * uses


def orders_with(*options, level="normal", **orders):
    scene = given_to_a(*options, rows=["A> .  .  .  F1"], **orders)
    return dict(choose(scene.view("A"), AskProgram(0, (10, 20, 30, 40, 790), ALL_OPEN), level).orders)


def test_it_wants_a_prompt_only_where_the_default_is_poor():
    assert orders_with("pressor_beam", "mechanical_arm") == {"pressor_beam": "always"}
    assert orders_with("mechanical_arm", "circuit_breaker") == {"exchange": "ask", "loss": "ask"}


def test_it_changes_no_order_for_a_person():
    options = ("fourth_gear", "pressor_beam", "circuit_breaker")

    assert orders_with(*options).keys() == {"fourth_gear", "pressor_beam", "exchange", "loss"}
    assert orders_with(*options, level=None) == {}


def test_for_a_person_it_plans_by_that_persons_orders():
    scene = given_to_a("fourth_gear", rows=["F1 .  .  .  A> .  .  .  ##"], fourth_gear="always")

    program = choose(scene.view("A"), AskProgram(0, (10, 20, 30, 40, 790), ALL_OPEN), None)

    assert [KIND_OF[card] for card in program.cards].index(MOVE_3) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("seed", "rule"), list(enumerate(COURSE_RULES)))
def test_every_choice_is_legal_with_many_options_under_each_rule(seed, rule):
    levels = (*LEVELS, None)

    def checked(view, question):
        choice = choose(view, question, levels[view.seat])
        if isinstance(question, AskProgram) and question.spare:
            assert set(question.spare) == {HIDDEN}
            if choice.redraw:
                return choice
        assert question.settle(choice) == choice
        return choice

    race = Race(board_with_rules(seed, rule), Settings(options=True, max_rounds=2), 4)
    list(play_out(dealt_options(race, Random(seed)), checked, seed))


def test_a_shove_that_a_wall_would_stop_is_not_worth_the_laser():
    assert picked(picture("A> B^|."), "weapon", Pick("pressor_beam", 1)) == []


@planners
def test_a_gear_is_used_in_a_pair(level):
    """The flag is three squares on, and the robot must turn there before its locked Move 1."""
    scene = given_to_a("dual_processor", "fourth_gear", rows=["A> .  .  .  ##", "## ## ## F1 ##"])
    question = AskProgram(0, (790, 80), (0,), pairings=("dual_processor",))
    scene = scene.where("A", damage=8, hand=question.hand, registers=(None, 490, 20, 30, 40))

    program = choose(scene.view("A"), question, level)

    assert program.pairs == (Pair(0, 80, "dual_processor"),) and ("fourth_gear", "always") in program.orders


@pytest.mark.parametrize(("row", "picks"), [("A> ## F1 | B^", ["brakes"]), ("A> F1 ## | B^", [])])
def test_brakes_are_judged_on_the_card_that_is_copied(row, picks):
    scene = given_to_a("brakes", rows=[row]).with_state(phase=5)
    scene = scene.where("A", marks=(Mark("controlled", 1),), registers=(10, 20, 30, 40, 50))

    assert picked(scene.where("B", registers=(60, 70, 80, 90, 490)), "brakes", "brakes") == picks
