"""Finds a course: among the built-in ones, in a file, or in the user's folder."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from roborally.courses import fiasko_format, toml_format
from roborally.courses.course import MAX_BYTES, MAX_NAME, Course, CourseError, check_length, one_line
from roborally.files import open_input
from roborally.folders import data_folder

FORMATS = "The formats that are read are this game's own TOML courses and Team Fiasko's text boards."
# A file with such a line is meant to be in one of them, so its refusal need not list them.
OWN_FORMAT_LINE = r"(?im)^[ \t]*((version|board)[ \t]*=|[0-9]+;[0-9])"
# How the boards of other programs begin. No course in either of our formats begins so.
FOREIGN_FORMATS = {
    r"<(\?xml[^>]*>\s*<)?(map|tileset)\b": "a Tiled map",
    r"<": "XML",
    r'\{|\[\s*[\[{"0-9]': "JSON",
}


@cache
def built_in() -> tuple[Course, ...]:
    """Easiest first, which is the order of their files' names."""
    return _all_in(files("roborally.maps"))


@cache
def ever_built_in() -> tuple[Course, ...]:
    """With those that are no longer offered, for the sake of scripts and cases that name them."""
    return built_in() + _all_in(files("roborally.maps") / "retired")


def _all_in(folder: Traversable) -> tuple[Course, ...]:
    maps = sorted(folder.iterdir(), key=lambda each: each.name)
    return tuple(toml_format.parse(each.read_text("utf-8")) for each in maps if each.name.endswith(".toml"))


def own_folder() -> Path:
    return data_folder() / "courses"


def own() -> dict[Path, Course]:
    """The user's courses, by name. A file that cannot be read is passed over, and left as it is."""
    found = {}
    for path in own_folder().glob("*.[tT][oO][mM][lL]"):
        with suppress(CourseError, OSError):
            if path.is_file():
                found[path] = read(path)
    return dict(sorted(found.items(), key=lambda each: (each[1].name.casefold(), each[0])))


def named(name: str, courses: Iterable[Course]) -> Course | None:
    return next((each for each in courses if each.name.casefold() == one_line(name).casefold()), None)


def load(name_or_path: str, folder: Path = Path()) -> Course:
    """A built-in course comes first, then a file, and then one of the user's."""
    if course := named(name_or_path, ever_built_in()):
        return course
    try:
        return read(folder / name_or_path)
    except CourseError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        theirs = own().values()
        if course := named(name_or_path, theirs):
            return course
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
        names = ", ".join(course.name for course in (*built_in(), *theirs))
        raise CourseError(f"{name_or_path!r} is neither a file nor a known course ({names}).") from error


def read(path: Path) -> Course:
    """A file in either format."""
    try:
        with open_input(path) as file:
            return _parse(file.read(MAX_BYTES + 1), path.stem)
    except UnicodeDecodeError as error:
        raise CourseError(
            f"{path} is not UTF-8 text. If it is a course, save it as UTF-8. {FORMATS}"
        ) from error
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise CourseError(f"{str(path)!r} cannot be the name of a file.") from error
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from error


@lru_cache(256)  # the user's folder is read anew whenever it may have changed
def _parse(data: bytes, stem: str) -> Course:
    _refuse_foreign(data[:200].decode("utf-8-sig", errors="replace").lstrip())
    check_length(len(data))
    text = data.decode("utf-8-sig")
    if not text.strip():
        raise CourseError("The file is empty.")
    try:
        if text.lstrip()[0].isdigit():
            return fiasko_format.parse(text, one_line(stem.replace("_", " "))[:MAX_NAME].rstrip())
        return toml_format.parse(text)
    except CourseError as error:
        if re.search(OWN_FORMAT_LINE, text):
            raise
        raise CourseError(f"{error} {FORMATS}") from error


def _refuse_foreign(beginning: str) -> None:
    for pattern, kind in FOREIGN_FORMATS.items():
        if re.match(pattern, beginning):
            raise CourseError(f"This is {kind}, which cannot be read as a course. {FORMATS}")
