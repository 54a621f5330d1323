"""The puzzles that come with the game, in `assets/puzzles.toml`."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import islice

from msgspec.structs import replace

from roborally.courses import drawing
from roborally.engine.board import Board
from roborally.puzzles.position import Position, Rival
from roborally.puzzles.puzzle import Puzzle

FILE = "puzzles.toml"
KEPT_IN_A_GRADE = 12


@cache
def kept() -> tuple[Puzzle, ...]:
    """By grade, and the simplest first. Progress is stored by grade and number, so the order must stay."""
    return parse(files("roborally.assets").joinpath(FILE).read_text("utf-8"))


def kept_puzzle(grade: int, number: int) -> Puzzle:
    """Both are counted from 1."""
    return kept()[(grade - 1) * KEPT_IN_A_GRADE + number - 1]


def parse(text: str) -> tuple[Puzzle, ...]:
    puzzles = []
    for entry in tomllib.loads(text)["puzzle"]:
        board = drawing.read(entry["board"])
        rivals = tuple(Rival(tuple(each["program"]), each["damage"]) for each in entry.get("rivals", ()))
        position = Position(
            board if entry["goal"] == "flag" else replace(board, flags=()),
            tuple(entry["hand"]),
            rivals,
            entry["damage"],
        )
        puzzles.append(Puzzle(entry["grade"], entry["goal"], position, tuple(entry["solution"])))
    return tuple(puzzles)


def dumps(puzzles: Iterable[Puzzle]) -> str:
    return "\n".join(map(_entry, puzzles))


def _entry(puzzle: Puzzle) -> str:
    position = puzzle.position
    rivals = (f"{{ program = {[*each.program]}, damage = {each.damage} }}" for each in position.rivals)
    lines = (
        "[[puzzle]]",
        f"grade = {puzzle.grade}",
        f'goal = "{puzzle.goal}"',
        f"damage = {position.damage}",
        f"hand = {[*position.hand]}",
        f"solution = {[*puzzle.solution]}",
        f"rivals = [{', '.join(rivals)}]",
        f"board = '''\n{drawing.draw(with_flags(position.board))}\n'''",
    )
    return "\n".join(lines) + "\n"


def with_flags(board: Board) -> Board:
    """A course must have a flag. A board without gets two, so that nobody can end the round by winning."""
    docks = {dock.square for dock in board.docks}
    free = (square for square in board.squares() if not board.is_fatal(square) and square not in docks)
    return board if board.flags else replace(board, flags=tuple(islice(free, 2)))
