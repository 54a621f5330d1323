import pygame
import pytest
from msgspec.structs import replace
from pygame import K_BACKSPACE, K_DELETE, K_RETURN, K_SPACE

from roborally.engine.questions import PowerDown, Program
from roborally.engine.settings import Settings
from roborally.presenter.panels.confirmed import confirmed_program
from roborally.table.commands import Say

LOCKED = {0: {"damage": 6, "hand": (10, 70, 500), "registers": (None, None, None, 430, 800)}}


def hand_of(table):
    return table.view.race.prompts[0].question.hand


def test_cards_go_in_by_click_drag_and_key_and_can_be_rearranged(staged):
    window, table = staged()
    a, b, c, d, _e, f, *_ = hand_of(table)

    window.click(f"card:{a}")
    window.press("2")
    window.drag(f"card:{c}", "register:4")
    window.drag("register:0", "register:1")  # swaps a and b
    window.press("4", "5")
    window.drag(f"card:{f}", "register:2")  # sends d back to the hand
    window.click("register:3")  # takes e back
    window.click(f"card:{d}")
    window.click("confirm")

    assert table.answers[0] == Program((b, a, f, d, c))


def test_the_keyboard_alone_places_moves_and_takes_back(staged):
    window, table = staged()
    hand = hand_of(table)

    window.press("9", K_DELETE, "1", "2", "3", "4", "5", K_BACKSPACE)
    window.tab_to(f"card:{hand[7]}")
    window.press(K_SPACE)
    window.tab_to("register:0")
    window.press(pygame.K_RIGHT, pygame.K_RIGHT)
    window.tab_to("confirm")
    window.press(K_RETURN)

    assert table.answers[0] == Program((hand[1], hand[2], hand[0], hand[3], hand[7]))


def test_a_program_with_a_gap_cannot_be_confirmed(staged):
    window, table = staged()
    window.press(*"1234", K_RETURN)
    assert table.answers == []
    assert "1 register empty" in window.words()


def test_locked_registers_are_shown_and_take_no_card(staged):
    window, table = staged(robots=LOCKED)
    assert "6 damage locks 2 registers" in window.words()
    assert not window.offers("register:3")

    window.press(*"321", K_RETURN)
    assert table.answers[0] == Program((500, 70, 10))


def test_digits_typed_in_the_chat_place_no_card(staged):
    window, table = staged()
    window.press("t", "1", "2", K_RETURN)
    assert table.commands == [Say("12")]
    assert window.race.prompts.current.cards.placed == {}


@pytest.mark.parametrize("robots", [None, LOCKED])
def test_the_switch_is_announced_with_no_second_question(staged, robots):
    window, table = staged(robots=robots)
    window.press("p", *"12345", K_RETURN)
    assert table.answers[1:] == [PowerDown(True)]


def test_at_nine_damage_the_switch_stays_in_view_and_calls_attention_until_it_is_on(staged):
    window, table = staged(robots={0: {"damage": 9, "hand": (), "registers": (10, 70, 500, 430, 800)}})
    table.change(prompts=())
    window.wait(100)
    assert "Power down to free your registers" in window.words()
    assert confirmed_program(window.race.context, window.race.prompts).switch.calls_attention
    window.press("p")
    switch = confirmed_program(window.race.context, window.race.prompts).switch
    assert switch.on and not switch.calls_attention


def test_the_last_round_offers_no_power_down_and_asks_for_none(staged):
    window, table = staged(settings=Settings(max_rounds=1))
    assert window.race.prompt.switch() is None
    window.press("p", *"12345", K_RETURN)
    assert PowerDown(True) not in table.answers and not window.race.prompt


def test_a_program_that_was_made_elsewhere_is_not_shown_as_empty_registers(staged):
    window, table = staged()
    table.change(prompts=())
    window.wait(100)
    assert "This round is programmed" in window.words() and "YOUR REGISTERS" not in window.words()


def test_a_power_down_is_never_carried_over(staged):
    window, table = staged(course="First Shift", names=("Ada",))
    window.press("p", *"12345", K_RETURN, "s")
    assert not window.offers("hand")

    window.press("s")
    assert "Does Ada run in round 3?" in window.words()
    window.press(K_RETURN, "s", *"12345", K_RETURN)
    assert [each.down for each in table.answers if isinstance(each, PowerDown)] == [True, False, False]


def test_a_robot_can_stay_down(staged):
    window, table = staged(course="First Shift", robots={0: {"powered_down": True, "hand": ()}})
    window.press("s")
    window.click("stay-down")
    assert table.answers == [PowerDown(True)]


def test_an_immediate_power_down_takes_the_place_of_a_program(staged):
    window, table = staged(settings=Settings(power_down="immediate"))
    window.press("p", K_RETURN)
    assert table.answers == [Program(power_down=True)]


def test_an_answer_is_sent_once_and_a_question_that_is_asked_again_finds_its_cards_in_place(staged):
    window, table = staged()
    sent = []
    table.answer = lambda prompt, choice: sent.append(choice)
    window.press(*"12345", K_RETURN)
    window.wait(5000, step=500)
    assert not window.offers("confirm") and len(sent) == 1

    table.change(prompts=(replace(table.view.race.prompts[0], id=99),))
    window.press(K_RETURN)
    assert sent == [sent[0]] * 2


@pytest.mark.parametrize(("when", "label"), [("announced", "in round 2"), ("immediate", "Power down now")])
@pytest.mark.parametrize(("damage", "is_offered"), [(0, False), (1, True)])
def test_by_the_book_an_undamaged_robot_is_told_why_it_cannot_power_down(
    staged, when, label, damage, is_offered
):
    settings = Settings(power_down=when, who_powers_down="damaged")
    window, _ = staged(settings=settings, robots={0: {"damage": damage}})
    assert label in window.words()
    assert window.offers("power") == is_offered
    assert ("Only for a damaged robot" in window.words()) != is_offered
