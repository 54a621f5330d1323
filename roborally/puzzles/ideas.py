"""The ideas in a solution: what a player has to think of to find it."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from roborally.engine.cards import HIDDEN, KIND_OF, REGISTERS, Kind
from roborally.engine.events import Blocked, CardPlayed, Cause, Destroyed, Fate, Moved, Revealed
from roborally.engine.game import Game
from roborally.engine.movement import play_in_turn
from roborally.engine.race import Moment, run_unasked
from roborally.engine.reasons import MovedBy
from roborally.engine.rounds import phase
from roborally.engine.state import State
from roborally.puzzles.position import PLAYER
from roborally.puzzles.puzzle import Puzzle, is_met
from roborally.puzzles.solver import SETTINGS, play


class Idea(Enum):
    """Something that a solution uses. The more striking come first."""

    MISLED = auto()  # the rival is wrecked by its own card
    MOVE_FIRST = auto()
    MOVE_LAST = auto()
    PUSHED = auto()  # by a rival
    SHOT_DOWN = auto()
    FED_TO_THE_FACTORY = auto()  # a belt or a pusher wrecks the rival
    PUSHED_OVER = auto()  # the player's card pushes the rival into a pit or over the edge
    PUSHER = auto()
    GEAR = auto()
    BELT_BACKWARD = auto()
    BEND = auto()
    DELIVERED = auto()  # to the flag, by a belt or a pusher
    WAIT = auto()  # a move card is spent against a wall
    WALL = auto()  # cuts a move short
    BACK_IN = auto()  # to the flag
    WRONG_WAY = auto()  # the first step leads away from the flag


def ideas_in(puzzle: Puzzle) -> list[Idea]:
    """The most striking first."""
    moments = play(puzzle.position, puzzle.solution)
    found = {*_in_driving(puzzle, moments), *_in_priority(puzzle, moments)}
    if puzzle.goal == "flag":
        found.update(_in_reaching_the_flag(puzzle, moments))
    if puzzle.goal == "wreck":
        found.update(_in_wrecking(moments))
    return [idea for idea in Idea if idea in found]


def _in_driving(puzzle: Puzzle, moments: list[Moment]) -> Iterator[Idea]:
    for (previous, before), (event, after) in pairwise(moments):
        was, now = before.robots[PLAYER], after.robots[PLAYER]
        # A turn after the last move card changes nothing.
        steers = any(KIND_OF[card].squares for card in puzzle.solution[after.phase :])
        match event:
            case Blocked(seat) if seat == PLAYER:
                yield Idea.WAIT if isinstance(previous, CardPlayed) else Idea.WALL
            case Moved(Cause.CARD, (pusher, *_)) if pusher.seat != PLAYER and now.square != was.square:
                yield Idea.PUSHED
            case Moved(Cause.PUSHER) if now.square != was.square:
                yield Idea.PUSHER
            case Moved(Cause.GEAR) if now.facing != was.facing and steers:
                yield Idea.GEAR
            case Moved(Cause.BELT | Cause.EXPRESS):
                if now.square == was.square.step(was.facing.opposite):
                    yield Idea.BELT_BACKWARD
                if now.facing != was.facing and steers:
                    yield Idea.BEND


def _in_reaching_the_flag(puzzle: Puzzle, moments: list[Moment]) -> Iterator[Idea]:
    flag, start = puzzle.position.board.flags[0], puzzle.position.board.docks[PLAYER].square
    steps = [
        (event, after.robots[PLAYER].square)
        for (_, before), (event, after) in pairwise(moments)
        if isinstance(event, Moved) and after.robots[PLAYER].square != before.robots[PLAYER].square
    ]
    (_, first), (last, _) = steps[0], steps[-1]
    if first.steps_to(flag) > start.steps_to(flag):
        yield Idea.WRONG_WAY
    if last.cause is not Cause.CARD:
        yield Idea.DELIVERED
    elif last.moves[0].seat == PLAYER and KIND_OF[puzzle.solution[-1]] is Kind.BACK_UP:
        yield Idea.BACK_IN


def _in_wrecking(moments: list[Moment]) -> Iterator[Idea]:
    for moment in moments:
        match moment.event, moment.reason:
            case Destroyed(fate=Fate.DAMAGE), _:
                yield Idea.SHOT_DOWN
            case Destroyed(seat), MovedBy(Cause.CARD, by) if by in (seat, PLAYER):
                yield Idea.MISLED if by == seat else Idea.PUSHED_OVER
            case Destroyed(), MovedBy(Cause.BELT | Cause.EXPRESS | Cause.PUSHER):
                yield Idea.FED_TO_THE_FACTORY


def _in_priority(puzzle: Puzzle, moments: list[Moment]) -> Iterator[Idea]:
    """The solution would fail if, in some phase, the cards were played in the opposite order."""
    for event, state in moments:
        if isinstance(event, Revealed) and len(event.cards) > 1:
            reverse = Revealed(event.cards[::-1])
            if not is_met(puzzle.goal, _played_in_order(puzzle, state, reverse).robots):
                yield Idea.MOVE_FIRST if event.cards[0][0] == PLAYER else Idea.MOVE_LAST


def _played_in_order(puzzle: Puzzle, state: State, order: Revealed) -> State:
    """The end of the round, if this phase's cards are played in that order."""
    game, at = Game(puzzle.position.board, SETTINGS, state), state.phase - 1
    deque(run_unasked(game, play_in_turn(game, order.cards)), maxlen=0)
    for robot in game.on_board():  # so that the phase goes on without playing them again
        spent = (*robot.registers[:at], HIDDEN, *robot.registers[at + 1 :])
        game.state = game.state.with_robot(robot.seat, registers=spent)
    for number in range(state.phase, REGISTERS + 1):
        if not game.state.result:
            deque(run_unasked(game, phase(game, number)), maxlen=0)
    return game.state
