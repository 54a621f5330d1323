"""Finds a course: among the built-in ones, or in a file."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from roborally.courses import fiasko_format, toml_format
from roborally.courses.course import MAX_BYTES, MAX_NAME, Course, CourseError, check_length, one_line


@cache
def built_in() -> tuple[Course, ...]:
    """Easiest first, which is the order of their files' names."""
    maps = sorted(files("roborally.maps").iterdir(), key=lambda each: each.name)
    return tuple(toml_format.parse(each.read_text("utf-8")) for each in maps if each.name.endswith(".toml"))


def load(name_or_path: str, folder: Path = Path()) -> Course:
    for course in built_in():
        if course.name.casefold() == one_line(name_or_path).casefold():
            return course
    path = folder / name_or_path
    try:
        return _read(path)
    except FileNotFoundError as error:
        names = ", ".join(course.name for course in built_in())
        raise CourseError(f"{name_or_path!r} is neither a file nor a built-in course ({names}).") from error
    except UnicodeDecodeError as error:
        raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise CourseError(f"{name_or_path!r} cannot be the name of a file.") from error
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from error


def _read(path: Path) -> Course:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_length(len(data))
    text = data.decode("utf-8-sig")
    if text.lstrip()[:1].isdigit():
        name = one_line(path.stem.replace("_", " "))[:MAX_NAME].rstrip()
        return fiasko_format.parse(text, name)
    return toml_format.parse(text)
