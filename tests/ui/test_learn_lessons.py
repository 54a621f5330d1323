"""The lessons themselves, with no window."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from roborally.engine.board import Belt, Gear
from roborally.engine.cards import KIND_OF, REGISTERS
from roborally.engine.events import Destroyed, Fate, FlagTouched
from roborally.engine.questions import AskAnnounce, AskProgram, PowerDown, Program, Reentry
from roborally.presenter.practice.position_table import PositionTable
from roborally.presenter.tutorial.coaching import what_went_wrong
from roborally.presenter.tutorial.lessons import LESSONS
from roborally.presenter.tutorial.progress import learning_summary
from roborally.puzzles.position import Rival
from roborally.table.commands import AnswerPrompt
from roborally.table.players import Player

LESSON = {each.name: each for each in LESSONS}
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=list(LESSON))


def attempt(lesson, cards, power_down=True, pairs=()):
    table = PositionTable(lesson.position, "Lesson", Player("Ada", "shim"), lesson.asks)
    return play_out(table, cards, power_down, pairs)


def solves(lesson, cards, **choices):
    return lesson.is_solved_at(attempt(lesson, cards, **choices).state)


def play_out(table, cards, power_down=True, pairs=()):
    while not table.is_over:
        prompt = table.race.prompts[0]
        match prompt.question:
            case AskProgram():
                table.send(AnswerPrompt(prompt.id, Program(cards, pairs=pairs)))
            case AskAnnounce():
                table.send(AnswerPrompt(prompt.id, PowerDown(power_down)))
            case question:
                table.send(AnswerPrompt(prompt.id, Reentry(*question.places[0])))
    return table


def programs(lesson):
    """One for each order of the kinds of card."""
    every = permutations(lesson.hand, REGISTERS - len(lesson.locked))
    return {tuple(KIND_OF[card] for card in each): each for each in every}.values()


def solutions(lesson, **choices):
    return [each for each in programs(lesson) if solves(lesson, each, **choices)]


def events(table, kind):
    return [each.event for each in table.race.moments if isinstance(each.event, kind)]


def without(lesson, kind):
    tiles = tuple(
        tuple(None if isinstance(tile, kind) else tile for tile in row) for row in lesson.board.tiles
    )
    return lesson._replace(board=replace(lesson.board, tiles=tiles))


@every_lesson
def test_the_program_that_a_lesson_gives_away_solves_it(lesson):
    assert lesson.solution in permutations(lesson.hand, REGISTERS - len(lesson.locked))
    assert solves(lesson, lesson.solution, pairs=lesson.pairs)


@every_lesson
def test_a_lesson_starts_in_a_state_that_the_rules_allow(lesson):
    robot, *_ = robots = lesson.position.dealt().robots
    cards = [card for each in robots for card in each.cards]
    assert len(robots) == len(lesson.board.docks)
    assert len(lesson.locked) == len(robot.locked)
    assert len(set(cards)) == len(cards)
    assert len(robot.hand) <= 9 - robot.damage


def test_the_first_flag_cannot_be_reached_without_a_turn():
    lesson = LESSON["cards"]
    assert {KIND_OF[card].quarters for card in lesson.solution} == {-1, 0, 1}
    assert not solutions(lesson._replace(hand=(700, 550, 810, 560, 430)))


def test_stopping_on_flag_2_first_counts_for_nothing():
    lesson = LESSON["flags"]
    table = attempt(lesson, (720, 130, 300, 30, 520))
    assert table.race.moments[-1].state.robots[0].archive == lesson.board.flags[1]
    assert not events(table, FlagTouched)
    assert not lesson.is_solved_at(table.state)


@pytest.mark.parametrize("kind", [Belt, Gear])
def test_no_program_reaches_the_flag_without_both_belts_and_gear(kind):
    assert not solutions(without(LESSON["belts"], kind))


def test_the_beams_rule_out_a_program_that_reaches_the_flag():
    lesson = LESSON["lasers"]
    harmless = lesson._replace(board=replace(lesson.board, lasers=()))
    assert set(solutions(lesson)) < set(solutions(harmless))


def test_the_locked_card_is_needed_to_reach_the_flag():
    assert not solutions(LESSON["lasers"]._replace(locked=(10,)))


def test_the_rival_has_to_be_pushed_into_the_pit():
    lesson = LESSON["pushing"]
    for program in (found := solutions(lesson)):
        assert [each.seat for each in events(attempt(lesson, program), Destroyed)] == [1]
    assert found


def test_every_program_falls_so_only_the_archive_leads_to_the_wrench():
    lesson = LESSON["archives"]
    assert all(events(attempt(lesson, each), Destroyed) for each in programs(lesson))


def test_no_program_clears_the_damage_without_a_power_down():
    assert not solutions(LESSON["power_down"], power_down=False)


def test_only_the_card_that_beats_the_rivals_gets_away():
    lesson = LESSON["priority"]
    assert {each[0] for each in permutations(lesson.hand) if solves(lesson, each)} == {650}
    assert solves(lesson._replace(rivals=(Rival((490, 80, 530, 70, 560)),)), (500, 650, 150, 520, 280))


def test_no_program_reaches_the_flag_without_the_pushers():
    lesson = LESSON["pushers"]
    assert not solutions(lesson._replace(board=replace(lesson.board, pushers=())))


def test_the_rival_can_only_be_shot_down():
    lesson = LESSON["robot_lasers"]
    assert {
        each.fate for cards in solutions(lesson) for each in events(attempt(lesson, cards), Destroyed)
    } == {Fate.DAMAGE}


def test_no_program_reaches_the_flag_without_the_option():
    assert not solutions(LESSON["options"])


def test_only_someone_who_has_done_no_lesson_is_asked_if_they_are_new():
    names = [each.name for each in LESSONS]
    assert learning_summary(()).startswith("New here?")
    assert learning_summary(names[:7]).startswith("7 of 11 lessons done")
    assert learning_summary([*names, "of a later release"]).startswith("Every lesson is done")


@pytest.mark.parametrize(
    ("topic", "cards", "power_down", "verdict"),
    [
        ("cards", (550, 260, 700, 170, 810), False, "You fell into a pit"),
        ("cards", (170, 550, 260, 700, 810), False, "You drove off the edge"),
        ("flags", (720, 130, 300, 30, 520), False, "You did not get to the flag"),
        ("lasers", (610, 820, 210, 680), False, "You stopped in a beam"),
        ("archives", (840, 710, 800, 540, 770), False, "You never stopped on the wrench"),
        ("power_down", (590, 380, 740), False, "You did not power down"),
        ("power_down", (740, 380, 590), True, "You were shot to pieces"),
        ("priority", (500, 150, 650, 520, 280), False, "Your rival pushed you into a pit"),
        ("pushers", (550, 700, 450, 810, 600), False, "A pusher shoved you into a pit"),
        ("robot_lasers", (590, 300, 700, 130, 440), False, "Your rival is still standing"),
    ],
)
def test_a_miss_is_told_by_its_cause(topic, cards, power_down, verdict):
    table = attempt(LESSON[topic], cards, power_down)
    assert not LESSON[topic].is_solved_at(table.state)
    assert what_went_wrong(LESSON[topic], table.race.moments) == verdict
