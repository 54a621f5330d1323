"""What would spoil a race on a board that reads well. Found by driving a lone robot through the engine."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from roborally.bots.atlas import SAMPLES, Atlas, Pose, atlas_of
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Direction, Square

PHASES = range(1, REGISTERS + 1)


def problems(board: Board) -> Iterator[str]:
    atlas, first = atlas_of(board), board.flags[0]
    cut_off = []
    for number, dock in enumerate(board.docks, 1):
        pose, name = Pose(dock.square, dock.facing), f"dock {number} on {dock.square}"
        if not atlas.survives(pose):
            yield f"Every program falls from {name}."
        elif not _can_stop_on(atlas, first, [(pose, 1)]):
            cut_off.append(name)
        if (idle := atlas.step(pose, None, 1)) and idle.damage:
            yield f"A laser fires at {name}."
    if cut_off:
        whence = "any dock" if len(cut_off) == len(board.docks) > 1 else ", ".join(cut_off)
        yield f"Flag 1 on {first} cannot be reached from {whence}."
    for number, (start, goal) in enumerate(pairwise(board.flags), 2):
        starts = [(Pose(start, facing), phase) for facing in Direction for phase in PHASES]
        if not _can_stop_on(atlas, goal, starts):
            yield f"Flag {number} on {goal} cannot be reached from flag {number - 1} on {start}."


def _can_stop_on(atlas: Atlas, goal: Square, starts: list[tuple[Pose, int]]) -> bool:
    """Whether any cards end a phase there. A way on foot is not enough: a belt may always carry it off."""
    distances = atlas.distances(goal)
    seen = set(starts)
    # Nearest first, which on a sound board leaves most of it unvisited.
    frontier = sorted(
        (distances[pose.square], pose, phase) for pose, phase in starts if pose.square in distances
    )
    while frontier:
        _, pose, phase = heappop(frontier)
        for card in SAMPLES:
            if not (outcome := atlas.step(pose, card, phase)):
                continue
            if outcome.pose.square == goal:
                return True
            if (after := (outcome.pose, phase % REGISTERS + 1)) not in seen:
                seen.add(after)
                heappush(frontier, (distances[outcome.pose.square], *after))
    return False
