"""The filters that narrow down the list of all courses."""

from collections.abc import Sequence
from typing import NamedTuple

from roborally.courses.course import Course
from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.text.courses import difficulties, kind_of, length_of, players_of
from roborally.words import _


class Filter(NamedTuple):
    label: str
    options: Sequence[tuple[object, str]]  # each value with its label; None lets every course through


def filters() -> dict[str, Filter]:
    every = (None, _("All"))
    lengths = [("short", _("Short")), ("medium", _("Medium")), ("long", _("Long"))]
    kinds = [("race", _("Race")), ("rules", _("Rules")), ("teams", _("Teams")), ("own", _("Mine"))]
    return {
        "players": Filter(
            _("Players"), [every, *((count, str(count)) for count in range(1, MAX_ROBOTS + 1))]
        ),
        "length": Filter(_("Length"), [every, *lengths]),
        "difficulty": Filter(_("Difficulty"), [every, *difficulties().items()]),
        "kind": Filter(_("Kind"), [every, *kinds]),
    }


def matches(course: Course, wanted: dict[str, object], own: Sequence[Course]) -> bool:
    """`wanted` holds the chosen values by the names of their filters, and `own` the player's courses."""
    qualities: dict[str, Sequence[object]] = {
        "players": players_of(course),
        "length": [length_of(course)],
        "difficulty": [course.difficulty],
        "kind": [kind_of(course), "own" if course in own else None],
    }
    return all(value is None or value in qualities[name] for name, value in wanted.items())


def nothing_matches(wanted: dict[str, object], own: Sequence[Course]) -> str:
    if wanted.get("kind") == "own" and not own:
        return _("You have no courses yet. Make one in the editor, or drop a file on this window.")
    return _("No course fits all of that. Loosen a filter, or try Surprise me.")
