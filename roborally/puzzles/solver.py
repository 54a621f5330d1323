"""Plays programs through the engine, and shares the work between those that pass through the same state."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache

from roborally.engine.cards import HIDDEN, REGISTERS, Card
from roborally.engine.game import Game
from roborally.engine.race import Moment, run_unasked
from roborally.engine.rounds import phase, phases
from roborally.engine.settings import Settings
from roborally.engine.state import Robot, State
from roborally.puzzles.position import PLAYER, Position
from roborally.puzzles.puzzle import Goal, is_met

Cards = tuple[Card, ...]
Robots = tuple[Robot, ...]

SETTINGS = Settings()
_BLANK = (HIDDEN,) * REGISTERS  # not None, which damage would fill from the deck


def play(position: Position, program: Sequence[Card]) -> list[Moment]:
    """The five phases."""
    game = Game(position.board, SETTINGS, position.programmed(program))
    return list(run_unasked(game, phases(game)))


def openings(position: Position, cards: Cards, repeats: bool = False) -> Iterator[tuple[Cards, Robots]]:
    """Each way to fill the first one to five registers, and the robots after that many phases."""

    @cache
    def after(robots: Robots, number: int, card: Card) -> Robots:
        if any(robot.finished for robot in robots):
            return robots
        state = State(robots, round=1).with_robot(PLAYER, registers=(card,) * REGISTERS)
        game = Game(position.board, SETTINGS, state)
        deque(run_unasked(game, phase(game, number)), maxlen=0)
        return game.state.with_robot(PLAYER, registers=_BLANK).robots

    stack: list[tuple[Cards, Robots]] = [((), position.programmed(_BLANK).robots)]
    while stack:
        played, robots = stack.pop()
        for card in cards:
            if repeats or card not in played:
                yield (opening := ((*played, card), after(robots, len(played) + 1, card)))
                if len(played) + 1 < REGISTERS:
                    stack.append(opening)


def solutions(position: Position, goal: Goal) -> list[Cards]:
    """All the programs from the hand that meet the goal."""
    tried = openings(position, position.hand)
    return [cards for cards, robots in tried if len(cards) == REGISTERS and is_met(goal, robots)]
