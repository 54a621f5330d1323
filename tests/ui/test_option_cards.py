"""Options as cards: in the draft, and as they are drawn."""

from itertools import combinations

import pytest
from pygame import K_RETURN

from roborally.engine.option_events import OptionDrawn
from roborally.engine.options import OPTIONS
from roborally.engine.orders import order_of
from roborally.engine.questions import Pick
from roborally.engine.race import Moment
from roborally.engine.reasons import AtSite
from roborally.engine.settings import Settings
from roborally.presenter.text.options import option_words
from tests.ui.equipped import stager
from tests.ui.staged import NAMES

WORDIEST = ("abort_switch", "conditional_program", "mechanical_arm")


def draft_of(stage, *options):
    settings = Settings(options=True, options_left_out=tuple(OPTIONS.keys() - {*options}))
    return stage(seats=1, rules=("option_draft",), settings=settings, from_the_start=True)


def draw(window, table, option, seat=0):
    moments, event = table.view.race.moments, OptionDrawn(seat, option)
    moments = (*moments, Moment(event, event.apply(moments[-1].state), AtSite("upgrade_site")))
    table.change(moments=moments, live_from=len(moments))
    window.send()


def assert_legible(window):
    texts = window.texts()
    assert [text for text, shown, _place in texts if shown != text] == []
    inked = [(text, place.inflate(-2, -8)) for text, _shown, place in texts if text]
    assert [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.colliderect(other)] == []


def test_the_draft_gives_the_order_of_the_kept_card_and_of_no_other(staged):
    window, table = draft_of(stager(staged, NAMES), "mini_howitzer", "fire_control", "brakes")
    assert "WEAPON · 5 SHOTS" in window.words() and "Your Move 1 may go nowhere." in window.words()
    window.click("card-order:brakes:always")
    window.click("card-order:fire_control:never")
    assert "Keep Fire Control" in window.words()
    window.press(K_RETURN, "s")

    assert table.answers[0].picks == (Pick("fire_control"),)
    assert table.engine.state.robots[0].orders == (("fire_control", "never"),)
    assert not window.offers("dismiss-option")


def test_a_drawn_card_holds_nothing_up_and_its_order_goes_with_the_program(staged):
    window, table = stager(staged, NAMES)(seats=2)
    draw(window, table, "brakes", seat=1)
    assert not window.offers("dismiss-option")
    draw(window, table, "mini_howitzer")
    assert window.race.drawn.current().card.chosen.order == "ask"  # as for any person
    window.click("card-order:mini_howitzer:never")
    window.press(*"12345", K_RETURN)
    window.wait(200)

    assert order_of(table.engine.state.robots[0], "mini_howitzer") == "never"
    assert not window.offers("dismiss-option")


@pytest.mark.parametrize("shape", ["Light Show", "Drag Strip"])
def test_the_wordiest_drawn_cards_can_be_read_in_the_smallest_window(language, staged, shape):
    window, table = stager(staged, NAMES, shape, (1024, 640))(seats=8)
    for option in (*WORDIEST, "double_barreled_laser"):
        draw(window, table, option)
        assert option_words(option).description in window.words()
        assert_legible(window)
        assert {*NAMES} <= {text for text, _shown, _place in window.texts()}
        window.press("k")
    assert not window.offers("dismiss-option")


def test_the_wordiest_draft_can_be_read_in_the_smallest_window(language, staged):
    stage = stager(staged, NAMES, size=(1024, 640))
    assert_legible(draft_of(stage, *WORDIEST)[0])
