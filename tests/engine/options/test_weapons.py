import pytest

from roborally.engine.events import CardPlayed, Fired, Moved
from roborally.engine.questions import Pick, Picked
from roborally.engine.state import Held, Mark, Pair
from roborally.engine.view import visible_state
from tests.engine.scenes import LEFT, MOVE_1, MOVE_3, RIGHT, picture, play, play_round

PRESSOR, TRACTOR, HOWITZER, RADIO = "pressor_beam", "tractor_beam", "mini_howitzer", "radio_control"

SHOVES = {
    "a pressor beam shoves away": (PRESSOR, "A> . B^ .", "A> . . B^", 0),
    "a shove pushes a line": (PRESSOR, "A> B^ C^ .", "A> . B^ C^", 0),
    "a shove can go over the edge": (PRESSOR, "A> B^", "A> .", 0),
    "a tractor beam pulls": (TRACTOR, "A> . . B^", "A> . B^ .", 0),
    "a tractor beam can pull into a pit": (TRACTOR, "A> . ## B^", "A> . . .", 0),
    "a tractor beam cannot take an adjacent target": (TRACTOR, ". A> B^", ". A> B^", 1),
    "a howitzer hurts and shoves": (HOWITZER, "A> B^ .", "A> . B^", 1),
    "a howitzer hurts even if the shove is blocked": (HOWITZER, "A> B^|.", "A> B^ .", 1),
    "a wall shields the target": (HOWITZER, "A>|B^ .", "A> B^ .", 0),
}


def armed(scene, name, weapon):
    return scene.give(name, weapon, **{weapon: "always"})


def fired(scene):
    return [shot.weapon for shot in scene.happened(Fired)[0].shots if shot.shooter == 0]


def controlled(*lines, **settings):
    """A has taken control of B in the first phase."""
    return play(picture(*lines, **settings).give("A", RADIO)).where("A", options=())


@pytest.mark.parametrize("rule", SHOVES)
def test_shoves(rule):
    weapon, before, after, damage = SHOVES[rule]

    scene = play(armed(picture(before), "A", weapon))

    assert scene == picture(after) and scene["B"].damage == damage


def test_the_howitzer_is_gone_after_its_fifth_shot():
    scene = play(picture("A> B^|").give("A", Held(HOWITZER, worn=3)))

    assert scene["A"].options == (Held(HOWITZER, worn=4),)
    assert (play(scene).options("A"), play(scene)["B"].damage) == ([], 2)


def test_the_newest_of_several_weapons_fires():
    assert fired(play(picture("A> B^ .").give("A", HOWITZER, "scrambler"))) == ["scrambler"]


def test_always_spares_a_teammate():
    assert fired(play(picture("A> C^ . B^ D^", rules=("team_race",)).give("A", HOWITZER))) == [None]


def test_one_weapon_that_asks_opens_a_prompt_with_all_that_are_legal():
    scene = picture("A> B^ .").give("A", HOWITZER, PRESSOR, TRACTOR)

    assert play(scene).questions[0].picks == (Pick(HOWITZER, 1), Pick(PRESSOR, 1))
    assert fired(play(scene)) == [None]
    assert fired(play(scene, answers=[("A", "weapon", Picked((Pick(PRESSOR, 1),)))])) == [PRESSOR]


def test_flags_are_touched_from_the_new_positions():
    assert play(armed(picture("A> B^ F1 F2"), "A", PRESSOR))["B"].flags == 1


def test_a_robot_that_is_shot_down_still_shoves():
    assert play(armed(picture("L1> A> B^ ."), "A", PRESSOR).where("A", damage=9).give("A", exchange="never"))[
        "B"
    ].square == (3, 0)


@pytest.mark.parametrize("first", ["A", "B"])
def test_two_shoves_the_same_way_move_a_robot_one_square(first):
    scene = armed(armed(picture("A> C^ . . B<"), "A", PRESSOR), "B", TRACTOR).where(first, dock=0)

    after = play(scene)

    assert after == picture("A> . C^ . B<") and len(after.happened(Moved)) == 1


TOGETHER = {
    "two shoves toward one square cancel": (["A> C^ . D^ B<"], ["A> C^ . D^ B<"]),
    "also round a corner": (["A> C^ .", ". . D<", ". . B^"], ["A> C^ .", ". . D<", ". . B^"]),
    "also into a pit": (["A> C^ ## D^ B<"], ["A> C^ . D^ B<"]),
    "also at the end of a line": (["A> C^ E^ . D^ B<"], ["A> C^ E^ . D^ B<"]),
    "two robots do not change places": (["A> . C^ D^ . B<"], ["A> . C^ D^ . B<"]),
    "opposite shoves on one robot cancel": (["A> . Cv ## B<"], ["A> . Cv . B<"]),
    "so do shoves at a right angle": ([". . .", "A> C> .", ". B^ ."], [". . .", "A> C> .", ". B^ ."]),
    "one that a wall stops cancels nothing": (["A> C> .", ". B^ ."], ["A> . C>", ". B^ ."]),
    "two in a row go one square each": (["A> B> C^ . ."], ["A> . B> C^ ."]),
    "one follows where another leaves": (
        [". . . .", "A> C^ D> .", ". . B^ ."],
        [". . D> .", "A> . C^ .", ". . B^ ."],
    ),
    "one that a wall stops can be pushed aside": (
        ["A> C^ D> .", ". . B^ ."],
        ["A> . C^ D>", ". . B^ ."],
    ),
}


@pytest.mark.parametrize("first", ["A", "B"])
@pytest.mark.parametrize("rule", TOGETHER)
def test_weapons_shove_together_whatever_the_dock_order(rule, first):
    before, after = TOGETHER[rule]
    scene = armed(armed(picture(*before, edges="walled"), "A", PRESSOR), "B", HOWITZER).where(first, dock=0)

    assert play(scene) == picture(*after)


def test_the_shield_cancels_the_howitzers_damage_but_not_its_shove():
    scene = (
        picture("A> B^ .").give("A", HOWITZER).give("B", "power_down_shield").where("B", powered_down=True)
    )

    after = play(scene)

    assert after == picture("A> . B^") and after.damage == [0, 0]


def test_the_scrambler_replaces_the_next_register_face_up():
    scene = (
        picture("A> B^")
        .give("A", "scrambler")
        .where("B", registers=(None, 800, 810, None, None), face_down=(1, 2))
    )

    after = play(scene)

    assert visible_state(after.state, None).robots[1].registers[1:3] == (10, 0)
    assert (after.damage, after.state.discards) == ([0, 0], (800,))


@pytest.mark.parametrize("weapon", ["scrambler", RADIO])
def test_programs_cannot_be_attacked_in_the_last_phase_or_while_powered_down(weapon):
    scene = picture("A> B^").give("A", weapon)

    assert fired(play(scene, 5)) == fired(play(scene.where("B", powered_down=True))) == [None]


def test_a_controlled_robot_copies_the_shooter_directly_after_it():
    scene = controlled("A> . . . Bv | C^", ". . . . . | .", ". . . . . | .")

    after = play(scene, 2, A=700, B=MOVE_3, C=690)

    assert after.happened(CardPlayed) == [
        CardPlayed(0, 700),
        CardPlayed(1, 700, copying=0),
        CardPlayed(2, 690),
    ]
    assert (after["B"].square, after["B"].registers[1], scene.damage) == ((4, 2), 790, [0, 0, 0])


def test_a_controlled_robot_still_fires_and_is_free_next_round():
    scene = picture("A> B<").give("A", RADIO)

    assert play(controlled("A> B<"), 2).damage == [2, 1]
    assert not play_round(scene)["B"].marks


def test_control_outlasts_the_shooter():
    scene = picture("A> B< . .", "## . . .").give("A", RADIO)

    after = play_round(
        scene.where("A", facing=scene["A"].facing.turned(-1)), A=[RIGHT, RIGHT, MOVE_1, LEFT, LEFT], B=[LEFT]
    )

    assert after["A"].lives == 2
    assert [each.copying for each in after.happened(CardPlayed) if each.seat == 1] == [None, 0, 0, 0, 0]


def test_the_target_copies_pairs():
    scene = controlled(". Av .", ". Bv .", ". . .").where("A", pairs=(Pair(1, 70, "crab_legs"),))

    assert play(scene, 2, A=MOVE_1) == picture(". . Av", ". . Bv")


@pytest.mark.parametrize(
    ("owner", "gear", "card", "after"),
    [
        ("A", "brakes", MOVE_1, "A> . . . . . B> . . ."),
        ("A", "fourth_gear", MOVE_3, ". . . . A> . . . B> ."),
        ("B", "brakes", MOVE_1, ". A> . . . B> . . . ."),
        ("B", "fourth_gear", MOVE_3, ". . . A> . . . . . B>"),
    ],
)
def test_controller_and_target_each_use_only_their_own_gears(owner, gear, card, after):
    scene = controlled("A> . . . . B> . . . .").give(owner, gear, **{gear: "always"})

    assert play(scene, 2, A=card, B=LEFT) == picture(after)


@pytest.mark.parametrize(("order", "asked"), [("if_controlled", [1]), ("never", [])])
def test_a_gear_can_be_set_to_ask_only_about_a_copied_card(order, asked):
    scene = controlled("A> . . B> .").give("A", "brakes", brakes=order).give("B", "brakes", brakes=order)

    after = play(
        scene, 2, answers=[("B", "brakes", Picked((Pick("brakes"),)))] * len(asked), A=MOVE_1, B=LEFT
    )

    assert [each.seat for each in after.questions] == asked
    assert after == picture(". A> . B> ." if asked else ". A> . . B>")


def test_the_target_cannot_change_its_program_and_its_other_options_work():
    asks = dict.fromkeys(["conditional_program", "abort_switch"], "ask")
    scene = controlled("A> . Bv", ". . C<", ". . .")
    scene = scene.give("B", Held("conditional_program", 840), "abort_switch", "ramming_gear", **asks)

    after = play(scene, 2, A=MOVE_1, B=MOVE_1)

    assert not after.questions and after["B"].square == (2, 1)
    assert after["C"].damage - scene["C"].damage == 2  # the ram, and the laser


@pytest.mark.parametrize(("floor", "played"), [(("A> B^", "C^ ."), 10), (("A> B^", ". C^"), 670)])
def test_only_scrambling_the_controller_changes_what_both_play(floor, played):
    scene = picture(*floor, edges="walled").give("A", RADIO).give("C", "scrambler")
    scene = scene.where("A", registers=(None, 670, None, None, None)).where(
        "B", registers=(None, 680, None, None, None)
    )

    after = play(play(scene), 2)

    assert [each.card for each in after.happened(CardPlayed)] == [played, played]


def test_a_destroyed_controllers_abort_goes_on_and_the_targets_is_idle():
    scene = controlled("A> B^", "## .")
    for name in "AB":
        scene = scene.where(name, marks=(*scene[name].marks, Mark("aborted")))
    wreck = scene.where("A", on_board=False)

    after = play(wreck, 2, A=490, B=500)

    assert after.happened(CardPlayed) == [CardPlayed(0, 10), CardPlayed(1, 10, copying=0)]
    assert after["B"].registers[1] == 500
