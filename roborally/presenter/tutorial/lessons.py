"""The tutorial's lessons: a small board, a fixed hand, and what counts as solved."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses import drawing
from roborally.engine.board import Board, RepairSite
from roborally.engine.cards import Card
from roborally.engine.options.driving import CrabLegs
from roborally.engine.questions import AskAnnounce, AskProgram, AskReentry, Question
from roborally.engine.state import Pair, State
from roborally.presenter.text.rules import Topic
from roborally.puzzles.position import PLAYER, Position, Rival

RIVAL = 1


class Lesson(NamedTuple):
    name: str  # by which a lesson that is done is remembered
    topic: Topic
    board: Board
    hand: tuple[Card, ...]
    solution: tuple[Card, ...]
    solved: Callable[["Lesson", State], bool]
    damage: int = 0
    locked: tuple[Card, ...] = ()
    asks: tuple[type[Question], ...] = (AskProgram,)
    rivals: tuple[Rival, ...] = ()
    options: tuple[str, ...] = ()
    pairs: tuple[Pair, ...] = ()  # of the solution

    @property
    def position(self) -> Position:
        return Position(self.board, self.hand, self.rivals, self.damage, self.locked, self.options)

    def is_solved_at(self, end: State) -> bool:
        return self.solved(self, end)


def _has_the_flag(lesson: Lesson, end: State) -> bool:
    return end.robots[PLAYER].flags > 0 and end.robots[PLAYER].on_board


def _has_the_flag_unhurt(lesson: Lesson, end: State) -> bool:
    return _has_the_flag(lesson, end) and end.robots[PLAYER].damage <= lesson.damage


def _has_the_flag_alone(lesson: Lesson, end: State) -> bool:
    return _has_the_flag(lesson, end) and RIVAL in end.wrecks


def _is_the_last_one_standing(lesson: Lesson, end: State) -> bool:
    return end.wrecks == (RIVAL,)


def _is_on_the_repair_site(lesson: Lesson, end: State) -> bool:
    return isinstance(lesson.board.tile(end.robots[PLAYER].square), RepairSite)


def _is_as_good_as_new(lesson: Lesson, end: State) -> bool:
    return end.robots[PLAYER].powered_down and not end.robots[PLAYER].damage


def _without_flags(picture: str) -> Board:
    """A drawing needs a flag, but it would be marked as the goal of a lesson that has another."""
    return replace(drawing.read(picture), flags=())


LESSONS = (
    Lesson(
        "cards",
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
        rivals=(Rival(),),
    ),
    Lesson(
        "archives",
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
    Lesson(
        "priority",
        "cards",
        drawing.read("""
             .  D2v  .   F1  .
             .  D1>  .   .   .
             .   ##  .   .   .
             .   .   .   .   .
        """),
        hand=(500, 150, 650, 520, 280),
        solution=(650, 500, 150, 520, 280),
        solved=_has_the_flag,
        rivals=(Rival((570, 80, 530, 70, 560)),),
    ),
    Lesson(
        "pushers",
        "pushers",
        drawing.read("""
             ##     F1  .   .   .
             .      .   .   .   .
            P24>    .   .   .   .
            P135>   ##  .   .   .
            D1^     .   .   .   .
        """),
        hand=(550, 700, 450, 810, 600),
        solution=(810, 450, 550, 600, 700),
        solved=_has_the_flag,
    ),
    Lesson(
        "robot_lasers",
        "lasers",
        _without_flags("""
             .   .   .   .   .   F1
             .  D2>  .   .   .   .
            D1^  .   .   .   .   .
             .   .   .   .   .   .
        """),
        hand=(130, 700, 300, 440, 590),
        solution=(590, 300, 700, 440, 130),
        solved=_is_the_last_one_standing,
        rivals=(Rival((510, 620, 540, 200, 750), damage=7),),
    ),
    Lesson(
        "options",
        "options",
        drawing.read("""
             .   .      F1  .   .
             .   .      .   .   .
             ##  ##     .   ##  ##
             U   D1^    .   .   .
        """),
        hand=(710, 530, 240, 460, 610, 820),
        solution=(530, 710, 610, 460, 820),
        solved=_has_the_flag,
        options=(CrabLegs.name,),
        pairs=(Pair(0, 240, CrabLegs.name),),
    ),
)
