"""A case is one round as a line of JSON: a course, where the robots start, and their programs."""

from collections.abc import Iterator
from functools import lru_cache, partial
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from roborally import Refusal
from roborally.courses import library, toml_format
from roborally.courses.course import mistyped_character
from roborally.engine.board import Board
from roborally.engine.cards import ALL_CARDS, REGISTERS, Card
from roborally.engine.game import Game
from roborally.engine.geometry import Direction, Square
from roborally.engine.race import run
from roborally.engine.rounds import phases
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.engine.state import EMPTY_REGISTERS, FATAL_DAMAGE, Robot, Seat, State
from roborally.files import open_input

MAX_LINE = 2_000_000  # characters, which is room for the largest course with all of it escaped


class CaseRobot(Struct, frozen=True):
    at: Square
    facing: Direction
    program: tuple[Card, ...] = ()
    damage: Annotated[int, Meta(ge=0, lt=FATAL_DAMAGE)] = 0
    flags: Annotated[int, Meta(ge=0)] = 0
    archive: Square | None = None
    powered_down: bool = False


class Case(Struct, frozen=True):
    robots: Annotated[tuple[CaseRobot, ...], Meta(min_length=1, max_length=MAX_ROBOTS)]  # in dock order
    name: str = ""
    course: str | None = None
    course_text: str | None = None


def resolve_file(path: Path) -> Iterator[dict[str, Any]]:
    """The name and the phases of each case in turn."""

    @lru_cache
    def board(course: str | None, text: str | None) -> Board:
        if text is not None:
            return toml_format.parse(text).board
        if course is None:
            raise Refusal("The case names no course.")
        return library.load(course, path.parent).board

    for number, line in enumerate(_lines(path), 1):
        if line.isspace():
            continue
        try:
            case = _decode(line)
            yield {"name": case.name, "phases": resolve(case, board(case.course, case.course_text))}
        except Refusal as error:
            raise Refusal(f"{path}, line {number}: {error}") from error


def _lines(path: Path) -> Iterator[str]:
    """One at a time, so that the file can be of any size. A line that is too long comes in pieces."""
    try:
        with TextIOWrapper(open_input(path), "utf-8-sig") as file:
            yield from iter(partial(file.readline, MAX_LINE + 1), "")
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error


def _decode(line: str) -> Case:
    if len(line) > MAX_LINE:
        raise Refusal(f"It has over {MAX_LINE:,} characters, which is too long for a case.")
    try:
        return msgspec.json.decode(line, type=Case)
    except RecursionError as error:
        raise Refusal("Its brackets are nested too deeply.") from error
    except msgspec.DecodeError as error:
        if isinstance(error, msgspec.ValidationError) and line.lstrip().startswith("{"):
            raise Refusal(str(error)) from error
        if mistyped := mistyped_character(line):
            raise Refusal(f"It has {mistyped}") from error
        raise Refusal(f"{error}. Each case must be one JSON object, on a line of its own.") from error


def resolve(case: Case, board: Board) -> list[list[dict[str, Any] | None]]:
    """Every robot after every phase."""
    if board.rules:
        raise Refusal(f"A case is played by the core rules, but this course has {', '.join(board.rules)}.")
    game = Game(board, Settings(), _start(case, board))
    ends = (checkpoint for checkpoint in run(game, phases(game)) if checkpoint.phase)
    return [[describe(robot) for robot in checkpoint.state.robots] for checkpoint in ends]


def describe(robot: Robot) -> dict[str, Any] | None:
    """A robot after a phase; None once it is off the board."""
    if not robot.on_board:
        return None
    return {
        "at": list(robot.square),
        "facing": robot.facing.value,
        "damage": robot.damage,
        "flags": robot.flags,
        "archive": list(robot.archive),
    }


def _start(case: Case, board: Board) -> State:
    for seat, each in enumerate(case.robots):
        if fault := _fault(each, case.robots[:seat], board):
            raise Refusal(f"Robot {seat + 1} {fault}.")
    held = {card for each in case.robots for card in each.program}
    robots = tuple(_robot(seat, each) for seat, each in enumerate(case.robots))
    return State(robots, round=1, deck=tuple(card for card in ALL_CARDS if card not in held))


def _fault(robot: CaseRobot, earlier: tuple[CaseRobot, ...], board: Board) -> str | None:
    for verb, square in ("stands", robot.at), ("has its archive", robot.archive or robot.at):
        if board.is_fatal(square):
            return f"{verb} on {square}, which is {'a pit' if board.contains(square) else 'off the board'}"
    if any(other.at == robot.at for other in earlier):
        return f"shares {robot.at} with another robot"
    if robot.flags >= len(board.flags):
        return f"has touched {robot.flags} flags, but the race ends at {len(board.flags)}"
    if len(robot.program) != (0 if robot.powered_down else REGISTERS):
        return f"has {len(robot.program)} cards; it needs {REGISTERS}, or none if it is powered down"
    if unknown := [card for card in robot.program if card not in ALL_CARDS]:
        return f"plays {unknown[0]}, but the priorities are 10, 20 and so on to 840"
    played = [card for each in (*earlier, robot) for card in each.program]
    if twice := [card for card in robot.program if played.count(card) > 1]:
        return f"plays {twice[0]}, which is already in a register"
    return None


def _robot(seat: Seat, given: CaseRobot) -> Robot:
    return Robot(
        seat,
        dock=seat + 1,
        square=given.at,
        facing=given.facing,
        archive=given.archive or given.at,
        lives=Settings().lives,
        damage=given.damage,
        flags=given.flags,
        registers=given.program or EMPTY_REGISTERS,
        powered_down=given.powered_down,
    )
