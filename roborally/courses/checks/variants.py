"""What two of the course rules ask of a board, beyond the usual."""

from collections.abc import Iterator

from roborally.courses.checks.flags import flag_problems, unreachable
from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import Reach, as_a_round_begins, in_any_phase
from roborally.engine.board import Board
from roborally.engine.geometry import Square
from roborally.engine.variants.capture_the_flag import zone
from roborally.engine.variants.rotating_boards import turned
from roborally.words import _

Turns = dict[int, int]  # the quarters by which each panel, from 0, has turned


def capture_problems(reach: Reach) -> Iterator[Problem]:
    """Each team needs a way to the other's flag, and a way home with it."""
    board, grid = reach.board, reach.grid
    for home, panel in enumerate(board.panels):
        squares, number, flag = zone(board, home), 2 - home, board.flags[1 - home]
        if not reach.can_stop_on(grid.on([flag]), as_a_round_begins(grid.on(squares))):
            yield unreachable(number, flag, _("the other team's zone"))
        elif not reach.can_stop_on(
            grid.on(filter(panel.contains, board.squares())), in_any_phase(grid.on([flag]))
        ):
            text = _("Flag {number} on {square} cannot be carried home.")
            yield Problem(flag, text.format(number=number, square=flag))


def turning_problems(board: Board, named: set[Square]) -> Iterator[Problem]:
    """For each flag not yet named, the first way of turning the panels that puts it out of reach."""
    turning = [index for index, panel in enumerate(board.panels) if any(map(panel.contains, board.flags))]
    for turns, lying in _orientations(board, turning):
        for problem in flag_problems(Reach(lying)):
            if problem.square not in named:
                named = named | {problem.square}
                how = (
                    _("board {number} has turned {degrees}°").format(number=index + 1, degrees=90 * quarters)
                    for index, quarters in sorted(turns.items())
                    if quarters
                )
                text = _("{problem} That is when {turns}.").format(problem=problem.text, turns=", ".join(how))
                yield Problem(problem.square, text)


def _orientations(board: Board, panels: list[int]) -> Iterator[tuple[Turns, Board]]:
    if not panels:
        yield {}, board
        return
    *others, last = panels
    for quarters in range(4):
        if quarters:
            board = turned(board, board.panels[last])
        for turns, lying in _orientations(board, others):
            yield turns | {last: quarters}, lying
