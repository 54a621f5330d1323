"""What would spoil a race on a board that reads well. A board that is only half drawn will do, too."""

from collections.abc import Iterator

from roborally.courses.checks.docks import dock_problems
from roborally.courses.checks.flags import flag_problems
from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import Reach
from roborally.courses.checks.traps import traps
from roborally.engine.board import Board

__all__ = ["Problem", "problems"]


def problems(board: Board) -> Iterator[Problem]:
    reach = Reach(board)
    yield from dock_problems(reach)
    yield from flag_problems(reach)
    yield from traps(reach)
