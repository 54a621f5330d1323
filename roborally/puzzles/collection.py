"""The puzzles that come with the game, in `assets/puzzles.toml`."""

import tomllib
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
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
def _kept_by_id() -> dict[str, Puzzle]:
    return parse(files("roborally.assets").joinpath(FILE).read_text("utf-8"))


def kept() -> list[Puzzle]:
    """By grade, and the simplest first."""
    return list(_kept_by_id().values())


def kept_id(grade: int, number: int) -> str:
    """Both are counted from 1. A puzzle keeps its id wherever a later release puts it."""
    return list(_kept_by_id())[(grade - 1) * KEPT_IN_A_GRADE + number - 1]


def kept_puzzle(grade: int, number: int) -> Puzzle:
    return _kept_by_id()[kept_id(grade, number)]


def parse(text: str) -> dict[str, Puzzle]:
    """By id."""
    puzzles = {}
    for id_, entry in tomllib.loads(text).items():
        board = drawing.read(entry["board"])
        rivals = tuple(Rival(tuple(each["program"]), each["damage"]) for each in entry["rivals"])
        position = Position(
            board if entry["goal"] == "flag" else replace(board, flags=()),
            tuple(entry["hand"]),
            rivals,
            entry["damage"],
        )
        puzzles[id_] = Puzzle(entry["grade"], entry["goal"], position, tuple(entry["solution"]))
    return puzzles


def dumps(puzzles: Iterable[Puzzle]) -> str:
    """An id is a hash of its entry, so a puzzle that is found again gets the same one."""
    entries = map(_entry, puzzles)
    return "\n".join(f"[{blake2b(each.encode(), digest_size=4).hexdigest()}]\n{each}" for each in entries)


def _entry(puzzle: Puzzle) -> str:
    position = puzzle.position
    rivals = (f"{{ program = {[*each.program]}, damage = {each.damage} }}" for each in position.rivals)
    lines = (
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
