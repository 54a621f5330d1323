"""Searches for puzzles, and writes the most striking to `assets/puzzles.toml`. It takes some minutes.

uv run python -m tests.puzzles.keep
"""

from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from roborally.courses.generator.rng import Rng
from roborally.engine.cards import KIND_OF
from roborally.puzzles import collection
from roborally.puzzles.grades import GRADES
from roborally.puzzles.ideas import ideas_in
from roborally.puzzles.search import puzzles

FOUND_FOR_EACH_KEPT = 4
ASSETS = Path(__file__).parents[2] / "assets"


def best_of(grade):
    """The goals take turns, and the puzzles of each come in the order of their number of ideas."""
    goals = list(islice(cycle(GRADES[grade].goals), collection.KEPT_IN_A_GRADE))
    chosen = {goal: iter(_chosen(grade, goal, count)) for goal, count in Counter(goals).items()}
    return [next(chosen[goal]) for goal in goals]


def _chosen(grade, goal, count):
    """An idea is worth less each time that it has been kept, and so is a leading idea or a last card."""
    found = islice(puzzles(grade, goal, Rng(f"kept {grade} {goal}")), count * FOUND_FOR_EACH_KEPT)
    ideas = {each: ideas_in(each) for each in found}
    chosen, seen = [], Counter()

    def traits(puzzle):
        return *ideas[puzzle], ("leading", ideas[puzzle][0]), ("last", KIND_OF[puzzle.solution[-1]])

    def worth(puzzle):
        return sum((1 if trait in ideas[puzzle] else 2) / (1 + seen[trait]) for trait in traits(puzzle))

    for _ in range(count):
        chosen.append(best := max((each for each in ideas if each not in chosen), key=worth))
        seen.update(traits(best))
    return sorted(chosen, key=lambda each: len(ideas[each]))


if __name__ == "__main__":
    kept = [puzzle for grade in GRADES for puzzle in best_of(grade)]
    (ASSETS / collection.FILE).write_text(collection.dumps(kept), "utf-8")
