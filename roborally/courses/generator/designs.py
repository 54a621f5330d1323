"""Courses that pass the checks, and that no bot has tried yet."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple, get_args

from roborally.courses.checks import problems
from roborally.courses.course import Course, Difficulty
from roborally.courses.generator.bays import with_bay
from roborally.courses.generator.elements import add_elements
from roborally.courses.generator.floor import MIRROR
from roborally.courses.generator.layouts import Layout, layouts_for
from roborally.courses.generator.naming import name_and_description
from roborally.courses.generator.pieces import TRANSFORMS, Piece, Transform
from roborally.courses.generator.rng import Rng
from roborally.courses.generator.route import routed
from roborally.courses.generator.themes import Theme, themes_for
from roborally.engine.board import RepairSite

Size = Literal["small", "medium", "large"]

# A new idea for every try would favour the layouts that pass most easily.
TRIES_OF_AN_IDEA = 4


class SizeSpec(NamedTuple):
    """What one size of course has."""

    floors: int
    side: int
    flags: tuple[int, int, int]  # by danger
    longest: int  # in rounds


SIZES = {
    "small": SizeSpec(1, 10, (2, 3, 4), 11),
    "medium": SizeSpec(1, 12, (3, 3, 4), 15),
    "large": SizeSpec(2, 12, (3, 4, 4), 20),
}


def designs(seed: int, size: Size, difficulty: Difficulty) -> Iterator[Course]:
    """Without end, and each with eight docks."""
    rng, spec = Rng(f"{seed} {size} {difficulty}"), SIZES[size]
    danger = get_args(Difficulty).index(difficulty)
    # Counting from the seed keeps neighbouring seeds from starting with the same layout.
    for idea in count(seed, 3):
        others = layouts_for(danger)
        layouts = [others.pop(idea % len(others)), *rng.shuffled(others)][: spec.floors]
        theme = rng.pick(themes_for(danger))
        name, description = name_and_description(rng, layouts, theme)
        for _try in range(TRIES_OF_AN_IDEA):
            floors = [floor for each in layouts if (floor := _floor(rng, each, theme, spec.side, danger))]
            if len(floors) < spec.floors:
                continue
            board = routed(with_bay(floors, rng, danger), rng, spec.flags[danger], danger)
            if board and not any(problems(board)):
                yield Course(name, board, description, difficulty)
                break


def _floor(rng: Rng, layout: Layout, theme: Theme, side: int, danger: int) -> Piece | None:
    """None if the layout left no room for what the description promises, or for repairs."""
    floor = layout(rng, side, danger)
    add_elements(floor, rng, theme, danger)
    if not (floor.has(theme.element) and floor.has(RepairSite)):
        return None
    # A mirror looks best, and is fairest, on the line that the docks are mirrored in.
    transform = rng.pick((Transform(0), Transform(2)) if floor.symmetry == MIRROR else TRANSFORMS)
    return floor.finished().transformed(transform, side)
