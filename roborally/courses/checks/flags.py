"""Flags that cannot be reached, under the course's rules."""

from collections.abc import Iterator
from itertools import pairwise

from roborally.courses.checks.docks import dock_name
from roborally.courses.checks.poses import Poses
from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import PHASES, Reach, after, in_any_phase
from roborally.engine.geometry import Square
from roborally.words import _


def flag_problems(reach: Reach) -> Iterator[Problem]:
    flags = list(enumerate(reach.board.flags, 1))
    if "flag_control" in reach.board.rules:
        for number, flag in flags:
            yield from _from_the_docks(reach, number, flag)
    elif flags:
        yield from _from_the_docks(reach, *flags[0])
        for (earlier, start), (number, flag) in pairwise(flags):
            if not reach.can_stop_on(touching(reach, flag), in_any_phase(touching(reach, start))):
                whence = _("flag {number} on {square}").format(number=earlier, square=start)
                yield unreachable(number, flag, whence)


def touching(reach: Reach, flag: Square) -> Poses:
    """Where a robot touches it. For one that rides the belts, that is wherever it keeps coming back to."""
    poses = reach.grid.on([flag])
    if "moving_flags" not in reach.board.rules:
        return poses
    track: dict[Poses, None] = {}
    while (poses := after(reach.belts, poses)) and poses not in track:
        track[poses] = None
    stops = list(track)
    return sum(stops[stops.index(poses) :] if poses else stops)


def _from_the_docks(reach: Reach, number: int, flag: Square) -> Iterator[Problem]:
    docks, goal = reach.board.docks, touching(reach, flag)
    able = reach.leading_to([reach.sources(goal, phase) for phase in PHASES])[0]
    cut_off = [
        dock_name(index, dock.square)
        for index, dock in enumerate(docks, 1)
        if not able & reach.docked(dock) and reach.survives(reach.docked(dock))
    ]
    if cut_off:
        whence = _("any dock") if len(cut_off) == len(docks) > 1 else ", ".join(cut_off)
        yield unreachable(number, flag, whence)


def unreachable(number: int, flag: Square, whence: str) -> Problem:
    text = _("Flag {number} on {square} cannot be reached from {start}.")
    return Problem(flag, text.format(number=number, square=flag, start=whence))
