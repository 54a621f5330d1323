"""Courses that pass the checks, and that no bot has tried yet."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple, get_args

from roborally.courses.checks import problems
from roborally.courses.course import Course, Difficulty
from roborally.courses.generator.bays import with_bay
from roborally.courses.generator.floor import MIRROR
from roborally.courses.generator.furnishing import furnish
from roborally.courses.generator.layouts import Layout, layouts_for
from roborally.courses.generator.luck import Luck
from roborally.courses.generator.naming import christen
from roborally.courses.generator.pieces import TURNS, Piece, Turn
from roborally.courses.generator.route import routed
from roborally.courses.generator.set_pieces import Theme, themes_for
from roborally.engine.board import RepairSite

Size = Literal["small", "medium", "large"]

# A new idea for every try would favour the layouts that pass most easily.
TRIES_OF_AN_IDEA = 4


class Plan(NamedTuple):
    floors: int
    side: int
    flags: tuple[int, int, int]  # by danger
    longest: int  # in rounds


PLANS = {
    "small": Plan(1, 10, (2, 3, 4), 11),
    "medium": Plan(1, 12, (3, 3, 4), 15),
    "large": Plan(2, 12, (3, 4, 4), 20),
}


def designs(seed: int, size: Size, difficulty: Difficulty) -> Iterator[Course]:
    """Without end, and each with eight docks."""
    luck, plan = Luck(f"{seed} {size} {difficulty}"), PLANS[size]
    danger = get_args(Difficulty).index(difficulty)
    # Counting from the seed keeps neighbouring seeds from starting with the same layout.
    for idea in count(seed, 3):
        others = layouts_for(danger)
        layouts = [others.pop(idea % len(others)), *luck.shuffled(others)][: plan.floors]
        theme = luck.pick(themes_for(danger))
        name, description = christen(luck, layouts, theme)
        for _try in range(TRIES_OF_AN_IDEA):
            floors = [floor for each in layouts if (floor := _floor(luck, each, theme, plan.side, danger))]
            if len(floors) < plan.floors:
                continue
            board = routed(with_bay(floors, luck, danger), luck, plan.flags[danger], danger)
            if board and not any(problems(board)):
                yield Course(name, board, description, difficulty)
                break


def _floor(luck: Luck, layout: Layout, theme: Theme, side: int, danger: int) -> Piece | None:
    """None if the layout left no room for what the description promises, or for repairs."""
    floor = layout(luck, side, danger)
    furnish(floor, luck, theme, danger)
    if not (floor.has(theme.element) and floor.has(RepairSite)):
        return None
    # A mirror looks best, and is fairest, on the line that the docks are mirrored in.
    turn = luck.pick((Turn(0), Turn(2)) if floor.symmetry == MIRROR else TURNS)
    return floor.finished().turned(turn, side)
