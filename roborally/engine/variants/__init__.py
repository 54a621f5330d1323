"""The course rules. Each is one class, which a course can name once its module is named here."""

from roborally.engine.amendments import COURSE_RULES
from roborally.engine.board import Board
from roborally.engine.variants import (
    capture_the_flag,
    flag_control,
    handouts,
    hardships,
    moving_flags,
    rotating_boards,
    superbot,
    teams,
)

__all__ = [
    "COURSE_RULES",
    "capture_the_flag",
    "flag_control",
    "handouts",
    "hardships",
    "moving_flags",
    "rotating_boards",
    "superbot",
    "team_count",
    "teams",
]


def team_count(board: Board, seats: int) -> int:
    """0 if each robot is on its own. A seat's team is `seat % team_count`."""
    return max((COURSE_RULES[name].team_count(seats) for name in board.rules), default=0)
