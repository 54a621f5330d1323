"""Places that a robot can get into, and that put it out of the race without destroying it."""

from collections.abc import Iterator

from roborally.courses.checks.docks import in_a_beam
from roborally.courses.checks.flags import touching
from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import PHASES, Reach, as_a_round_begins, in_any_phase, joined
from roborally.engine.geometry import Direction, Square
from roborally.engine.variants.capture_the_flag import zone
from roborally.words import _


def traps(reach: Reach) -> Iterator[Problem]:
    board, grid = reach.board, reach.grid
    starts = joined(map(reach.docked, board.docks))
    # From a dock or the first flag the race goes on, or else a flag is named as out of reach.
    home = starts | joined(touching(reach, flag) for flag in board.flags[:1])
    if "capture_the_flag" in board.rules:
        starts, home = grid.on(zone(board, 0) + zone(board, 1)), grid.on(board.flags)
    visited = reach.onward(as_a_round_begins(starts))
    racing = reach.leading_to(in_any_phase(home))
    lit = grid.on(in_a_beam(board))
    mortal = reach.leading_to([reach.can_fall(phase) | lit for phase in PHASES])

    stuck = list(grid.squares(joined(visited[each] & ~racing[each] & ~mortal[each] for each in PHASES)))
    for square in _one_of_each_patch(stuck):
        text = _("A robot on {square} is trapped: it can neither get out nor be destroyed.")
        yield Problem(square, text.format(square=square))

    stranded = {*grid.squares(joined(visited))} - {*grid.squares(racing[0]), *stuck}
    for square in sorted(filter(board.is_site, stranded)):
        text = _("A robot that archives on {square} is trapped: it re-enters there, with no way back.")
        yield Problem(square, text.format(square=square))


def _one_of_each_patch(squares: list[Square]) -> Iterator[Square]:
    left = set(squares)
    for first in squares:
        if first in left:
            yield first
            edge = {first}
            while edge:
                left -= edge
                edge = {square.step(side) for square in edge for side in Direction} & left
