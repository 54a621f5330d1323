"""New courses from a seed. docs/generating.md tells how they are made."""

from msgspec.structs import replace

from roborally.courses.course import Course, Difficulty
from roborally.courses.generator.designs import Size, designs
from roborally.courses.length import estimate, trial
from roborally.engine.settings import MAX_ROBOTS

__all__ = ["Size", "generate"]


def generate(
    seed: int, size: Size = "medium", difficulty: Difficulty = "medium", players: int = MAX_ROBOTS
) -> Course:
    for course in designs(seed, size, difficulty, players):
        board = course.board
        if all(trial(replace(board, docks=(dock,)), 1, seed).finished for dock in board.docks):
            length = estimate(board, players, 3)
            if length.rounds:
                return replace(course, rounds=round(length.rounds))
    raise AssertionError
