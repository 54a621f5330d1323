"""New courses from a seed. docs/generating.md tells how they are made."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, get_args

from msgspec.structs import replace

from roborally.courses.checks import problems
from roborally.courses.course import Course, Difficulty
from roborally.courses.generator.bays import with_bay
from roborally.courses.generator.furnishing import furnish
from roborally.courses.generator.layouts import layouts_for
from roborally.courses.generator.luck import Luck
from roborally.courses.generator.naming import christen
from roborally.courses.generator.route import route
from roborally.courses.generator.set_pieces import THEMES
from roborally.courses.length import estimate, trial
from roborally.engine.settings import MAX_ROBOTS
from roborally.words import _

Size = Literal["small", "medium", "large"]

TRIES_OF_AN_IDEA = 10
SIDES = {"small": 10, "medium": 12, "large": 16}
FLAGS = {"small": (2, 3, 3), "medium": (3, 3, 4), "large": (3, 4, 5)}  # by danger


def generate(
    seed: int, size: Size = "medium", difficulty: Difficulty = "medium", players: int = MAX_ROBOTS
) -> Course:
    for course in designs(seed, size, difficulty, players):
        board = course.board
        if all(trial(replace(board, docks=(dock,)), 1, seed).finished for dock in board.docks):
            length = estimate(board, players, 3)
            if length.rounds:
                return replace(course, rounds=round(length.rounds))
    raise AssertionError


def designs(seed: int, size: Size, difficulty: Difficulty, players: int) -> Iterator[Course]:
    """Without end. Each has passed the checks, and no bot has tried it yet."""
    luck, danger = Luck(f"{seed} {size} {difficulty}"), get_args(Difficulty).index(difficulty)
    for attempt in count():
        # Choosing anew each time would favour the layouts that pass most easily.
        if attempt % TRIES_OF_AN_IDEA == 0:
            layout, theme = luck.pick(layouts_for(danger)), luck.pick(THEMES)
        floor = layout(luck, SIDES[size], danger)
        furnish(floor, luck, theme, danger)
        board = with_bay(floor, luck, players, danger)
        flags = route(board, luck, FLAGS[size][danger], danger)
        if flags and not any(problems(board := replace(board, flags=flags))):
            name, description = christen(luck, layout, theme)
            yield Course(name, board, description, difficulty, _("A surprise"), (min(2, players), players))
