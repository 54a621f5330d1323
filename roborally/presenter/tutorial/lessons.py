"""The tutorial's puzzles: a small board, a fixed hand, and what counts as solved."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses import drawing
from roborally.engine.board import Board, RepairSite
from roborally.engine.cards import ALL_CARDS, REGISTERS, Card
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, Question
from roborally.engine.state import Robot, State
from roborally.presenter.text.rules import Topic

LEARNER, RIVAL = 0, 1


class Lesson(NamedTuple):
    topic: Topic  # also how a lesson that is done is remembered
    board: Board  # the learner is on dock 1, and any other robot is powered down
    hand: tuple[Card, ...]
    solution: tuple[Card, ...]
    solved: Callable[["Lesson", State], bool]
    damage: int = 0
    locked: tuple[Card, ...] = ()
    asks: tuple[type[Question], ...] = (AskProgram,)

    def start(self) -> State:
        robots = tuple(
            Robot(seat, seat + 1, dock.square, dock.facing, dock.square, None, powered_down=seat != LEARNER)
            for seat, dock in enumerate(self.board.docks)
        )
        deck = tuple(card for card in ALL_CARDS if card not in self.hand + self.locked)
        registers = (None,) * (REGISTERS - len(self.locked)) + self.locked
        return State(robots, round=1, deck=deck).with_robot(
            LEARNER, hand=self.hand, damage=self.damage, registers=registers
        )


def _has_the_flag(lesson: Lesson, end: State) -> bool:
    return end.robots[LEARNER].flags > 0 and end.robots[LEARNER].on_board


def _has_the_flag_unhurt(lesson: Lesson, end: State) -> bool:
    return _has_the_flag(lesson, end) and end.robots[LEARNER].damage <= lesson.damage


def _has_the_flag_alone(lesson: Lesson, end: State) -> bool:
    return _has_the_flag(lesson, end) and RIVAL in end.wrecks


def _is_on_the_repair_site(lesson: Lesson, end: State) -> bool:
    return isinstance(lesson.board.tile(end.robots[LEARNER].square), RepairSite)


def _is_as_good_as_new(lesson: Lesson, end: State) -> bool:
    return end.robots[LEARNER].powered_down and not end.robots[LEARNER].damage


def _without_flags(picture: str) -> Board:
    """A drawing needs a flag, but it would be marked as the goal of a lesson that has another."""
    return replace(drawing.read(picture), flags=())


LESSONS = (
    Lesson(
        "cards",
        drawing.read("""
             .   .   .   F1  .
             .   .   .   .   .
             .   ##  ##  .   .
            D1^  .   .   .   .
        """),
        hand=(260, 700, 170, 550, 810),
        solution=(700, 260, 810, 170, 550),
        solved=_has_the_flag,
    ),
    Lesson(
        "flags",
        drawing.read("""
             .   .   .   ##  .
             .   .   .   F1  .
             .   .   .   .   .
            D1>  .   F2  .   .
        """),
        hand=(720, 130, 800, 30, 520, 300),
        solution=(800, 130, 720, 300, 30),
        solved=_has_the_flag,
    ),
    Lesson(
        "belts",
        drawing.read("""
             .   .   GR  .   v
             ##  ##  .   ##  F1
             >>  >>  .   ##  .
            D1^  .   .   .   .
        """),
        hand=(690, 830, 570, 450, 750),
        solution=(570, 690, 750, 450, 830),
        solved=_has_the_flag,
    ),
    Lesson(
        "lasers",
        drawing.read("""
             .  L1v L2v  .   F1
             .   .   .   .   .
             .   .   .   .   .
            D1>  .   .   .   .
        """),
        hand=(610, 820, 210, 680),
        solution=(820, 610, 210, 680),
        solved=_has_the_flag_unhurt,
        damage=5,
        locked=(500,),
    ),
    Lesson(
        "pushing",
        drawing.read("""
             .   .   .   F1  .
             .   .   .   .   .
            D1>  .  D2v  .   ##
             .   .   .   .   .
        """),
        hand=(90, 730, 340, 790, 630),
        solution=(790, 90, 730, 340, 630),
        solved=_has_the_flag_alone,
    ),
    Lesson(
        "archives",
        _without_flags("""
             ##  .   .   .   .
             R   .   .   F1  .
             .   .   .   .   .
             .   .   .   .   .
             .   .   .   .   .
            D1^  .   .   .   .
        """),
        hand=(840, 710, 800, 540, 770),
        solution=(710, 770, 540, 800, 840),
        solved=_is_on_the_repair_site,
        asks=(AskProgram, AskReentry),
    ),
    Lesson(
        "power_down",
        _without_flags("""
             .   .   .   .   F1
            L1>  .   .   .   .
             .   .   .   .   .
             .  D1^  .   .   .
        """),
        hand=(740, 380, 590),
        solution=(590, 380, 740),
        solved=_is_as_good_as_new,
        damage=6,
        locked=(110, 40),
        asks=(AskProgram, AskAnnounce),
    ),
)
