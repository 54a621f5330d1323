"""What a robot is after in one round. Every level plays for the same goal, each in its own way."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from roborally.bots.move_table import Pose
from roborally.engine.amendments import Motion
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Square

Squares = tuple[Square, ...]

LIFE_COST = 64


class Stop(NamedTuple):
    """A place on a robot's route that it must touch, such as a flag."""

    touched_from: tuple[Squares, ...]  # by register
    later: Squares  # where to head for, if this round does not get there

    @classmethod
    def at(cls, *squares: Square) -> "Stop":
        return cls((squares,) * REGISTERS, squares)


class Goal(NamedTuple):
    """A robot's route, with what else it would gain or lose on the way.

    To touch the last stop is to win. Gains are in quarters of a step, and may be negative.
    """

    stops: tuple[Stop, ...]
    done: int  # the stops behind it
    most: int  # that it can have behind it by the end of the round
    is_race: bool = False  # on the course's flags
    can_power_down: bool = True
    life: int = 0  # what it would lose by being destroyed, beyond what a racer does
    shots: Mapping[tuple[int, Pose], int] = {}  # the gain by ending a register so
    rams: Mapping[tuple[int, Pose, Motion], int] = {}  # the gain by moving so in a register
    bonuses: Mapping[Square, int] = {}  # the gain by ending the round there

    @classmethod
    def near(cls, squares: Iterable[Square]) -> "Goal":
        """To be by one of these, which wins nothing in itself."""
        return cls((Stop.at(*squares),), done=0, most=0)
