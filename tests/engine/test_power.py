from roborally.engine.events import CardPlayed, Dealt, Revealed
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, AskStayDown, PowerDown, Program
from tests.engine.scenes import MOVE_1, picture, play, play_round
from tests.engine.strategies import cards_in

ANNOUNCE = ("A", AskAnnounce, PowerDown(True))


def test_an_announced_power_down_starts_next_round():
    after = play_round(picture("A> .").where("A", damage=3), ANNOUNCE, A=[MOVE_1])

    assert len(after.happened(CardPlayed)) == 5
    assert (after["A"].powered_down, after["A"].damage, after["A"].hand) == (True, 0, ())
    assert after.happened(Dealt) == []


def test_every_running_robot_may_announce_even_if_undamaged():
    after = play_round(picture("A^|B^|C^").where("B", powered_down=True))

    assert after.asked(AskAnnounce) == [AskAnnounce(0), AskAnnounce(2)]


def test_powering_down_frees_the_locked_cards():
    after = play_round(picture("A^").where("A", damage=7), ANNOUNCE)

    assert after["A"].cards == ()
    assert sorted(after.state.deck) == cards_in(after.state) == list(range(10, 841, 10))


def test_a_powered_down_robot_is_asked_only_whether_it_stays_down():
    after = play_round(picture("A^").where("A", powered_down=True))

    assert after.questions == (AskStayDown(0),)
    assert all(event.cards == () for event in after.happened(Revealed))


def test_an_announcement_never_carries_over():
    down = play_round(picture("A^"), ANNOUNCE)

    awake = play_round(down)

    assert (awake["A"].powered_down, len(awake["A"].hand)) == (False, 9)


def test_staying_down_sheds_the_new_damage():
    before = picture("L1> A^").where("A", powered_down=True)

    after = play_round(before, ("A", AskStayDown, PowerDown(True)))

    assert (after["A"].powered_down, after["A"].damage, after["A"].cards) == (True, 0, ())


def test_a_powered_down_robot_is_pushed_and_turned():
    before = picture("B> A^ GR").where("A", powered_down=True)

    assert play(before, B=MOVE_1) == picture(".  B> A>")


def test_destruction_cancels_an_announcement():
    assert not play_round(picture("A^"), ANNOUNCE, A=[MOVE_1])["A"].powered_down


def test_an_immediate_power_down_takes_the_place_of_the_program():
    before = picture("A> .", power_down="immediate").where("A", damage=6)

    after = play_round(before, ("A", AskProgram, Program(power_down=True)), A=[MOVE_1])

    assert after == before
    assert (after["A"].damage, len(after["A"].hand)) == (0, 9)
    assert after.asked(AskStayDown) == [AskStayDown(0)]


def test_nobody_announces_where_power_downs_are_immediate():
    assert play_round(picture("A^", power_down="immediate")).asked(AskAnnounce) == []


def test_by_the_book_only_a_damaged_robot_may_announce_or_stay_down():
    scene = picture("A^|B^|C^|L1>,D^", who_powers_down="damaged").where("B", damage=1)

    after = play_round(scene.where("C", powered_down=True).where("D", powered_down=True))

    assert (after.asked(AskAnnounce), after.asked(AskStayDown)) == ([AskAnnounce(1)], [AskStayDown(3)])
    assert not after["C"].powered_down


def test_by_the_book_only_a_damaged_robot_may_power_down_at_once():
    scene = picture("A^|B^", who_powers_down="damaged", power_down="immediate").where("B", damage=1)

    assert [each.may_power_down for each in play_round(scene).asked(AskProgram)] == [False, True]


def test_by_the_book_a_robot_that_reenters_undamaged_may_not_power_down():
    scene = picture("A^|B^", who_powers_down="damaged").give("A", "superior_archive")

    asked = play_round(scene, A=[MOVE_1], B=[MOVE_1]).asked(AskReentry)

    assert {each.seat: each.may_power_down for each in asked} == {0: False, 1: True}
