import pytest

from roborally.engine.cards import ALL_CARDS, KIND_OF, PRIORITIES
from roborally.engine.events import Blocked, CardPlayed, Destroyed, Fate
from tests.engine.scenes import BACK_UP, LEFT, MOVE_1, MOVE_2, MOVE_3, RIGHT, U_TURN, picture, play


def test_the_deck_has_84_cards_of_seven_kinds():
    assert tuple(range(10, 841, 10)) == ALL_CARDS
    assert {kind: (len(cards), cards[0], cards[-1]) for kind, cards in PRIORITIES.items()} == {
        U_TURN: (6, 10, 60),
        LEFT: (18, 70, 410),
        RIGHT: (18, 80, 420),
        BACK_UP: (6, 430, 480),
        MOVE_1: (18, 490, 660),
        MOVE_2: (12, 670, 780),
        MOVE_3: (6, 790, 840),
    }
    assert [KIND_OF[card] for card in (70, 80, 90, 100)] == [LEFT, RIGHT, LEFT, RIGHT]


@pytest.mark.parametrize(
    ("card", "after"),
    [
        (U_TURN, ".  A< .  .  ."),
        (LEFT, ".  A^ .  .  ."),
        (RIGHT, ".  Av .  .  ."),
        (BACK_UP, "A> .  .  .  ."),
        (MOVE_1, ".  .  A> .  ."),
        (MOVE_2, ".  .  .  A> ."),
        (MOVE_3, ".  .  .  .  A>"),
    ],
)
def test_each_card_does_what_it_says(card, after):
    assert play(picture(".  A> .  .  ."), A=card) == picture(after)


def test_the_highest_priority_moves_first():
    before = picture("A> .  B<")

    assert play(before, A=500, B=490) == picture("A> B< .")
    assert play(before, A=490, B=500) == picture(".  A> B<")


def test_a_wall_stops_a_robot_without_damage():
    after = play(picture("A> . |.  ."), A=MOVE_3)

    assert after == picture(".  A>|.  .")
    assert after["A"].damage == 0
    assert len(after.happened(Blocked)) == 1


def test_a_wall_blocks_both_ways():
    before = picture("Av", "+-+", "B^")

    assert play(before, A=MOVE_1, B=MOVE_1) == before


def test_a_robot_pushes_a_line_of_robots():
    assert play(picture("A> B^ Cv .  ."), A=MOVE_2) == picture(".  .  A> B^ Cv")


def test_backing_up_pushes_the_robots_behind():
    assert play(picture(".  B^ A>"), A=BACK_UP) == picture("B^ A> .")


def test_a_wall_stops_a_push():
    assert play(picture("A> .  B^ . |."), A=MOVE_3) == picture(".  .  A> B^|.")


def test_a_wall_inside_the_line_stops_them_all():
    before = picture("A> B^|C^ .")

    assert play(before, A=MOVE_1) == before


def test_move_3_does_not_jump_a_pit():
    after = play(picture("A> ## .  B^ ."), A=MOVE_3)

    assert after.happened(Destroyed) == [Destroyed(0, Fate.PIT)]
    assert after["B"].square == (3, 0)


def test_an_open_edge_destroys():
    assert play(picture(".  A>"), A=MOVE_1).happened(Destroyed) == [Destroyed(0, Fate.EDGE)]


def test_a_walled_edge_holds_a_line_of_robots():
    assert play(picture("A> .  B^", edges="walled"), A=MOVE_3) == picture(".  A> B^")


def test_a_robot_pushed_into_a_pit_never_plays_its_card():
    after = play(picture("A> B< ##"), A=MOVE_1, B=LEFT)

    assert after == picture(".  A> ##")
    assert [event.seat for event in after.happened(CardPlayed)] == [0]


def test_a_pushed_robot_plays_its_card_from_where_it_then_stands():
    assert play(picture("A> Bv .", ".  .  ."), A=500, B=490) == picture(".  A> .", ".  .  Bv")
