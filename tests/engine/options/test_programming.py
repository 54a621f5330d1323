import pytest
from msgspec.structs import replace

from roborally.engine.cards import HIDDEN
from roborally.engine.events import CardPlayed, Programmed, Revealed
from roborally.engine.option_events import RegisterReplaced
from roborally.engine.questions import Answer, AskOption, AskProgram, Pick, Picked, Program
from roborally.engine.race import Race
from roborally.engine.state import Held, Pair
from roborally.engine.view import consult, visible_state
from tests.engine.scenes import LEFT, MOVE_1, MOVE_2, MOVE_3, RIGHT, U_TURN, picture, play, play_round

ROOM = (". . . . .", ". . A^ . .", ". . . . .")
TURNS = [RIGHT, LEFT, RIGHT, LEFT, RIGHT]
SWAP = ("A", "conditional_program", Picked((Pick("conditional_program"),)))
ABORT = ("A", "abort_switch", Picked((Pick("abort_switch"),)))


def dealt(scene):
    """A race that waits for the programs of this scene's next round."""
    after = play_round(scene)
    return Race(after.board, after.settings, len(after.state.robots), after.state)


def programmed(race, program):
    checkpoints = race.advance({0: Answer(program)}, b"seed")
    return checkpoints[0].state.robots[0]


@pytest.mark.parametrize(("damage", "cards", "locked"), [(0, 10, 0), (6, 4, 2), (9, 1, 5)])
def test_extra_memory_deals_one_more_card_and_leaves_the_locks(damage, cards, locked):
    robot = play_round(picture("A^").where("A", damage=damage).give("A", "extra_memory"))["A"]

    assert (len(robot.hand), len(robot.locked)) == (cards, locked)


def test_recompile_trades_the_hand_for_the_top_of_the_deck_and_a_point_of_damage():
    race = dealt(picture("A^").where("A", damage=4).give("A", "recompile"))
    (question,), deck = race.questions, race.state.deck

    robot = programmed(race, Program(question.spare, redraw=True))

    assert question.spare == robot.registers == deck[:5]
    assert (robot.damage, list(robot.locked)) == (5, [4])
    assert set(question.hand) <= set(race.state.discards)


def test_recompile_damage_can_be_prevented():
    race = dealt(picture("A^").give("A", "recompile", "ablative_coat"))

    robot = programmed(race, Program(redraw=True))

    assert (robot.damage, robot.holds("ablative_coat").worn) == (0, 1)


def test_recompile_is_not_offered_at_nine_damage():
    race = dealt(picture("A^").where("A", damage=9).give("A", "recompile", "extra_memory"))

    assert not race.questions[0].spare
    assert programmed(race, Program(redraw=True)).damage == 9


def test_the_old_hand_cannot_be_played_after_a_redraw():
    race = dealt(picture("A^").give("A", "recompile"))
    (question,) = race.questions

    robot = programmed(race, Program(question.hand[:5], redraw=True))

    assert robot.damage == 1 and set(robot.registers) <= set(question.spare)


def test_a_bot_sees_the_spare_hand_only_once_it_has_asked_for_it():
    race, seen = dealt(picture("A^").give("A", "recompile")), []

    def choose(view, question):
        seen.append((view.robot.hand, question.hand, question.spare))
        return Program(redraw=True)

    consult(choose, race.view(0), question := race.questions[0])

    assert seen == [(question.hand, question.hand, (HIDDEN,) * 9), (question.spare, question.spare, ())]


def test_recompile_redraws_the_extra_card_and_keeps_the_flywheel_card():
    race = dealt(picture("A^").give("A", "recompile", "extra_memory", Held("flywheel", 840)))
    question = race.questions[0].after_redraw()

    assert question.hand == (*race.state.deck[:10], 840)


def test_the_flywheel_card_stays_out_of_the_deck_and_joins_the_next_hand():
    store = ("A", AskProgram, lambda question: Program(question.hand[:5], stored=(("flywheel", 840),)))

    after = play_round(picture("A^").give("A", "flywheel"), store, A=[*TURNS, 840])
    race = Race(after.board, after.settings, 1, after.state)

    assert race.questions[0].hand == (*after["A"].hand, 840) and len(after["A"].hand) == 9
    assert 840 not in after.state.deck
    assert visible_state(after.state, None).robots[0].stored_cards == (HIDDEN,)


@pytest.mark.parametrize(
    ("first", "stored", "kept"), [(0, (), 840), (-1, (), None), (0, (("flywheel", None),), None)]
)
def test_the_flywheel_keeps_an_unplayed_card_unless_told_otherwise(first, stored, kept):
    race = dealt(picture("A^").give("A", Held("flywheel", 840)))
    hand = race.questions[0].hand

    assert programmed(race, Program((hand[first], *hand[1:5]), stored=stored)).stored_on("flywheel") == kept


def test_the_flywheel_card_lasts_through_power_down_and_destruction():
    scene = picture(">,A^ ##").where("A", powered_down=True).give("A", "brakes", Held("flywheel", 840))

    after = play_round(scene)

    assert (after["A"].lives, after["A"].stored_cards) == (2, (840,))


def test_flywheel_and_conditional_program_each_need_their_own_leftover_card():
    question = AskProgram(0, (10, 20, 30), (0,), stores=(("flywheel", None), ("conditional_program", None)))
    both = Program((10,), stored=(("flywheel", 20), ("conditional_program", 30)))

    assert question.settle(both) == both
    assert question.settle(replace(both, stored=(("flywheel", 20), ("conditional_program", 20)))) == Program()
    assert replace(question, registers=(0, 1)).settle(both) == Program()


def test_conditional_program_replaces_a_register_before_the_reveal():
    scene = picture(*ROOM).give("A", Held("conditional_program", 490), conditional_program="ask")

    after = play(scene, answers=[SWAP], A=10)

    assert after.happened(Revealed) == [Revealed(((0, 490),))]
    assert (after["A"].square, after["A"].stored_cards, after.state.discards) == ((2, 0), (), (10,))


def test_an_unused_conditional_card_is_discarded_at_the_end_of_the_round():
    store = (
        "A",
        AskProgram,
        lambda question: Program(question.hand[:5], stored=(("conditional_program", 840),)),
    )

    after = play_round(picture("A^").give("A", "conditional_program"), store, A=[*TURNS, 840])

    assert after.happened(Programmed)[0].stored == (("conditional_program", 840),)
    assert not after["A"].stored_cards and not after.asked(AskOption)


@pytest.mark.parametrize("option", [Held("conditional_program", 840), Held("abort_switch")])
def test_the_owner_is_asked_only_in_the_phase_after_a_push(option):
    scene = picture("B> A^ . .").give("A", option)

    pushed = play(scene, 1, B=MOVE_1)
    second = play(pushed, 2, A=U_TURN)

    assert not pushed.questions
    assert [question.decision for question in second.questions] == [option.name]
    assert not play(second, 3, A=U_TURN).questions


def test_abort_switch_replaces_this_and_every_later_register_even_once_it_is_lost():
    scene = picture(*ROOM).give("A", "abort_switch", abort_switch="ask")

    first = play(scene, 3, answers=[ABORT], A=MOVE_3)
    second = play(first.where("A", options=()), 4, A=MOVE_3)

    assert first.happened(Revealed) == [Revealed(((0, 790),)), Revealed(((0, 10),))]
    assert [each.card for each in first.happened(CardPlayed) + second.happened(CardPlayed)] == [10, 20]
    assert not second.questions


def test_an_aborted_card_runs_at_its_own_priority():
    scene = picture("A^ | B^", edges="walled").give("A", "abort_switch", abort_switch="ask")

    after = play(scene, answers=[ABORT], A=MOVE_3, B=MOVE_2)

    assert [each.seat for each in after.happened(CardPlayed)] == [1, 0]


def test_an_abort_ends_with_the_round():
    scene = picture("A^", edges="walled").give("A", "abort_switch", abort_switch="ask")

    after = play_round(scene, ABORT)

    assert (len(after.happened(RegisterReplaced)), len(after.asked(AskOption)), after["A"].marks) == (
        5,
        1,
        (),
    )


def test_a_replaced_register_loses_its_pair_and_stays_locked():
    scene = picture(*ROOM).where("A", damage=5, pairs=(Pair(4, 70, "crab_legs"),))

    after = play(scene.give("A", "crab_legs", "abort_switch", abort_switch="ask"), 5, answers=[ABORT], A=490)

    assert (after["A"].registers[4], after["A"].pairs, list(after["A"].locked)) == (10, (), [4])
    assert sorted(after.state.discards) == [70, 490]


def test_scramble_swap_reveal_abort_and_the_last_replacement_runs():
    scene = picture("B> A^", edges="walled").give("B", "scrambler")
    scene = scene.give("A", Held("conditional_program", 840), "abort_switch")
    scrambled = play(scene.where("A", registers=(None, 500, None, None, None)), 1)

    after = play(scrambled.where("B", options=()), 2, answers=[SWAP, ABORT])

    replaced = scrambled.happened(RegisterReplaced) + after.happened(RegisterReplaced)
    assert [each.option for each in replaced] == ["scrambler", "conditional_program", "abort_switch"]
    assert after.happened(Revealed)[0].cards == ((0, 840),)
    assert after.happened(CardPlayed) == [CardPlayed(0, replaced[-1].card)]
