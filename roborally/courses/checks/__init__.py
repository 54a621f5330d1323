"""What would spoil a race on a board that reads well. A board that is only half drawn will do, too."""

from collections.abc import Iterator

from msgspec.structs import replace

from roborally.courses.checks.docks import dock_problems
from roborally.courses.checks.flags import flag_problems
from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import Reach
from roborally.courses.checks.traps import traps
from roborally.courses.checks.variants import capture_problems, turning_problems
from roborally.courses.rules import conflict
from roborally.engine.board import Board

__all__ = ["Problem", "problems"]


def problems(board: Board) -> Iterator[Problem]:
    """Rules that the board cannot be played with, which `conflict` names, are left out of account."""
    if conflict(board):
        board = replace(board, rules=())
    reach = Reach(board)
    yield from dock_problems(reach)
    flags = list(capture_problems(reach) if "capture_the_flag" in board.rules else flag_problems(reach))
    yield from flags
    yield from traps(reach)
    if "rotating_boards" in board.rules:
        yield from turning_problems(board, named={problem.square for problem in flags})
