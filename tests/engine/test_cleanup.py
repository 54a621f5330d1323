import pytest

from roborally.engine.events import Reentered
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskReentry, Reentry
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, picture, play, play_round

N, E, S, W = Direction


@pytest.mark.parametrize(("site", "damage"), [("R", 2), ("U", 2), ("F2", 2), (".", 3)])
def test_a_site_repairs_one_point_at_the_end_of_the_round(site, damage):
    assert play_round(picture(f"{site},A^ F1").where("A", damage=3))["A"].damage == damage


def test_a_site_left_before_the_end_repairs_nothing():
    assert play_round(picture("A> R .").where("A", damage=3), A=[MOVE_1, MOVE_1])["A"].damage == 3


def test_repair_stops_at_no_damage():
    assert play_round(picture("R,A^"))["A"].damage == 0


def test_repair_unlocks_the_lowest_locked_register():
    after = play_round(picture("R,A^").where("A", damage=7, registers=(None, None, 10, 20, 30)))

    assert after["A"].registers == (None, None, None, 20, 30)


def test_a_powered_down_robot_repairs():
    assert play_round(picture("L1> R,A^").where("A", powered_down=True))["A"].damage == 4


def test_destruction_costs_a_life_and_the_cards_but_not_the_flags():
    robot = play(picture("A^ F1 F2").where("A", flags=1), A=MOVE_1)["A"]

    assert (robot.lives, robot.cards, robot.flags) == (2, (), 1)


@pytest.mark.parametrize(("lives", "left"), [(3, 2), (4, 3), (None, None)])
def test_a_robot_reenters_on_its_archive_with_two_damage(lives, left):
    before = picture("A> .", lives=lives).where("A", damage=7)

    robot = play_round(before, ("A", AskReentry, Reentry(Square(0, 0), S)), A=[MOVE_2])["A"]

    assert (robot.square, robot.facing, robot.damage, robot.lives) == ((0, 0), S, 2, left)
    assert (len(robot.hand), robot.registers) == (7, (None,) * 5)


def test_a_robot_with_no_life_left_is_out():
    after = play_round(picture("A^|B^").where("A", lives=1), A=[MOVE_1])

    assert after.asked(AskReentry) == []
    assert (after["A"].on_board, after["A"].hand) == (False, ())


def test_the_archive_moves_after_every_phase():
    after = play_round(picture("A> .  R  .  ##"), A=[MOVE_1] * 4)

    assert after["A"].square == (2, 0)


def test_reentering_on_a_site_repairs_nothing_that_round():
    assert play_round(picture("R,A^"), A=[MOVE_1])["A"].damage == 2


def test_a_robot_may_reenter_powered_down():
    after = play_round(picture("A^"), ("A", AskReentry, Reentry(Square(0, 0), E, True)), A=[MOVE_1])

    assert (after["A"].powered_down, after["A"].damage, after["A"].hand) == (True, 0, ())


def test_an_illegal_reentry_gets_the_first_legal_one():
    after = play_round(picture("A^ ."), ("A", AskReentry, Reentry(Square(1, 0), E)), A=[MOVE_1])

    assert after == picture("A^ .")


def test_robots_reenter_in_the_order_of_their_destruction():
    after = play_round(picture("A>|B^"), A=[LEFT, MOVE_1], B=[MOVE_1])

    assert [event.seat for event in after.happened(Reentered)] == [1, 0]


def test_robots_destroyed_together_reenter_in_dock_order():
    before = picture("^,A>|^,B>").where("A", dock=2).where("B", dock=1)

    assert [event.seat for event in play_round(before).happened(Reentered)] == [1, 0]


def test_the_first_to_reenter_takes_a_shared_archive():
    after = play_round(picture("A^|B^").where("B", archive=Square(0, 0)), A=[490], B=[500])

    assert (after["B"].square, after["A"].square) == ((0, 0), (1, 0))


def places(*lines):
    """Where A, which faces an edge, may re-enter when B stands on its archive."""
    before = picture(*lines)
    after = play_round(before.where("A", archive=before["B"].square), A=[MOVE_1])
    return set(after.asked(AskReentry)[0].places)


def test_a_taken_archive_offers_the_free_squares_around_it():
    offered = places("A^ .  ##", "C^ B^ .", ".  .  .")

    assert {square for square, _ in offered} == {(0, 0), (1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_a_robot_may_not_reenter_facing_another_within_three_squares():
    assert places("B^ A^ .  .  C^") == {((1, 0), N), ((1, 0), S)}
    assert ((1, 0), E) in places("B^ A^ .  .  .  C^")
    assert ((1, 0), E) in places("B^ A^ . |.  C^")


def test_with_no_legal_facing_beside_the_archive_the_next_ring_is_used():
    offered = places("## C^ ## A^", "B^ .  D^ .", "## E^ ## .")

    assert {square for square, _ in offered} == {(3, 0), (3, 1), (3, 2)}
    assert ((3, 1), Direction.W) not in offered


def test_with_no_legal_facing_anywhere_any_will_do():
    scene = picture("## C^ ##", "B^ A^ D^", "## E^ ##")
    wreck = scene.where("A", on_board=False, archive=scene["B"].square).with_state(wrecks=(0,))

    assert play_round(wreck).asked(AskReentry)[0].places == tuple(((1, 1), facing) for facing in Direction)


def test_with_no_square_beside_the_archive_the_next_ring_is_used():
    assert {square for square, _ in places("B^ ## ## .  A^")} == {(3, 0)}
