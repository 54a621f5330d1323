"""Races between bots, and what they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean, stdev
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from roborally import bots
from roborally.engine.board import Board
from roborally.engine.cards import REGISTERS
from roborally.engine.questions import Choice, Question
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings
from roborally.engine.state import Seat
from roborally.engine.view import View

ROUND_LIMIT = 200  # where the table sets none, or a course that cannot be finished would never end
Z_95 = NormalDist().inv_cdf(0.975)


class Bout(NamedTuple):
    """The result of one race between bots."""

    winners: tuple[Seat, ...]
    rounds: int
    finished: bool  # whether anyone won before the round limit
    decision_ms: dict[str, list[float]]  # processor time, by level


class Estimate(NamedTuple):
    """A measured value with its 95% confidence interval."""

    value: float
    low: float
    high: float


def bout(board: Board, settings: Settings, levels: Sequence[str], seed: int) -> Bout:
    race = Race(board, replace(settings, max_rounds=settings.max_rounds or ROUND_LIMIT), len(levels))
    for level in levels:
        bots.prepare(race.board, race.settings, level)
    decision_ms = defaultdict(list)

    def timed(view: View, question: Question) -> Choice:
        began = process_time()
        choice = bots.choose(view, question, levels[view.seat])
        decision_ms[levels[view.seat]].append((process_time() - began) * 1000)
        return choice

    *_, last = play_out(race, timed, seed)
    state = last.state
    assert state.result
    is_cut_short = (state.round, state.phase) == (race.settings.max_rounds, REGISTERS)
    finished = any(each.finished for each in state.robots) or bool(state.result.winners and not is_cut_short)
    return Bout(state.result.winners, state.round, finished, decision_ms)


def wins(bouts: Sequence[Bout], seat: Seat) -> int:
    return sum(seat in each.winners for each in bouts)


def win_rate(bouts: Sequence[Bout], seat: Seat) -> Estimate:
    """Wilson's interval, which stays sound with few games, or with none won."""
    won, games = wins(bouts, seat), len(bouts)
    middle = (won + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * sqrt(won * (games - won) / games + Z_95**2 / 4) / (games + Z_95**2)
    return Estimate(won / games, max(0, middle - margin), min(1, middle + margin))


def mean_rounds(bouts: Sequence[Bout]) -> Estimate:
    rounds = [each.rounds for each in bouts]
    mean = fmean(rounds)
    margin = Z_95 * stdev(rounds) / sqrt(len(rounds)) if len(rounds) > 1 else float("inf")
    return Estimate(mean, max(1, mean - margin), mean + margin)


def decision_ms_p99(bouts: Sequence[Bout], level: str) -> float:
    times = sorted(ms for each in bouts for ms in each.decision_ms[level])
    return times[ceil(0.99 * len(times)) - 1]
