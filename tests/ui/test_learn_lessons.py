"""The puzzles themselves, with no window."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from roborally.engine.board import Belt, Gear
from roborally.engine.cards import KIND_OF, REGISTERS
from roborally.engine.events import Destroyed, FlagTouched
from roborally.engine.questions import AskAnnounce, AskProgram, PowerDown, Program, Reentry
from roborally.presenter.tutorial.coaching import what_went_wrong
from roborally.presenter.tutorial.lessons import LESSONS
from roborally.presenter.tutorial.practice import PracticeTable
from roborally.table.commands import AnswerPrompt
from roborally.table.players import Player

LESSON = {each.topic: each for each in LESSONS}
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=list(LESSON))


def attempt(lesson, cards, power_down=True):
    return play_out(PracticeTable(lesson, "Lesson", Player("Ada", "shim")), cards, power_down)


def play_out(table, cards, power_down=True):
    while not table.over:
        prompt = table.race.prompts[0]
        match prompt.question:
            case AskProgram():
                table.send(AnswerPrompt(prompt.id, Program(cards)))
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
    return [each for each in programs(lesson) if attempt(lesson, each, **choices).solved]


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
    assert attempt(lesson, lesson.solution).solved


@every_lesson
def test_a_lesson_starts_in_a_state_that_the_rules_allow(lesson):
    robot = lesson.start().robots[0]
    assert len(lesson.locked) == len(robot.locked)
    assert len(set(robot.cards)) == len(robot.cards)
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
    assert not table.solved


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
    ],
)
def test_a_miss_is_told_by_its_cause(topic, cards, power_down, verdict):
    table = attempt(LESSON[topic], cards, power_down)
    assert not table.solved
    assert what_went_wrong(LESSON[topic], table.race.moments) == verdict
