"""The project's own course format. It is also how a course travels between peers, so trust none of it."""

import tomllib
from typing import Any, get_args

import tomli_w

from roborally.courses import drawing
from roborally.courses.course import Course, CourseError, Difficulty, lines_of, one_line, quoted

VERSION = 1
KEYS = ("version", "name", "description", "difficulty", "board")
# tomllib's time and memory grow with the square of the number of parts in a dotted key.
MAX_DOTS_IN_A_LINE = 200
MAX_LINES_WITH_KEYS = 50


def parse(text: str) -> Course:
    table = _table(text)
    _check_version(table.get("version"))
    for key in table:
        if key not in KEYS:
            raise CourseError(f"The key {quoted(key)} is unknown. The keys are {', '.join(KEYS)}.")
    return Course(
        name=one_line(_text(table, "name")),
        board=drawing.read(_text(table, "board")),
        description=one_line(_text(table, "description", default="")),
        difficulty=_difficulty(_text(table, "difficulty", default="")),
    )


def dumps(course: Course) -> str:
    about = {"name": course.name, "description": course.description, "difficulty": course.difficulty}
    header = tomli_w.dumps({"version": VERSION} | {key: value for key, value in about.items() if value})
    return f"{header}\nboard = '''\n{drawing.draw(course.board)}\n'''\n"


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
        cause = str(error)  # it may quote a key of any length, and ends with the line and column
        cause = cause if len(cause) < 120 else f"{cause[:70]}…{cause[-40:]}"
        raise CourseError(f"This is not valid TOML: {cause}.") from error
    except RecursionError as error:
        raise CourseError("This is not a course: its brackets are nested too deeply.") from error
    table: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in table:
            raise CourseError(f"The key {quoted(key)} is given twice.")
        table[key.lower()] = value
    return table


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise CourseError(f"A course needs the line: version = {VERSION}")
    if version > VERSION:
        raise CourseError("This course is in a newer format. Update RoboRally to open it.")


def _text(table: dict[str, Any], key: str, default: str | None = None) -> str:
    value = table.get(key, default)
    if value is None:
        raise CourseError(f"The key {key!r} is missing.")
    if not isinstance(value, str):
        raise CourseError(f"The key {key!r} must be text in quotes.")
    return value


def _difficulty(written: str) -> Difficulty | None:
    levels: dict[str, Difficulty] = {level: level for level in get_args(Difficulty)}
    word = written.strip().lower()
    if word and word not in levels:
        raise CourseError(f"The difficulty {quoted(written)} is not one of {', '.join(levels)}.")
    return levels.get(word)
