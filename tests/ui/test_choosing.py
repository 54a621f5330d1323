"""Each choice that an Option or a course rule offers, from the mouse and the keys to the engine."""

import random

import pygame
import pytest
from msgspec.structs import replace
from pygame import K_BACKSPACE, K_ESCAPE, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, Event

from roborally.engine.events import Damaged, Programmed
from roborally.engine.geometry import Direction, Square
from roborally.engine.option_events import OptionLost, OptionUsed
from roborally.engine.options.fire_control import Pinned
from roborally.engine.questions import AskProgram, Pick, Picked, Program, Reentry
from roborally.engine.settings import Settings
from roborally.engine.state import Held, Mark, Pair
from roborally.presenter.prompts.program_draft import ProgramDraft
from tests.ui import equipped
from tests.ui.equipped import HAND, HERE, KEPT, LEFT, MOVE_1, MOVE_3, RIGHT, U_TURN, holding
from tests.ui.staged import NAMES


@pytest.fixture
def stage(staged):
    return equipped.stager(staged, NAMES)


def table_of(window):
    return window.app.app_state.table


def happened(window, kind):
    return [event for event, _ in table_of(window).view.race.moments if isinstance(event, kind)]


def orders_of(window):
    return dict(table_of(window).engine.state.robots[0].orders)


def path(window):
    return [(leg.robot.square, leg.robot.facing) for leg in window.race.prompts.current.legs()]


# Programming


def test_pairs_stores_and_the_switch_by_keyboard(stage):
    window = equipped.pairing_and_storing(stage)
    window.press("7", "3", "0", "-", K_RETURN)

    (programmed,) = happened(window, Programmed)
    assert programmed.registers == (MOVE_1, MOVE_3, RIGHT, 500, KEPT)
    assert programmed.pairs == (Pair(0, LEFT, "crab_legs"), Pair(1, U_TURN, "dual_processor"))
    assert dict(programmed.stored) == {"flywheel": HAND[6], "conditional_program": HAND[8]}
    assert table_of(window).answers[0].switched_on == ("gyroscopic_stabilizer",)


@pytest.mark.parametrize(
    ("option", "end"),
    [("crab_legs", (HERE.step(Direction.N), Direction.E)), ("dual_processor", (HERE, Direction.N))],
)
def test_a_dragged_turn_card_pairs_in_the_way_that_it_is_dropped_on(stage, option, end):
    window, _ = holding(stage, "crab_legs", "dual_processor")
    window.click(f"card:{MOVE_1}")
    window.send(Event(pygame.MOUSEBUTTONDOWN, pos=window.spot(f"card:{LEFT}"), button=pygame.BUTTON_LEFT))
    window.point_at("register:0")
    window.send(Event(pygame.MOUSEBUTTONUP, pos=window.spot(f"pair:0:{option}"), button=pygame.BUTTON_LEFT))
    assert path(window) == [end]

    window.drag("register:0", "register:3")
    assert window.race.prompts.current.draft.pairs == (Pair(3, LEFT, option),)
    window.press(K_BACKSPACE)
    assert window.race.prompts.current.draft == Program((None, None, None, MOVE_1, None))


def test_a_leftover_card_is_stored_by_a_click_or_a_drag(stage):
    window, _ = holding(stage, "flywheel", "conditional_program")
    window.drag(f"card:{HAND[8]}", "option:conditional_program")
    window.press(*"12345")
    window.click(f"card:{HAND[5]}")
    window.click("confirm")
    assert dict(happened(window, Programmed)[0].stored) == {
        "flywheel": HAND[5],
        "conditional_program": HAND[8],
    }


def test_no_card_can_be_set_aside_that_a_register_needs(stage):
    window, _ = holding(stage, "flywheel", "crab_legs", damage=4, hand=HAND[:5])
    window.press("1")
    assert not window.offers("option:flywheel") and not window.offers("option:crab_legs")


def test_whatever_is_done_to_a_draft_the_rules_accept_it():
    dice, stores = random.Random(1), (("flywheel", KEPT), ("conditional_program", None))
    options, seen = ["crab_legs", "dual_processor", *dict(stores)], set()
    for size in range(3, 10):
        question = AskProgram(0, (*HAND[:size], KEPT), (0, 2, 3, 4), False, tuple(options[:2]), stores)
        draft = ProgramDraft(question)
        for _ in range(1500):
            card, register = dice.choice(question.hand), dice.choice(question.registers)
            change, *arguments = dice.choice(
                [
                    (draft.put, register, card),
                    (draft.give, dice.choice(options), card),
                    (draft.pair, dice.choice(options[:2]), register, card),
                    (draft.take_back, card),
                ]
            )
            change(*arguments)
            assert question.settle(draft.program) == draft.program
            seen.add(len(draft.program.set_aside))
    assert seen >= {0, 1, 2, 3}


def test_a_card_is_moved_past_a_pinned_register(stage):
    window = equipped.pinned(stage)
    window.press("1")
    window.tab_to("register:0")
    window.press(K_RIGHT, *"234", K_RETURN)
    assert happened(window, Programmed)[0].registers == (HAND[1], 800, HAND[0], HAND[2], HAND[3])


def test_recompile_asks_first_and_then_deals_a_new_hand(stage):
    window = equipped.recompiling(stage)
    assert "Ada goes to 5 damage, which locks register 5." in window.words()
    window.press(K_RETURN)
    assert table_of(window).answers == []

    window.press("n", K_SPACE)
    spare = window.race.prompts.current.question.hand
    assert set(spare).isdisjoint(HAND[:5]) and not window.offers("option:recompile")
    window.press(*"12345", K_RETURN)
    assert happened(window, Programmed)[0].registers == spare
    assert happened(window, OptionUsed) == [OptionUsed(0, "recompile")]


def test_a_suggestion_brings_pairs_stores_and_switches_but_no_orders_or_redraw(stage):
    window = equipped.all_26(stage)
    table = table_of(window)
    wanted = {
        "cards": (MOVE_1, RIGHT, 90, 100, MOVE_3),
        "pairs": (Pair(0, LEFT, "crab_legs"),),
        "stored": (("flywheel", U_TURN),),
        "switched_on": ("gyroscopic_stabilizer",),
    }
    window.press("g")
    table.change(
        suggestion=(table.view.race.prompts[0], Program(**wanted, redraw=True, orders=(("brakes", "ask"),)))
    )
    window.press(K_RETURN)
    assert table.answers[0] == Program(**wanted)


# Standing orders


def test_the_path_follows_an_order_at_once_and_the_program_carries_it(stage):
    window, _ = holding(stage, "fourth_gear")
    window.press("6", "o")
    assert path(window) == [(Square(7, 3), Direction.E)]
    window.click("order:fourth_gear:always")
    assert path(window) == [(Square(8, 3), Direction.E)]
    window.tab_to("order:loss")
    window.press(K_RIGHT, K_ESCAPE, *"2345", K_RETURN)
    assert orders_of(window) == {"fourth_gear": "always", "loss": "ask"}


def test_a_robot_that_is_powered_down_can_change_its_orders(stage):
    window, _ = holding(stage, "brakes", **equipped.ASLEEP)
    window.press("s", "o")
    window.click("order:exchange:never")
    window.press(K_RETURN, "p")
    assert orders_of(window) == {"exchange": "never"}


# Prompts


@pytest.mark.parametrize("scene", equipped.PROMPTS)
def test_enter_takes_the_default(stage, scene):
    window = scene(stage)
    table = table_of(window)
    question, answered = table.view.race.prompts[0].question, len(table.answers)
    window.press(K_RETURN)
    assert table.answers[answered] == Picked(question.default)


def test_an_exchange_counts_the_damage_that_is_left(stage):
    window = equipped.exchanging(stage, "brakes", "crab_legs", "flywheel")
    assert "Ada goes to 6 damage, which locks registers 4 and 5." in window.words()
    window.press("2", "3", "4")
    assert "Ada takes no damage." in window.words()
    window.click("confirm")
    assert [each.option for each in happened(window, OptionLost) if each.seat == 0][:2] == [
        "crab_legs",
        "flywheel",
    ]


def test_a_resting_pointer_does_not_hide_what_enter_would_give_up(stage):
    window = equipped.exchanging(stage, "brakes", "crab_legs", "flywheel")
    window.point_at("pick:3")
    window.press("2")
    assert "Give up Brakes" in window.words()


def test_a_shot_is_described_with_the_victims_coat_and_with_the_robot_behind_it(stage):
    others = [{"square": Square(7, 3), "options": equipped.held("ablative_coat")}, {"square": Square(9, 3)}]
    window = equipped.reach_prompt(holding(stage, "pressor_beam", "high_power_laser", others=others)[0])
    assert "Ablative Coat stops 1. Bo takes no damage. Chidi goes to 1 damage." in window.words()

    window = equipped.reach_prompt(holding(stage, "fire_control", "high_power_laser", others=others)[0])
    assert "Ablative Coat stops 1. Bo takes no damage. Options may" in window.words()


@pytest.mark.parametrize("option", ["fire_control", "pressor_beam"])
def test_a_shot_is_described_with_the_other_hits_on_its_victim(stage, option):
    others = [{"square": Square(7, 3), "damage": 2}, equipped.shooter() | {"square": Square(7, 5)}]
    window = equipped.reach_prompt(holding(stage, option, others=others)[0])
    assert "Bo goes to 5 damage, which locks register 5." in window.words()


def test_many_answers_have_names_and_the_prompt_keeps_its_title(stage):
    others = [{"square": Square(7, 3), "options": equipped.held("brakes", "crab_legs", "flywheel")}]
    window, table = holding(stage, "fire_control", others=others)
    table.change_seat(1, player=replace(table.view.race.seats[1].player, bot=None))
    equipped.reach_prompt(window).wait(5000, step=2500)
    assert window.race.context.keeps_others_waiting
    assert all(name in window.words() for name in ("Register 5", "Crab Legs"))
    assert "They are waiting for you" not in window.words()


def test_whoever_waits_is_told_what_the_question_is_about(stage):
    window = equipped.controlling_fire(stage)
    table_of(window).change_seat(0, mine=False, thinking=True)
    table_of(window).change_seat(1, mine=True)
    table_of(window).change(prompts=())
    assert "Ada is deciding It is about Fire Control." in window.words()


def test_a_prompt_below_the_board_names_its_phase(staged):
    ada = {"options": (Held("fourth_gear"),), "orders": (("fourth_gear", "ask"),), "hand": HAND}
    window, _ = equipped.stager(staged, NAMES, "Long Haul")(2, people=2, robots={0: ada, 1: equipped.ASLEEP})
    window.press(K_SPACE)
    equipped.reach_prompt(window, "62345")
    assert "PHASE 1 · CHOOSE ONE" in window.words()


def test_an_option_that_needs_no_programming_is_named_and_can_be_read(stage):
    window, _ = holding(stage, "superior_archive")
    assert "Superior Archive" in window.words()
    window.press("o")
    assert "When destroyed, you re-enter with no damage" in window.words()


def test_the_option_to_lose_is_picked_with_the_arrows(stage):
    window = equipped.losing(stage)
    window.press(K_RIGHT, K_RIGHT, K_RIGHT, K_LEFT, K_RETURN)
    assert happened(window, OptionLost) == [OptionLost(0, "mechanical_arm", "destroyed")]


def test_a_weapon_says_what_it_would_do_and_can_be_chosen_for_good(stage):
    window = equipped.aiming(stage)
    assert "Bo is destroyed, at 10 damage." in window.words()
    window.press("2")
    assert "The shove destroys it." in window.words()
    window.press("3", "a")
    assert "It is pulled 1 square closer." in window.words()
    window.press(K_RETURN)
    assert happened(window, OptionUsed)[0] == OptionUsed(0, "tractor_beam")
    never = dict.fromkeys(["pressor_beam", "mini_howitzer", "scrambler", "radio_control"], "never")
    assert orders_of(window) == never | {"tractor_beam": "always"}


def test_high_power_can_be_held_back_for_good(stage):
    window = equipped.piercing(stage)
    assert "Chidi goes to 1 damage." in window.words()
    window.click("pick:0")
    window.click("for-good")
    window.press(K_RETURN)
    assert orders_of(window) == {"high_power_laser": "never"}
    assert 2 not in [each.seat for each in happened(window, Damaged)]


def test_the_arm_says_what_each_square_gives_in_a_phase_and_at_the_end_of_the_round(stage):
    window = equipped.reaching(stage)
    assert "You touch flag 1. Your archive will be there." in window.words()
    for _phase in range(5):
        assert "The arm can touch one of these." in window.words()
        window.click("pick:2")
        assert "Repair site, west" in window.words()
        window.press(K_RETURN, "s")
    assert "Which site does the arm use?" in window.words()
    assert "You repair 1 damage. You draw 1 Option." in window.words()
    window.press(K_RETURN, "s")
    ada = window.race.context.state.robots[0]
    assert (ada.flags, ada.archive, ada.damage, ada.options[-1].name) == (0, (3, 3), 1, "brakes")


def test_fire_control_strips_one_robot_and_pins_another(stage):
    window = equipped.controlling_fire(stage)
    window.click("pick:6")
    window.press(K_RETURN, "s")
    assert happened(window, OptionLost)[0] == OptionLost(1, "mechanical_arm", "stripped")

    assert "You hit Chidi." in window.words()
    window.press("3", K_RETURN)
    assert happened(window, Pinned) == [Pinned(2, 2)]


@pytest.mark.parametrize(
    ("option", "keys"), [("brakes", "12345"), ("fourth_gear", "62345"), ("reverse_gear", "72345")]
)
@pytest.mark.parametrize("pick", "12")
def test_a_gear_shows_where_the_robot_then_really_ends(stage, option, keys, pick):
    window = equipped.gearing(stage, option, keys)
    window.press(pick)
    shown = window.race.prompts.current.legs[-1].robot
    window.press(K_RETURN)
    robot = table_of(window).engine.state.robots[0]
    assert (robot.square, robot.facing, robot.on_board) == (shown.square, shown.facing, shown.on_board)
    assert happened(window, OptionUsed) == [OptionUsed(0, option)] * (pick == "2")


@pytest.mark.parametrize(
    ("scene", "option"), [(equipped.swapping, "conditional_program"), (equipped.aborting, "abort_switch")]
)
def test_the_same_question_starts_afresh_in_the_next_phase(stage, scene, option):
    window = scene(stage)
    window.press(K_RETURN, "s")
    assert "Keep the Left card" in window.words()
    window.press("2", K_RETURN)
    assert happened(window, OptionUsed) == [OptionUsed(0, option)]


def test_the_draft_is_secret_on_a_shared_screen(stage):
    window, table = stage(seats=2, people=2, rules=("option_draft",), from_the_start=True)
    for prompt in table.view.race.prompts:
        assert not window.offers("pick:0")
        window.press(K_SPACE, "3", K_RETURN)
        last = prompt.question.picks[2]
        assert table.answers[-1] == Picked((last,))
    assert Pick(table.engine.state.robots[prompt.question.seat].options[0].name) == last


def test_the_swap_is_secret_on_a_shared_screen(stage):
    ada = {"options": (Held("conditional_program"),), "orders": (("conditional_program", "ask"),)}
    window, _ = stage(seats=2, people=2, robots={0: ada})
    window.press(K_SPACE, *"123456", K_RETURN, K_SPACE, *"12345", K_RETURN, "s")
    assert "Pass the screen to Ada" in window.words()


def test_a_prompt_that_all_at_the_screen_see_gives_no_later_card_away(stage):
    pictures = set()
    for keys in ("62345", "69871"):
        ada = {"options": (Held("fourth_gear"),), "orders": (("fourth_gear", "ask"),), "hand": HAND}
        window, _ = stage(seats=2, people=2, robots={0: ada, 1: equipped.ASLEEP})
        window.press(K_SPACE)
        pictures.add(equipped.reach_prompt(window, keys).picture())
    assert len(pictures) == 1


# Course rules


def test_the_first_to_place_can_cross_to_the_other_home_by_keyboard(stage):
    window = equipped.placing(stage)
    assert not window.offers("power")
    window.press(*"dddddd", "s", pygame.K_LEFT, K_RETURN)
    assert table_of(window).answers == [Reentry(Square(18, 1), Direction.W)]
    assert window.race.context.race.board.panels[1].contains(Square(18, 1))


@pytest.mark.parametrize("power_down", ["announced", "immediate"])
def test_there_is_no_switch_where_nobody_may_power_down(stage, power_down):
    window, _ = stage(seats=1, rules=("no_power_down",), settings=Settings(power_down=power_down))
    assert window.offers("hand") and not window.offers("power")


def test_a_locked_register_brings_the_advice_to_power_down(stage):
    assert "Power down to free your registers" in equipped.pinned(stage).words()
    assert "free your registers" not in holding(stage)[0].words()


def test_the_circuit_breaker_warns_and_then_says_why(stage):
    window = equipped.one_option(stage)
    assert "At 3 damage it powers you down" in window.words()
    window.press(K_RETURN, K_RETURN, "s", "s")
    assert "The Circuit Breaker tripped" in window.words()


def test_one_person_with_two_robots_passes_the_screen_to_nobody(stage):
    window = equipped.two_robots(stage)
    assert "YOUR BLOCKER" in window.words()
    window.press(*"12345", K_RETURN)
    assert len(happened(window, Programmed)) == 2


def test_the_racers_path_stays_while_the_blocker_is_programmed(stage):
    window, boards = equipped.two_robots(stage), set()
    for _program in range(2):
        window.picture()
        boards.add(pygame.image.tobytes(window.ui.surface.subsurface(window.viewer.camera.frame), "RGB"))
        window.race.prompts.answered = None
    assert len(boards) == 2


def test_two_people_with_two_robots_each_pass_the_screen_once(stage):
    window, table = stage(seats=4, people=4)
    for racer in (0, 1):
        table.change_seat(racer + 2, blocks_for=racer)
    for racer in (0, 1):
        assert f"Pass the screen to {NAMES[racer]}" in window.words()
        window.press(K_SPACE, *"12345", K_RETURN, *"12345", K_RETURN)
    assert len(happened(window, Programmed)) == 4


def test_brakes_are_offered_for_the_card_that_is_copied(stage):
    leader = equipped.shooter() | {"registers": (500, 20, 30, 40, 50), "marks": (Mark("controlling"),)}
    own = {"orders": (("brakes", "ask"),), "marks": (Mark("controlled", 1),)}
    window = equipped.reach_prompt(holding(stage, "brakes", others=[leader], **own)[0], "23458")
    assert "You are about to copy Move 1." in window.words() and "Stand still" in window.words()
