"""The cups: which courses they hold, against which bots, and the par of each race."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from roborally.courses.course import Course
from roborally.courses.library import built_in
from roborally.engine.amendments import COURSE_RULES
from roborally.engine.settings import Settings


@dataclass(frozen=True)
class Cup:
    """Four races against the same three bots."""

    id: str
    bots: tuple[str, ...]
    pars: dict[str, int]  # by course, in the order of racing; `python -m tests.courses.pars` measures them
    options: bool = True

    @property
    def races(self) -> list["CupRace"]:
        return [CupRace(self, _course(name), par) for name, par in self.pars.items()]


class CupRace(NamedTuple):
    cup: Cup
    course: Course
    par: int  # `hard` wins within so many rounds in about one race in four

    @property
    def number(self) -> int:
        """From 1, within its cup."""
        return list(self.cup.pars).index(self.course.name) + 1

    @property
    def settings(self) -> Settings:
        """Getting home earns a medal too, so the race goes on after a win where the course lets it."""
        ends_with_win = any(COURSE_RULES[name].decides_winner for name in self.course.board.rules)
        return Settings(
            finish="first" if ends_with_win else "all", options=self.cup.options, prompt_seconds=None
        )


CUPS = (
    Cup(
        "apprentice",
        ("easy", "easy", "easy"),
        {"First Shift": 3, "Coffee Break": 3, "Ring Road": 4, "Rush Hour": 6},
        options=False,
    ),
    Cup(
        "conveyor",
        ("easy", "easy", "normal"),
        {"Drag Strip": 5, "Roundabout": 7, "Escalators": 8, "Figure Eight": 7},
    ),
    Cup(
        "foundry",
        ("easy", "normal", "normal"),
        {"Switchback": 5, "Clockwork": 7, "Stamping Mill": 10, "Tilt": 6},
    ),
    Cup(
        "gadget",
        ("normal", "normal", "normal"),
        {"Proving Ground": 9, "Three Doors": 10, "Sushi Bar": 4, "Shooting Gallery": 7},
    ),
    Cup(
        "midnight",
        ("normal", "normal", "hard"),
        {"Colander": 8, "Plughole": 6, "Thin Ice": 7, "Night Shift": 18},
    ),
    Cup(
        "team",
        ("hard", "hard", "hard"),
        {"Baton Pass": 7, "Peloton": 7, "Switchboard": 3, "Border Raid": 7},
    ),
)


@cache
def cup_races() -> dict[str, CupRace]:
    """All of them in order, by the name of the course."""
    return {race.course.name: race for cup in CUPS for race in cup.races}


@cache
def _course(name: str) -> Course:
    return next(course for course in built_in() if course.name == name)
