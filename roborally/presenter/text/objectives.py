"""What a robot is after, as a label on the board."""

from typing import NamedTuple

from roborally.engine.board import Board
from roborally.engine.geometry import Square
from roborally.engine.objectives import objectives
from roborally.engine.state import Robot, State
from roborally.words import _

FLAG = "icon-flag"


class Target(NamedTuple):
    square: Square
    label: str
    icon: str
    flag: int  # its number, or 0 where that does not matter


def targets(board: Board, state: State, robot: Robot) -> list[Target]:
    """The nearest first."""
    looks = {
        "next_flag": (_("Next"), FLAG),
        "claim": (_("Claim"), FLAG),
        "hunt": (_("Hunt"), "icon-crown"),
        "capture": (_("Capture"), FLAG),
        "bring_home": (_("Bring it home"), "icon-home"),
        "stop_carrier": (_("Stop the thief"), "icon-tag"),
        "rescue": (_("Rescue"), FLAG),
    }
    return [Target(each.square, *looks[each.kind], each.flag) for each in objectives(board, state, robot)]
