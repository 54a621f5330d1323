from roborally.engine import lookahead
from roborally.engine.amendments import Motion
from roborally.engine.events import CardPlayed, Cause, Damaged, Destroyed, Fired, Moved, Revealed
from roborally.engine.geometry import Direction
from roborally.engine.lookahead import Play, leader_of, order_of_play
from roborally.engine.questions import Pick
from tests.engine.scenes import picture, play, set_up

LATE_MOVE_1, EARLY_MOVE_1, MOVE_2, RIGHT_TURN = 490, 660, 700, 80


def in_phase_one(scene, **programs):
    for name, cards in programs.items():
        scene = scene.where(name, registers=(*cards, *[None] * (5 - len(cards))))
    return scene.with_state(phase=1)


def test_the_way_ahead_meets_the_other_robots_in_this_phase_only():
    scene = in_phase_one(
        picture("B> A^ . .", ". . . ."), A=[RIGHT_TURN, LATE_MOVE_1], B=[EARLY_MOVE_1, MOVE_2]
    )

    legs = lookahead.way_ahead(scene.view("A"))

    assert [moved.cause for moved in legs[0].all(Moved)] == [Cause.SHOVE, Cause.CARD]
    assert [leg.robot.square for leg in legs] == [(2, 0), *[(3, 0)] * 4]


def test_a_card_that_is_face_down_is_not_foreseen():
    scene = in_phase_one(picture("B> A^ ."), A=[RIGHT_TURN], B=[EARLY_MOVE_1]).where("B", face_down=(0,))

    assert lookahead.way_ahead(scene.view("A"))[0].robot.square == (1, 0)


def test_a_motion_is_followed_only_by_the_lower_cards():
    scene = in_phase_one(picture("B> A> . . . .", preview=False), A=[EARLY_MOVE_1])

    def ends(card):
        view = in_phase_one(scene, B=[card]).view("A")
        return [leg.robot.square for leg in lookahead.way_ahead(view, Motion())]

    assert (ends(LATE_MOVE_1), ends(MOVE_2)) == ([(2, 0)], [(1, 0)])


def test_a_shove_can_be_foreseen_to_end_in_a_pit():
    assert lookahead.shoved(in_phase_one(picture("A> B^ ##")).view("A"), 1, Direction.E).all(Destroyed)


def test_a_volley_fires_just_the_weapons_that_are_named():
    view = in_phase_one(picture("A> B^ .").give("A", "mini_howitzer")).view("A")

    def weapon(picks):
        (fired,) = (each for each in lookahead.volley(view, picks) if isinstance(each, Fired))
        return fired.shots[0].weapon

    assert (weapon({}), weapon({0: Pick("mini_howitzer", 1)})) == (None, "mini_howitzer")


def test_own_damage_is_taken_even_where_an_option_could_be_given_up():
    scene = picture("A^").give("A", "brakes").where("A", damage=9)

    assert lookahead.own_damage(scene.view("A"), 1) == [Damaged(0, 1)]


def test_a_flag_is_followed_along_its_belt():
    scene = set_up(picture("A^ F1,> > .", rules=("moving_flags",)))

    assert lookahead.flag_ahead(scene.view("A"), 0) == [(2, 0), *[(3, 0)] * 4]


def test_the_order_of_play_is_the_one_that_the_rules_follow():
    before = play(picture("A> . . . Bv | C^", ". . . . . | .", ". . . . . | .").give("A", "radio_control"))
    after = play(before, 2, A=700, B=790, C=690)

    plays = order_of_play(before.state, after.happened(Revealed)[0].cards)

    assert plays == [Play(0, 700), Play(1, 700, copies=True), Play(2, 690)]
    assert plays == [(each.seat, each.card, each.copying is not None) for each in after.happened(CardPlayed)]


def test_a_robot_has_a_leader_while_it_is_controlled_and_on_the_board():
    scene = play(picture("A> B^").give("A", "radio_control"))

    assert [leader_of(scene[name]) for name in "AB"] == [None, 0]
    assert leader_of(scene.where("B", on_board=False)["B"]) is None
