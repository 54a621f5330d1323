import pytest

from roborally.engine.cards import PRIORITIES
from roborally.engine.events import CardPlayed
from roborally.engine.preview import preview
from roborally.engine.questions import AskProgram, Pick, Picked, Program
from roborally.engine.state import Mark, Pair
from tests.engine.scenes import (
    BACK_UP,
    LEFT,
    MOVE_1,
    MOVE_2,
    MOVE_3,
    RIGHT,
    U_TURN,
    picture,
    play,
    play_round,
)

GYRO = "gyroscopic_stabilizer"
ROOM = picture(*[". . . . . . ."] * 3, ". . . A^ . . .", *[". . . . . . ."] * 2)


def pose(robot):
    return (*robot.square, robot.facing)


def paired(scene, option, turn, register=0):
    return scene.where("A", pairs=(Pair(register, PRIORITIES[turn][-1], option),))


@pytest.mark.parametrize(
    ("option", "card", "used", "unused"),
    [
        ("brakes", MOVE_1, 2, 3),
        ("fourth_gear", MOVE_3, 6, 5),
        ("reverse_gear", BACK_UP, 0, 1),
        ("brakes", MOVE_2, 4, 4),
    ],
)
def test_a_gear_changes_the_distance_of_one_kind_of_card(option, card, used, unused):
    scene = picture(". . A> . . . .").give("A", option)
    ask, use = scene.give("A", **{option: "ask"}), ("A", option, Picked((Pick(option),)))

    ends = [
        play(scene.give("A", **{option: "always"}), A=card),
        play(ask, answers=[use], A=card),
        play(ask, A=card),
        play(scene, A=card),
    ]

    assert [end["A"].square.x for end in ends] == [used, used, unused, unused]


def test_reverse_gear_goes_one_square_at_a_time():
    assert not play(picture(". ## A>").give("A", "reverse_gear", reverse_gear="always"), A=BACK_UP)[
        "A"
    ].on_board


@pytest.mark.parametrize(
    ("option", "move", "turn", "end"),
    [
        ("crab_legs", MOVE_1, LEFT, (2, 3, "N")),
        ("crab_legs", MOVE_1, RIGHT, (4, 3, "N")),
        ("dual_processor", MOVE_3, RIGHT, (3, 1, "E")),
        ("dual_processor", MOVE_3, U_TURN, (3, 2, "S")),
        ("dual_processor", BACK_UP, LEFT, (3, 3, "W")),
        ("dual_processor", MOVE_1, U_TURN, (3, 3, "S")),
        ("dual_processor", MOVE_1, LEFT, (3, 3, "W")),
    ],
)
def test_a_pair_runs_as_the_option_that_the_owner_named(option, move, turn, end):
    scene = paired(ROOM.give("A", "crab_legs", "dual_processor"), option, turn)

    assert pose(play(scene, A=move)["A"]) == end


def test_crab_legs_push_and_are_stopped_by_walls():
    def sidestep(row):
        return play(paired(picture(row).give("A", "crab_legs"), "crab_legs", RIGHT), A=MOVE_1)

    assert sidestep("A^ B^ .") == picture(". A^ B^")
    assert sidestep("A^ | .") == picture("A^ .")


def test_dual_processor_turns_even_if_it_was_blocked():
    scene = paired(picture("A> | .").give("A", "dual_processor"), "dual_processor", RIGHT)

    assert play(scene, A=MOVE_3) == picture("Av .")


@pytest.mark.parametrize("options", [(), ("dual_processor",)])
def test_a_programmed_pair_works_without_its_option(options):
    assert pose(play(paired(ROOM.give("A", *options), "crab_legs", LEFT), A=MOVE_1)["A"]) == (2, 3, "N")


def test_a_locked_pair_works_without_its_option_until_it_is_freed():
    scene = picture(". R A^ . | B^").where("A", damage=5, registers=(None,) * 4 + (490,))

    after = play_round(paired(scene, "crab_legs", LEFT, register=4), A=[RIGHT, LEFT] * 2)

    assert (after["A"].square, after["A"].registers[4], after["A"].pairs) == ((1, 0), None, ())


@pytest.mark.parametrize(
    ("gear", "move", "turn", "end"),
    [
        ("fourth_gear", MOVE_3, RIGHT, (3, 0, "E")),
        ("fourth_gear", MOVE_3, U_TURN, (3, 1, "S")),
        ("reverse_gear", BACK_UP, LEFT, (3, 4, "W")),
    ],
)
def test_a_gear_applies_to_a_dual_processor_pair(gear, move, turn, end):
    scene = paired(ROOM.give("A", "dual_processor", gear, **{gear: "always"}), "dual_processor", turn)

    assert pose(play(scene, A=move)["A"]) == end


@pytest.mark.parametrize(
    ("gear", "move", "turn"), [("brakes", MOVE_1, LEFT), ("reverse_gear", BACK_UP, U_TURN)]
)
def test_a_gear_that_would_not_change_a_pair_asks_nothing(gear, move, turn):
    scene = paired(ROOM.give("A", "dual_processor", gear, **{gear: "ask"}), "dual_processor", turn)

    assert not play(scene, A=move).questions


def test_brakes_do_not_apply_to_a_step_with_crab_legs():
    scene = paired(ROOM.give("A", "crab_legs", "brakes", brakes="always"), "crab_legs", LEFT)

    assert pose(play(scene, A=MOVE_1)["A"]) == (2, 3, "N")


def test_a_pair_runs_at_the_move_cards_priority():
    scene = paired(picture(". A^ | B^").give("A", "crab_legs"), "crab_legs", LEFT)

    assert [each.seat for each in play(scene, A=MOVE_1, B=420).happened(CardPlayed)] == [0, 1]


def test_a_locked_register_keeps_both_cards():
    scene = picture(". A^ . | B^").where("A", damage=5, registers=(None,) * 4 + (490,))

    after = play_round(
        paired(scene.give("A", "crab_legs"), "crab_legs", LEFT, register=4), A=[RIGHT, LEFT] * 2
    )

    assert (after["A"].square, after["A"].registers[4], after["A"].pairs) == (
        (0, 0),
        490,
        (Pair(4, 410, "crab_legs"),),
    )


@pytest.mark.parametrize(
    ("cards", "pairs", "is_legal"),
    [
        ((490, 670), [(0, 70, "crab_legs")], True),
        ((490, 670), [(0, 70, "crab_legs"), (1, 10, "dual_processor")], True),
        ((490, 670), [(1, 70, "crab_legs")], False),
        ((490, 670), [(0, 10, "crab_legs")], False),
        ((490, 670), [(0, 70, "crab_legs"), (0, 10, "dual_processor")], False),
        ((490, 70), [(0, 70, "crab_legs")], False),
        ((490, None), [(1, 70, "crab_legs")], False),
        ((70, 490), [(0, 10, "dual_processor")], False),
        ((490, 670), [(0, 70, "brakes")], False),
    ],
)
def test_which_pairs_are_legal(cards, pairs, is_legal):
    question = AskProgram(0, (490, 670, 70, 10), (0, 1), pairings=("crab_legs", "dual_processor"))
    program = Program(cards, pairs=tuple(Pair(*each) for each in pairs))

    assert question.settle(program) == (program if is_legal else Program())


def test_a_pair_must_leave_a_card_for_every_register():
    question = AskProgram(0, (490, 70), (0, 1), pairings=("crab_legs",))

    assert question.settle(Program((490,), pairs=(Pair(0, 70, "crab_legs"),))) == Program()


@pytest.mark.parametrize(
    ("floor", "card", "steady", "loose"),
    [("GR,A^ .", None, "A^ .", "A> ."), (">,A^ v", None, ". A^", ". A>"), ("GR,A^ .", LEFT, "A< .", "A^ .")],
)
def test_the_stabilizer_stops_gears_and_bends_but_not_belts_or_cards(floor, card, steady, loose):
    scene, cards = picture(floor).give("A", GYRO), {"A": card} if card else {}

    assert play(scene.where("A", marks=(Mark(GYRO),)), **cards) == picture(steady)
    assert play(scene, **cards) == picture(loose)


def test_the_stabilizer_is_switched_on_for_one_round():
    on = ("A", AskProgram, lambda question: Program(question.hand, switched_on=(GYRO,)))

    after = play_round(picture("GR,A^").give("A", GYRO), on)

    assert (after["A"].facing, after["A"].marks) == ("E", ())


def test_ramming_gear_hurts_only_the_robot_touched_and_only_once():
    scene = picture("A> B^ C^ . .").give("A", "ramming_gear")

    after = play(scene, A=MOVE_2)

    assert after == picture(". . A> B^ C^")
    assert after.damage == [0, 2, 0]  # the ram, and the laser


@pytest.mark.parametrize(("floor", "damage"), [(". B^ A>", 1), ("|B^ A>", 1), (". B^|A>", 0)])
def test_a_ram_counts_in_any_direction_and_if_blocked_but_not_through_a_wall(floor, damage):
    assert play(picture(floor).give("A", "ramming_gear"), A=BACK_UP)["B"].damage == damage


def test_a_robot_that_is_rammed_at_nine_damage_plays_no_card_and_does_not_fire():
    after = play(picture("A> B< . .").give("A", "ramming_gear").where("B", damage=9), A=MOVE_2, B=MOVE_1)

    assert after == picture(". . A> .") and after["A"].damage == 0
    assert [each.seat for each in after.happened(CardPlayed)] == [0]


def test_a_rammed_robot_can_give_up_an_option_to_survive():
    scene = picture(". . . .", ". . B^ A>").give("A", "ramming_gear").give("B", "brakes").where("B", damage=9)

    after = play(scene, A=BACK_UP, B=RIGHT)

    assert after == picture(". . . .", ". B> A> .") and (after["B"].damage, after.options("B")) == (9, [])


def test_a_robot_can_be_rammed_again_in_the_next_phase():
    once = play(picture(". . B^ A>").give("A", "ramming_gear"), A=BACK_UP)

    assert (once["B"].damage, play(once, 2, A=BACK_UP)["B"].damage) == (1, 2)


def test_being_pushed_into_a_robot_is_no_ram():
    assert play(picture("C> A^ B^ .").give("A", "ramming_gear"), C=MOVE_1)["B"].damage == 0


def test_the_preview_knows_pairs_gears_and_the_stabilizer():
    scene = picture("GR . . . .", ". A^ . . .").give(
        "A", "crab_legs", "brakes", "fourth_gear", GYRO, brakes="ask", fourth_gear="always"
    )

    legs = preview(scene.view("A"), (490, 500, 80, 790, None), (Pair(0, 70, "crab_legs"),), (GYRO,))

    assert [pose(leg.robot) for leg in legs] == [(0, 1, "N"), (0, 0, "N"), (0, 0, "E"), (4, 0, "E")]
