"""Where each of a robot's possible programs would leave it, were it alone on the board, and which is best."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from roborally.bots.goals.goal import Goal
from roborally.bots.move_table import SAMPLE_OF, MoveTable, Pose
from roborally.bots.setups import Play, Setup
from roborally.bots.walking import DAMAGE, walk
from roborally.engine.cards import Card
from roborally.engine.state import FATAL_DAMAGE, Robot

Samples = tuple[Card, ...]


class Ending(NamedTuple):
    """A program, with the position in which it leaves the robot."""

    plays: tuple[Play, ...]  # one for each phase; fewer than five if it ends early
    pose: Pose | None  # None is a robot destroyed
    damage: int
    stops: int  # of its goal, that it has behind it
    gain: int = 0  # by shots and pushes on the way

    @classmethod
    def now(cls, robot: Robot, goal: Goal) -> "Ending":
        return cls((), Pose(robot.square, robot.facing), robot.damage, goal.done)


def endings(
    move_table: MoveTable, goal: Goal, start: Ending, setup: Setup, hand: Sequence[Card] = (), first: int = 0
) -> list[Ending]:
    """From the first register on, each open one takes every play that is left in the hand.

    Of the programs that meet on the way with the same cards left, only the best so far goes on.
    """
    ended: list[Ending] = []
    going = {(start.pose, start.stops, samples_in(hand)): start}
    is_aiming = bool(goal.shots or goal.rams)
    for at in range(first, len(setup.held)):
        before, going = going, {}
        plays_from = cache(partial(plays_in, setup, at))
        touching = [set(stop.touched_from[at]) for stop in goal.stops]
        for (pose, touched, left), so_far in before.items():
            assert pose
            for play, rest in plays_from(left):
                outcome = move_table.after_phase(pose, play.motion, at + 1, setup.steady)
                if not outcome or (damage := so_far.damage + outcome.damage) >= FATAL_DAMAGE:
                    ended.append(Ending((*so_far.plays, play), None, so_far.damage, touched))
                    continue
                count = touched + (touched < goal.most and outcome.pose.square in touching[touched])
                key, gain = (outcome.pose, count, rest), so_far.gain
                if is_aiming:
                    gain += goal.shots.get((at, outcome.pose), 0) + goal.rams.get((at, pose, play.motion), 0)
                if count == len(goal.stops):
                    ended.append(Ending((*so_far.plays, play), outcome.pose, damage, count))
                elif not (met := going.get(key)) or DAMAGE * (damage - met.damage) < gain - met.gain:
                    going[key] = Ending((*so_far.plays, play), outcome.pose, damage, count, gain)
    return [*going.values(), *ended]


def samples_in(hand: Sequence[Card]) -> Samples:
    return tuple(sorted(SAMPLE_OF[card] for card in hand))


def plays_in(setup: Setup, register: int, left: Samples) -> list[tuple[Play, Samples]]:
    """Each play that can go in a register, with what is then left of the hand."""
    if held := setup.held[register]:
        return [(held, left)]
    still_open = setup.held[register + 1 :].count(None)
    return [(play, rest) for play in setup.plays for rest in _without(left, play) if len(rest) >= still_open]


def _without(left: Samples, play: Play) -> Iterator[Samples]:
    if set(play.cards) <= set(left):
        taken = [left.index(card) for card in play.cards]
        yield tuple(card for at, card in enumerate(left) if at not in taken)


def best(move_table: MoveTable, goal: Goal, choices: Sequence[Ending]) -> Ending:
    """Whether a robot can get away from a square takes a search, so it is asked of the best few only."""
    ranked = sorted(choices, key=partial(rank, move_table, goal))
    safe = (each for each in ranked if each.pose and (is_home(goal, each) or move_table.survives(each.pose)))
    return next(safe, ranked[0])


def is_home(goal: Goal, ending: Ending) -> bool:
    return ending.stops == len(goal.stops)


def rank(move_table: MoveTable, goal: Goal, ending: Ending) -> tuple[bool, int, int]:
    """The lowest is the best. Finish as early as can be; fall, if there is no help for it, as late."""
    if not ending.pose:
        return True, -ending.stops, -len(ending.plays)
    if is_home(goal, ending):
        return False, -ending.stops, len(ending.plays)
    gain = ending.gain + goal.bonuses.get(ending.pose.square, 0)
    way = walk(move_table, ending.pose, goal.stops[ending.stops].later)
    return False, -ending.stops, way + DAMAGE * ending.damage - gain
