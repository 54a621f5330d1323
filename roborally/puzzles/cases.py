"""A puzzle as a case for `roborally resolve`."""

from typing import Any

from roborally.courses import toml_format
from roborally.courses.course import Course
from roborally.puzzles.collection import with_flags
from roborally.puzzles.position import PLAYER
from roborally.puzzles.puzzle import Puzzle


def as_case(name: str, puzzle: Puzzle) -> dict[str, Any]:
    """The first robot has the hand, and plays the solution."""
    position = puzzle.position
    robots = [
        {"at": robot.square, "facing": robot.facing, "damage": robot.damage, "program": robot.registers}
        for robot in position.programmed(puzzle.solution).robots
    ]
    robots[PLAYER]["hand"] = position.hand
    course = toml_format.dumps(Course(name, with_flags(position.board)))
    return {"name": name, "grade": puzzle.grade, "goal": puzzle.goal, "robots": robots, "course_text": course}
