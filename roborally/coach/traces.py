"""What befell one robot in a round, or what would have if it had had the board to itself."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine import events
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import serve
from roborally.engine.events import Cause, Fate
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.race import Moment, run_unasked
from roborally.engine.reasons import ByOption
from roborally.engine.rounds import phase
from roborally.engine.settings import Settings
from roborally.engine.state import Registers, Robot, Seat, State
from roborally.engine.variants.rotating_boards import board_at


class Step(NamedTuple):
    """A move of one square, or a turn."""

    phase: int
    square: Square
    facing: Direction
    cause: Cause
    by: Seat | None = None  # the rival who pushed
    weapon: str | None = None  # with which they did


class Wreck(NamedTuple):
    phase: int
    fate: Fate


class Trace(NamedTuple):
    """One robot's round, from its first phase to its repairs."""

    start: Robot
    end: Robot
    cards: Registers  # as they were played
    phases: int  # a win cuts a round short
    steps: tuple[Step, ...]
    touches: tuple[tuple[int, int], ...]  # each a phase and a flag
    wreck: Wreck | None
    damage: int  # taken on the way
    shooters: tuple[Seat, ...]  # the rivals who hit it
    repairs: int


def alone(board: Board, settings: Settings, state: State, seat: Seat, until: int = REGISTERS) -> list[Moment]:
    """The rest of a round's phases up to that one, and its repairs, with no other robot on the board.

    Standing orders are followed, a prompt gets its default, and nothing that hangs on a coin happens.
    """
    robots = (
        each if each.seat == seat else replace(each, on_board=False, finished=False) for each in state.robots
    )
    game = Game.foreseen(board_at(board, state), settings, replace(state, robots=tuple(robots), result=None))
    return list(run_unasked(game, _rest_of_round(game, seat, until)))


def _rest_of_round(game: Game, seat: Seat, until: int) -> Rule:
    for number in range(game.state.phase + 1, until + 1):
        yield from phase(game, number)
        if game.robot(seat).finished:
            return
    yield from serve(game)


def trace_of(start: State, moments: Sequence[Moment], seat: Seat) -> Trace:
    """`start` is the state before these moments, which go no further than the round's repairs."""
    cards, steps, touches = list(start.robots[seat].registers), list[Step](), list[tuple[int, int]]()
    wreck, damage, repairs, shots = None, 0, 0, list[events.Shot]()
    before = start
    for moment in moments:
        event, state = moment
        match event:
            case events.CardPlayed() if event.seat == seat:
                cards[state.phase - 1] = event.card
            case events.Moved():
                steps += (
                    _step(before, moment, event, each, shots) for each in event.moves if each.seat == seat
                )
            case events.Fired():
                shots += event.shots
            case events.FlagTouched() if event.seat == seat:
                touches.append((state.phase, event.flag))
            case events.Destroyed() if event.seat == seat:
                wreck = Wreck(state.phase, event.fate)
            case events.Damaged() if event.seat == seat:
                damage += event.points
            case events.Repaired() if event.seat == seat:
                repairs += event.points
        before = state
    shooters = dict.fromkeys(
        each.shooter for each in shots if each.target == seat and each.shooter is not None
    )
    return Trace(
        start.robots[seat],
        before.robots[seat],
        tuple(cards),
        before.phase,
        tuple(steps),
        tuple(touches),
        wreck,
        damage,
        tuple(shooters),
        repairs,
    )


def _step(
    before: State, moment: Moment, moved: events.Moved, move: events.Move, shots: Sequence[events.Shot]
) -> Step:
    step, first = Step(before.phase, move.square, move.facing, moved.cause), moved.moves[0].seat
    if moved.cause is Cause.CARD and first != move.seat:
        return step._replace(by=first)
    if moved.cause is Cause.SHOVE and isinstance(moment.reason, ByOption):
        weapon = moment.reason.option
        shot = next(each for each in reversed(shots) if (each.weapon, each.target) == (weapon, first))
        return step._replace(by=shot.shooter, weapon=weapon)
    if moved.cause is Cause.PUSHER:
        behind = (each.seat for each in moved.moves if each.square == before.robots[move.seat].square)
        return step._replace(by=next(behind, None))
    return step
