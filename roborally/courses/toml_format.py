"""The project's own course format. It is also how a course travels between peers, so trust none of it."""

import re
import tomllib
from typing import Any, TypeVar, get_args

import tomli_w

from roborally.courses import drawing
from roborally.courses.course import (
    Course,
    CourseError,
    Difficulty,
    Flooring,
    lines_of,
    mistyped_character,
    one_line,
    quoted,
)
from roborally.engine.board import Panel
from roborally.engine.settings import MAX_SECONDS, Timer

Word = TypeVar("Word", bound=str)

VERSION = 3
# Each key, in the order of a tidy file, with the version that brought it.
KEYS = {
    "version": 1,
    "name": 1,
    "description": 1,
    "purpose": 2,
    "difficulty": 1,
    "players": 2,
    "rounds": 2,
    "rules": 2,
    "boards": 2,
    "floor": 3,
    "board": 1,
}
SAND_TIMER = Timer("last")
# tomllib's time and memory grow with the square of the number of parts in a dotted key.
MAX_DOTS_IN_A_LINE = 200
MAX_LINES_WITH_KEYS = 50


def parse(text: str) -> Course:
    table = _table(text)
    version = _version(table.get("version"))
    for key in table:
        if key not in KEYS:
            raise CourseError(f"The key {quoted(key)} is unknown. The keys are {', '.join(KEYS)}.")
        if KEYS[key] > version:
            raise CourseError(f"The key {key!r} needs the line: version = {KEYS[key]}")
    rules, timer = _rules(table.get("rules", []))
    return Course(
        name=one_line(_text(table, "name")),
        board=drawing.read(_text(table, "board"), rules, _panels(table.get("boards", []))),
        description=one_line(_text(table, "description", default="")),
        difficulty=_one_of(get_args(Difficulty), table, "difficulty"),
        purpose=one_line(_text(table, "purpose", default="")),
        players=_players(table.get("players")),
        rounds=_rounds(table.get("rounds")),
        timer=timer,
        flooring=_one_of(get_args(Flooring), table, "floor"),
    )


def dumps(course: Course) -> str:
    """In the oldest version that can hold it, so that as many releases as possible can read it."""
    about = {
        "name": course.name,
        "description": course.description,
        "purpose": course.purpose,
        "difficulty": course.difficulty,
        "players": course.players,
        "rounds": course.rounds,
        "rules": rule_ids(course),
        "boards": course.board.panels,
        "floor": course.flooring,
    }
    used = {key: value for key, value in about.items() if value}
    version = max(KEYS[key] for key in used)
    header = "".join(f"{key} = {_written(value)}\n" for key, value in ({"version": version} | used).items())
    return f"{header}\nboard = '''\n{drawing.draw(course.board)}\n'''\n"


def _written(value: object) -> str:
    """On one line, where tomli_w would spread a list over many."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, Panel):
        return f"{{ x = {value.x}, y = {value.y}, size = {value.size} }}"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def rule_ids(course: Course) -> tuple[str, ...]:
    """As a file names them, with the timer."""
    return course.board.rules + ((_timer_rule(course.timer),) if course.timer else ())


def _timer_rule(timer: Timer) -> str:
    name = "sand_timer" if timer.times == "last" else "fixed_timer"
    return name if timer == SAND_TIMER else f"{name}({timer.seconds})"


def _table(text: str) -> dict[str, Any]:
    lines = lines_of(text)
    for number, line in enumerate(lines, 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE:
            raise CourseError(f"Line {number} is too long: it has over {MAX_DOTS_IN_A_LINE} full stops.")
    if sum("=" in line or "]" in line for line in lines) > MAX_LINES_WITH_KEYS:
        raise CourseError(f"This is not a course: over {MAX_LINES_WITH_KEYS} lines have = or ] in them.")
    try:
        written = tomllib.loads("\n".join(lines))
    except ValueError as error:
        raise CourseError(_syntax_error(str(error), lines)) from error
    except RecursionError as error:
        raise CourseError("This is not a course: its brackets are nested too deeply.") from error
    return _in_lower_case(written)


def _syntax_error(cause: str, lines: list[str]) -> str:
    """`cause` is tomllib's. It may quote a key of any length, and ends with the line and column."""
    place = re.search(r"at line ([0-9]+), column [0-9]+\)$", cause)
    # With no line named, a text was never closed, and its closing quote may be anywhere.
    for number in [int(place[1])] if place else range(len(lines), 0, -1):
        if mistyped := mistyped_character(lines[number - 1]):
            return f"Line {number} has {mistyped}"
    cause = cause if len(cause) < 120 else f"{cause[:70]}…{cause[-40:]}"
    return f"This is not valid TOML: {cause}."


def _in_lower_case(written: dict[str, Any]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in table:
            raise CourseError(f"The key {quoted(key)} is given twice.")
        table[key.lower()] = value
    return table


def _version(version: object) -> int:
    if type(version) is not int or version < 1:
        raise CourseError(f"A course needs the line: version = {VERSION}")
    if version > VERSION:
        raise CourseError("This course is in a newer format. Update RoboRally to open it.")
    return version


def _text(table: dict[str, Any], key: str, default: str | None = None) -> str:
    value = table.get(key, default)
    if value is None:
        raise CourseError(f"The key {key!r} is missing.")
    if not isinstance(value, str):
        raise CourseError(f"The key {key!r} must be text in quotes.")
    return value


def _one_of(words: tuple[Word, ...], table: dict[str, Any], key: str) -> Word | None:
    written = _text(table, key, default="")
    word = written.strip().lower()
    if word and word not in words:
        raise CourseError(f"The {key} {quoted(written)} is not one of {', '.join(words)}.")
    return next((each for each in words if each == word), None)


def _players(written: object) -> tuple[int, int] | None:
    if written is None:
        return None
    if not isinstance(written, list) or list(map(type, written)) != [int, int]:
        raise CourseError("The key 'players' must give the fewest and the most, such as [2, 8].")
    return written[0], written[1]


def _rounds(written: object) -> int | None:
    if written is None or type(written) is int:
        return written
    raise CourseError("The key 'rounds' must be a whole number.")


def _rules(written: object) -> tuple[tuple[str, ...], Timer | None]:
    """The rules for the engine, and the timer, which the table keeps."""
    if not isinstance(written, list) or not all(isinstance(each, str) for each in written):
        raise CourseError("""The key 'rules' must be a list of names in quotes, such as ["superbot"].""")
    rules = [each.strip().lower() for each in written]
    timers = [_timer(rule) for rule in rules if "timer" in rule]
    if len(timers) > 1:
        raise CourseError("The rules name more than one timer. Choose one.")
    return tuple(rule for rule in rules if "timer" not in rule), timers[0] if timers else None


def _timer(rule: str) -> Timer:
    if rule == "sand_timer":
        return SAND_TIMER
    found = re.fullmatch(r"(sand|fixed)_timer\s*\(\s*([0-9]{1,9})\s*\)", rule)
    if not found or not 1 <= int(found[2]) <= MAX_SECONDS:
        raise CourseError(
            f"The rule {quoted(rule)} is not sand_timer, or fixed_timer(30) with 1 to {MAX_SECONDS} seconds."
        )
    return Timer("last" if found[1] == "sand" else "everyone", int(found[2]))


def _panels(written: object) -> tuple[Panel, ...]:
    if isinstance(written, list) and all(isinstance(each, dict) for each in written):
        tables = list(map(_in_lower_case, written))
        shape = dict.fromkeys(Panel.__struct_fields__, int)
        if all({key: type(value) for key, value in each.items()} == shape for each in tables):
            return tuple(Panel(**each) for each in tables)
    raise CourseError("The key 'boards' must be a list such as [{ x = 0, y = 0, size = 12 }].")
