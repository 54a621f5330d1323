"""The screens of Options and clocks: their text fits, and no input upsets them."""

from functools import partial
from itertools import product

import pytest
from msgspec.structs import replace
from pygame import K_RETURN

from roborally.bots import choose
from roborally.courses.library import built_in
from roborally.engine.option_events import OptionUsed
from roborally.engine.options import OPTIONS
from roborally.engine.orders import EXCHANGE, LOSS, possible_orders
from roborally.engine.questions import AskOption
from roborally.engine.settings import Settings
from roborally.engine.view import asks_for_spare
from roborally.words import LANGUAGES
from tests.ui import equipped
from tests.ui.driver import SIZES
from tests.ui.staged import LONG_NAMES, NAMES, StagedTable
from tests.ui.test_every_screen import assert_text_fits, hammer, keep_off_the_network

SHAPES = ("Light Show", "Long Haul")  # with the cards beside the board, and below it
ASK_ALL = tuple((name, "ask") for name in (*OPTIONS, EXCHANGE, LOSS) if possible_orders(name))
ACTIONS = 30  # on each screen


def stages(open_window, size, names):
    """One for each shape of course. They share a window, whose art is then rendered only once."""
    window = open_window(size=size)

    def reseat(_size, **options):
        table = StagedTable(**options)
        window.app.app_state.sit(lambda: table, on_network=False)
        window.ui.focus = None
        window.send()
        return window, table

    window.click("not-now")
    return [equipped.stager(reseat, names, shape) for shape in SHAPES]


@pytest.mark.parametrize("size", SIZES)
def test_text_fits(open_window, size):
    for stage, scene in product(stages(open_window, size, LONG_NAMES), equipped.SCENES):
        window = scene(stage)
        window.ui.end_glides()
        assert_text_fits(window, LANGUAGES, [size])


def test_every_answer_and_every_order_fits_the_smallest_window(language, open_window):
    def is_whole(window):
        return all(shown == text or "Feather" in text for text, shown, _rect in window.texts())

    for stage in stages(open_window, SIZES[0], LONG_NAMES):
        for scene in (equipped.exchanging, equipped.aiming):
            window = scene(stage)
            for name in [each for each in window.ui.controls if each.startswith("pick:")]:
                window.ui.focus = name
                assert is_whole(window), name
        window = equipped.ordering(stage)
        for _page in range(15):
            window.press("m")
            assert is_whole(window)


def test_random_input_upsets_nothing_and_makes_no_illegal_answer(open_window, monkeypatch):
    keep_off_the_network(monkeypatch)
    answer = StagedTable.answer

    def checked(table, prompt, choice, by="person"):
        assert asks_for_spare(prompt.question, choice) or prompt.question.settle(choice) == choice
        answer(table, prompt, choice, by)

    monkeypatch.setattr(StagedTable, "answer", checked)
    scenes = (*equipped.SCENES, partial(equipped.all_26, orders=ASK_ALL))
    for seed, (stage, scene) in enumerate(product(stages(open_window, SIZES[0], NAMES), scenes)):
        hammer(scene(stage), seed, actions=ACTIONS)


def test_a_whole_race_in_which_everything_is_asked(staged):
    names = list(OPTIONS)
    robots = {
        0: {"options": equipped.held(*names[:22]), "orders": ASK_ALL},
        1: {"options": equipped.held(*names[22:])},
    }
    window, table = staged(
        size=SIZES[0],
        course=built_in()[0],
        names=NAMES[:3],
        settings=Settings(options=True, lives=None),
        robots=robots,
    )
    asked = []
    while not window.race.is_over:
        prompt = window.race.prompts.current and table.view.race.prompts[0]
        if not prompt:
            window.press("s")
        elif isinstance(prompt.question, AskOption):
            asked.append(prompt.question.decision)
            window.press("12"[len(asked) % 2], K_RETURN)
        elif window.offers("suggest"):
            window.press("g")
            table.change(suggestion=(prompt, choose(prompt.view, replace(prompt.question, spare=()), "easy")))
            window.press(K_RETURN)
        else:
            window.press(K_RETURN)

    assert window.race.context.state.result == table.engine.state.result
    assert len(set(asked)) >= 4
    assert any(isinstance(event, OptionUsed) and event.seat == 0 for event, _ in table.view.race.moments)
