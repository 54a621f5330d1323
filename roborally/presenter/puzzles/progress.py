"""Which puzzles have been solved, and which comes next."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from roborally.puzzles.collection import KEPT_IN_A_GRADE, kept_id
from roborally.puzzles.grades import GRADES


class Place(NamedTuple):
    """A puzzle's place in its grade. The numbers after the kept ones go on without end."""

    grade: int
    number: int  # from 1

    @property
    def key(self) -> str:
        """What its progress is stored under. It does not depend on which puzzles are kept, or how many."""
        return kept_id(*self) if self.is_kept else f"{self.grade}+{self.number - KEPT_IN_A_GRADE}"

    @property
    def is_kept(self) -> bool:
        return self.number <= KEPT_IN_A_GRADE

    @property
    def following(self) -> "Place":
        """The kept puzzles lead from grade to grade, and new ones stay in theirs."""
        if self.number == KEPT_IN_A_GRADE and self.grade + 1 in GRADES:
            return Place(self.grade + 1, 1)
        return Place(self.grade, self.number + 1)


def kept_places(grade: int) -> list[Place]:
    return [Place(grade, number) for number in range(1, KEPT_IN_A_GRADE + 1)]


def all_kept_places() -> list[Place]:
    return [place for grade in GRADES for place in kept_places(grade)]


class PuzzleProgress(Struct, frozen=True):
    """Part of the preferences. A key that names no puzzle of this release is left as it is."""

    solved: tuple[str, ...] = ()  # in the order of their first solving
    hints: dict[str, Annotated[int, Meta(ge=0)]] = {}  # taken before then

    def is_solved(self, place: Place) -> bool:
        return place.key in self.solved

    def has_star(self, place: Place) -> bool:
        """It was solved with no hint."""
        return self.is_solved(place) and not self.hints_for(place)

    def hints_for(self, place: Place) -> int:
        return self.hints.get(place.key, 0)

    def with_solved(self, place: Place) -> "PuzzleProgress":
        return self if self.is_solved(place) else replace(self, solved=(*self.solved, place.key))

    def with_hints(self, place: Place, hints: int) -> "PuzzleProgress":
        return self if self.is_solved(place) else replace(self, hints=self.hints | {place.key: hints})

    def kept_solved(self, grade: int) -> int:
        return sum(map(self.is_solved, kept_places(grade)))

    def new_solved(self, grade: int) -> int:
        return len(self._new_numbers(grade))

    def next_new(self, grade: int) -> Place:
        """After the last that was solved, so that one that was skipped does not come back."""
        return Place(grade, max(self._new_numbers(grade), default=KEPT_IN_A_GRADE) + 1)

    def next_in(self, grade: int) -> Place:
        return next((each for each in kept_places(grade) if not self.is_solved(each)), self.next_new(grade))

    def due(self) -> Place:
        """The first that is unsolved after the latest kept one that was solved."""
        places = all_kept_places()
        keys = [place.key for place in places]
        start = next((keys.index(key) for key in reversed(self.solved) if key in keys), 0)
        unsolved = (each for each in places[start:] + places[:start] if not self.is_solved(each))
        return next(unsolved, self.next_new(max(GRADES)))

    def after(self, place: Place) -> Place:
        """The next that is unsolved."""
        while self.is_solved(place := place.following):
            pass
        return place

    def _new_numbers(self, grade: int) -> set[int]:
        matches = (re.fullmatch(rf"{grade}\+([1-9][0-9]{{0,8}})", key) for key in self.solved)
        return {KEPT_IN_A_GRADE + int(match[1]) for match in matches if match}
