"""Finds a course: among the built-in ones, in a file, or in the user's folder."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from roborally.courses import fiasko_format, toml_format
from roborally.courses.course import MAX_BYTES, MAX_NAME, Course, CourseError, check_length, one_line
from roborally.folders import data_folder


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
        with suppress(CourseError):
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
        with path.open("rb") as file:
            return _parse(file.read(MAX_BYTES + 1), path.stem)
    except UnicodeDecodeError as error:
        raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise CourseError(f"{str(path)!r} cannot be the name of a file.") from error
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from error


@lru_cache(256)  # the user's folder is read anew whenever it may have changed
def _parse(data: bytes, stem: str) -> Course:
    check_length(len(data))
    text = data.decode("utf-8-sig")
    if text.lstrip()[:1].isdigit():
        return fiasko_format.parse(text, one_line(stem.replace("_", " "))[:MAX_NAME].rstrip())
    return toml_format.parse(text)
