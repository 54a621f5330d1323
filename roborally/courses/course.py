"""A board, with what a player needs to choose it."""

from typing import Literal

from msgspec import Struct

from roborally import Refusal
from roborally.engine.board import Board


class CourseError(Refusal):
    """A course cannot be read. The message gives the line or square, and the cause."""


class Course(Struct, frozen=True):
    name: str
    board: Board
    description: str = ""
    difficulty: Literal["easy", "medium", "hard"] | None = None
