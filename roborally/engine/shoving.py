"""The shoves of one laser stage, which all happen together."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from roborally.engine.events import Blocked, Move, Moved
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction
from roborally.engine.movement import push, shove
from roborally.engine.option_events import ShoveCancelled
from roborally.engine.reasons import ByOption
from roborally.engine.state import Seat


class Shove(NamedTuple):
    target: Seat
    toward: Direction
    by: Seat
    weapon: str


Lines = Mapping[Shove, Sequence[Move]]  # the target's move, and then those of the robots that it pushes


def shove_together(game: Game, shoves: Sequence[Shove]) -> Rule:
    """What comes of them is settled first. They are then shown one by one, each once its way is free."""
    waiting = [each for each in shoves if game.robot(each.target).on_board]
    going, walled = _settle(game, waiting)
    while waiting:
        ready = (each for each in waiting if each not in going or _has_free_way(game, each, going))
        waiting.remove(now := next(ready, waiting[0]))
        if now in going:
            # A robot goes one square at most, so this is also the end of any other shove on its line.
            line = {each.seat for each in push(game, game.robot(now.target), now.toward)}
            shoving = shove(game, now.target, now.toward, now.by)
            yield from game.explaining(shoving, Moved, ByOption(now.weapon))
            waiting = [each for each in waiting if each.target not in line]
        else:
            yield Blocked(now.target, now.toward) if now in walled else ShoveCancelled(now.target, now.weapon)
        waiting = [each for each in waiting if game.robot(each.target).on_board]
        going = [each for each in going if each in waiting]


def _has_free_way(game: Game, one: Shove, going: Sequence[Shove]) -> bool:
    """Whether no robot in its line has yet to be shoved aside."""
    aside = {each.target for each in going if each.toward != one.toward}
    robot = game.robot(one.target)
    return push(game, robot, one.toward) == push(game, robot, one.toward, aside)


def _settle(game: Game, shoves: Sequence[Shove]) -> tuple[list[Shove], list[Shove]]:
    """Those that happen, and those that a wall stops. Each that fails leaves a robot in the others' way."""
    walled: list[Shove] = []
    while True:
        leaving = {each.target for each in shoves}
        lines = {each: push(game, game.robot(each.target), each.toward, leaving) for each in shoves}
        stopped = [each for each in shoves if not lines[each]]
        walled += stopped
        if not (failed := stopped or [each for each in shoves if _clashes(game, each, lines)]):
            return list(shoves), walled
        shoves = [each for each in shoves if each not in failed]


def _clashes(game: Game, one: Shove, lines: Lines) -> bool:
    """With another shove: two robots would meet or change places, or one would go two ways.

    Shoves that send one robot the same way have the same line, and count as one.
    """
    others = [move for moves in lines.values() if moves != lines[one] for move in moves]
    return any(
        own.seat == other.seat
        or own.square == other.square
        or (own.square, other.square) == (game.robot(other.seat).square, game.robot(own.seat).square)
        for own, other in product(lines[one], others)
    )
