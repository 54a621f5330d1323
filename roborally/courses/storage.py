"""Writes courses to the user's folder. No two get the same name, and none is written over by another."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from roborally import Refusal
from roborally.courses import toml_format
from roborally.courses.course import MAX_NAME, Course
from roborally.courses.library import built_in, ever_built_in, named, own, own_folder
from roborally.files import write_whole
from roborally.words import _


def free_name(name: str, replacing: Path | None = None) -> str:
    """The name itself if no other course has it, or else with a number."""
    others = [*ever_built_in(), *(course for path, course in own().items() if path != replacing)]
    numbered = (f"{_stem(name)} {number}" for number in count(2))
    return next(each for each in numbered if not named(each, others)) if named(name, others) else name


def file_of(course: Course) -> Path | None:
    """The user's file that holds just this course."""
    return next((path for path, each in own().items() if each == course), None)


def find_same(course: Course, among: Iterable[Course]) -> Course | None:
    """The same course, perhaps with the number that keeping it put after its name."""
    alike = (each for each in among if each.board == course.board)
    return next((each for each in alike if _unnumbered(each) == _unnumbered(course)), None)


def keep(course: Course) -> Course:
    """Returns it as it is listed, which is with a number if a different course has its name."""
    if known := find_same(course, (*built_in(), *own().values())):
        return known
    course = replace(course, name=free_name(course.name))
    save(course)
    return course


def save(course: Course, replacing: Path | None = None) -> None:
    """The file is whole or not there, whatever happens on the way."""
    path = replacing or _free_path(course.name)
    try:
        write_whole(path, toml_format.dumps(course).encode(), is_durable=True)
    except OSError as error:
        message = _("Cannot write to {folder}: {cause}.")
        raise Refusal(message.format(folder=path.parent, cause=error.strerror)) from error


def delete(course: Course) -> None:
    if path := file_of(course):
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"{path}: {error.strerror}.") from error


def _free_path(name: str) -> Path:
    # The number also keeps clear of the names that Windows reserves, such as "con".
    stem = "-".join(re.findall(r"\w+", name.lower())) or "course"
    taken = {each.name.lower() for each in own_folder().glob("*")}
    names = (f"{stem}-{number}.toml" for number in count(1))
    return own_folder() / next(each for each in names if each not in taken)


def _unnumbered(course: Course) -> Course:
    return replace(course, name=_stem(course.name))


def _stem(name: str) -> str:
    """Without its number, and with room for one."""
    return re.sub(r" \d{1,3}$", "", name)[: MAX_NAME - len(" 999")].rstrip()
