from collections import Counter

from msgspec.structs import replace

from roborally.bots import choose
from roborally.engine.cards import KIND_OF
from roborally.engine.questions import AskProgram
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, RIGHT, picture

LOCKED = (None, 10, 20, 30, 40)


def first_cards(scene, hand, registers):
    """The kinds of first card over many rounds, each of which brings its own seed."""
    view = scene.where("A", hand=hand).view("A")
    views = (replace(view, state=replace(view.state, round=number)) for number in range(100))
    return Counter(KIND_OF[choose(each, AskProgram(0, hand, registers), "easy").cards[0]] for each in views)


def test_it_sometimes_overlooks_the_card_that_it_needs():
    kinds = first_cards(picture("A> .  F1"), (10, 20, 30, 40, 50, 70, 80, 90, 670), (0, 1, 2, 3, 4))

    assert 20 < kinds[MOVE_2] < 80


def test_it_sometimes_takes_an_express_belt_for_a_slow_one():
    scene = picture("A> >> >> F1 .").where("A", registers=LOCKED)
    kinds = first_cards(scene, (490, 670), (0,))

    assert kinds[MOVE_1] > kinds[MOVE_2] > 0


def test_it_sometimes_turns_the_wrong_way():
    scene = picture(".  A^ .  F1").where("A", registers=LOCKED)
    kinds = first_cards(scene, (70, 80), (0,))

    assert kinds[RIGHT] > kinds[LEFT] > 0
