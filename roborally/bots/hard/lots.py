"""Many ways in which a round may go for a robot, side by side."""

from typing import NamedTuple

import numpy as np

from roborally.bots.atlas import Pose
from roborally.bots.hard.grid import FACINGS, Grid, Numbers
from roborally.engine.settings import Settings
from roborally.engine.state import FATAL_DAMAGE, Robot

UNLIMITED = 5  # lives; more than any table gives


class Lots(NamedTuple):
    """An array for each field."""

    pose: Numbers
    damage: Numbers
    flags: Numbers
    most_flags: Numbers  # that it can have by the end of the round
    archive: Numbers  # a square
    lives: Numbers
    finished_in: Numbers  # the phase, or 0

    def take(self, which: Numbers) -> "Lots":
        return Lots(*(field[which] for field in self))


def lots_of(grid: Grid, settings: Settings, robots: list[Robot]) -> Lots:
    """As the round begins."""
    rows = [
        (
            grid.number[Pose(robot.square, robot.facing)] if robot.on_board else grid.wreck,
            robot.damage,
            robot.flags,
            robot.flags + 1 if settings.flags_per_round == "one" else len(grid.flags),
            grid.square_number(robot.archive),
            UNLIMITED if robot.lives is None else robot.lives,
            0,
        )
        for robot in robots
    ]
    return Lots(*np.array(rows).T)


def after_phase(grid: Grid, lots: Lots, register: int, pose: Numbers, hits: Numbers) -> Lots:
    """Keeps the score, given where the phase has left each robot and what has hit it."""
    damage = lots.damage + hits
    pose = np.where(damage < FATAL_DAMAGE, pose, grid.wreck)
    square = pose // FACINGS
    touches = (square == grid.flags.take(lots.flags, mode="clip")) & (lots.flags < lots.most_flags)
    flags = lots.flags + touches
    return Lots(
        pose,
        damage,
        flags,
        lots.most_flags,
        archive=np.where(grid.is_site[pose], square, lots.archive),
        lives=lots.lives - ((pose == grid.wreck) & (lots.pose != grid.wreck)),
        finished_in=np.where(touches & (flags == len(grid.flags)), register + 1, lots.finished_in),
    )
