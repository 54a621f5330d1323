"""The five grades: what is on their boards, and what the search asks of their puzzles."""

from typing import NamedTuple

from roborally.puzzles.ideas import Idea
from roborally.puzzles.puzzle import Goal

MOST_TO_SURVIVE = 6  # cards in the hand
FEWEST_KINDS, FEWEST_KINDS_IN_A_LARGE_HAND = 4, 5


class Grade(NamedTuple):
    """What the search asks of a puzzle, and how many of each element its board gets."""

    goals: tuple[Goal, ...]  # in turn, from one puzzle to the next
    themes: frozenset[Idea]  # a solution has one of these
    ideas: int  # and at least so many in all
    hand: int  # cards
    side: int  # of the board
    pits: int
    walls: int
    belts: int = 0  # runs of several squares
    gears: int = 0
    pushers: int = 0
    lasers: int = 0
    rivals: int = 0

    def hand_for(self, goal: Goal) -> int:
        """Of a large hand, some other program nearly always survives."""
        return min(self.hand, MOST_TO_SURVIVE) if goal == "survive" else self.hand

    def kinds_for(self, goal: Goal) -> int:
        """The fewest in a hand. Cards of the same kind add little to think about."""
        return FEWEST_KINDS_IN_A_LARGE_HAND if self.hand_for(goal) > MOST_TO_SURVIVE else FEWEST_KINDS


_WALLS = frozenset({Idea.WALL, Idea.WAIT})
_BELTS = frozenset({Idea.BELT_BACKWARD, Idea.BEND})
_MACHINES = frozenset({Idea.GEAR, Idea.PUSHER})
_RIVALS = frozenset(
    {Idea.MISLED, Idea.MOVE_FIRST, Idea.MOVE_LAST, Idea.PUSHED, Idea.SHOT_DOWN, Idea.FED_TO_THE_FACTORY}
)

GRADES = {
    1: Grade(("flag", "flag", "flag", "survive"), _WALLS, ideas=1, hand=5, side=5, pits=3, walls=5),
    2: Grade(("flag", "flag", "survive"), _BELTS, ideas=2, hand=6, side=6, pits=3, walls=3, belts=3),
    3: Grade(
        ("flag", "flag", "survive"), _MACHINES, ideas=3, hand=7, side=6,
        pits=3, walls=2, belts=2, gears=3, pushers=3,
    ),
    4: Grade(
        ("wreck", "flag", "wreck", "survive"), _RIVALS, ideas=2, hand=7, side=6,
        pits=3, walls=4, belts=1, gears=1, rivals=1,
    ),
    5: Grade(
        ("flag", "wreck", "flag"), _RIVALS, ideas=3, hand=9, side=7,
        pits=4, walls=4, belts=3, gears=2, pushers=2, lasers=1, rivals=1,
    ),
}  # fmt: skip
