"""The screens of Options and clocks: their text fits, and no input upsets them."""

from functools import partial

import pytest
from msgspec.structs import replace
from pygame import K_RETURN

from roborally.bots import choose
from roborally.engine.option_events import OptionUsed
from roborally.engine.options import OPTIONS
from roborally.engine.orders import EXCHANGE, LOSS, possible_orders
from roborally.engine.questions import AskOption
from roborally.engine.settings import Settings
from roborally.words import LANGUAGES
from tests.ui import equipped
from tests.ui.staged import LONG_NAMES, NAMES, StagedTable
from tests.ui.test_every_screen import assert_text_fits, hammer, keep_off_the_network

SHAPES = ("Light Show", "Long Haul")  # with the cards beside the board, and below it
ASK_ALL = tuple((name, "ask") for name in (*OPTIONS, EXCHANGE, LOSS) if possible_orders(name))
SMALLEST = (1024, 640)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("scene", equipped.SCENES)
def test_text_fits(staged, scene, shape):
    assert_text_fits(scene(equipped.stager(staged, LONG_NAMES, shape)), LANGUAGES)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_answer_and_every_order_fits_the_smallest_window(staged, shape, language):
    stage = equipped.stager(staged, LONG_NAMES, shape, SMALLEST)
    for scene in (equipped.exchanging, equipped.aiming, equipped.controlling_fire, equipped.ordering):
        window = scene(stage)
        for name in [each for each in window.ui.controls if each.startswith("pick:")] or ["more"] * 4:
            window.point_at(name) if name != "more" else window.press("m")
            assert [
                shown for text, shown, _ in window.texts() if shown != text and "Feather" not in text
            ] == []


@pytest.mark.parametrize("shape", SHAPES)
def test_random_input_upsets_nothing_and_makes_no_illegal_answer(staged, shape, monkeypatch):
    keep_off_the_network(monkeypatch)
    answer = StagedTable.answer

    def checked(table, prompt, choice):
        assert getattr(choice, "redraw", False) or prompt.question.settle(choice) == choice
        answer(table, prompt, choice)

    monkeypatch.setattr(StagedTable, "answer", checked)
    for seed, scene in enumerate((*equipped.SCENES, partial(equipped.all_26, orders=ASK_ALL))):
        hammer(scene(equipped.stager(staged, NAMES, shape)), f"{shape} {seed}", actions=55)


def test_a_whole_race_in_which_everything_is_asked(staged):
    names = list(OPTIONS)
    robots = {
        0: {"options": equipped.held(*names[:22]), "orders": ASK_ALL},
        1: {"options": equipped.held(*names[22:])},
    }
    window, table = staged(
        course="Ring Road", names=NAMES[:4], settings=Settings(options=True, lives=None), robots=robots
    )
    asked = []
    while not window.race.over:
        prompt = window.race.desk.task and table.view.race.prompts[0]
        if not prompt:
            window.press("s")
        elif isinstance(prompt.question, AskOption):
            asked.append(prompt.question.decision)
            window.press("12"[len(asked) % 2], K_RETURN)
        elif window.offers("suggest"):
            window.press("g")
            table.change(suggestion=(prompt, choose(prompt.view, replace(prompt.question, spare=()))))
            window.press(K_RETURN)
        else:
            window.press(K_RETURN)

    assert window.race.show.state.result == table.engine.state.result
    assert len(set(asked)) >= 4
    assert any(isinstance(event, OptionUsed) and event.seat == 0 for event, _ in table.view.race.moments)
