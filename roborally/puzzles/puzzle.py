"""A puzzle, and what counts as solving it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from roborally.engine.cards import KIND_OF, Card, Kind
from roborally.engine.state import Robot
from roborally.puzzles.position import Position

Goal = Literal["flag", "wreck", "survive"]


class Puzzle(NamedTuple):
    """A position and a goal. Every program that meets it has the solution's kinds of card, in that order."""

    grade: int  # from 1
    goal: Goal
    position: Position  # its board has one flag if that is the goal, and otherwise none
    solution: tuple[Card, ...]


def is_met(goal: Goal, robots: Sequence[Robot]) -> bool:
    """`robots` are as they stand after the last phase."""
    player, *rivals = robots
    match goal:
        case "flag":
            return player.flags > 0
        case "wreck":
            return not all(rival.on_board for rival in rivals)
        case "survive":
            return player.on_board


def kinds_of(cards: Sequence[Card]) -> tuple[Kind, ...]:
    return tuple(KIND_OF[card] for card in cards)
