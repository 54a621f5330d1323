"""Value iteration in plain rounds: damage is part of the position, and nothing has a price of its own.

As in `hard`, a round is searched backward by the bag of cards left to play, so that all hands share the work.
It assumes that a robot wrecks itself only if every program does, and then goes back to its last flag.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import FACINGS, IDLE, KINDS, Numbers, Rounds
from roborally.bots.hard.hands import BAGS, with_one_more
from roborally.bots.hard.iteration import HAND_SIZES, first_guess
from roborally.coach.hands import best_in_hands, deals_of, locked_programs
from roborally.coach.round_model import Positions, RoundModel
from roborally.engine.cards import REGISTERS
from roborally.engine.cleanup import REENTRY_DAMAGE
from roborally.engine.state import FATAL_DAMAGE

MAX_SWEEPS = 40
SETTLED = 0.02  # rounds, on average

# A score is a value in 16 bits, which are quick to compare. Its top bit puts a wreck behind all else.
Scores = NDArray[np.uint16]
UNITS = 256  # to a round
WRECKED = 1 << 15

# For each number of cards left to play, the best score of each bag from each damage and pose.
Endgames = Sequence[Scores]


class Table(NamedTuple):
    """The rounds to go before the deal."""

    running: Rounds  # by flags, damage and pose
    powered_down: Rounds  # by flags and pose

    @classmethod
    def empty(cls, model: RoundModel) -> "Table":
        legs, poses = len(model.board.flags) + 1, model.grid.wreck + 1
        return cls(np.zeros((legs, FATAL_DAMAGE, poses), np.float32), np.zeros((legs, poses), np.float32))


def settle(model: RoundModel, table: Table) -> Iterator[None]:
    """Fills a table for a course on which every round is like this one, and yields after each leg."""
    for leg in _legs(model, table):
        table.running[leg.flags] = table.powered_down[leg.flags] = guess = _first_guess(
            model, table, leg.flags
        )
        usual = np.s_[leg.flags, : len(HAND_SIZES), guess < guess.max()]  # leaves out squares with no way on
        for _ in range(MAX_SWEEPS):
            before = table.running[usual]
            leg.sweep(table, table)
            if np.abs(table.running[usual] - before).mean() < SETTLED:
                break
        yield


def one_round_earlier(model: RoundModel, later: Table) -> Table:
    table = Table.empty(model)
    for leg in _legs(model, later):
        leg.sweep(table, later)
    return table


def end_scores(model: RoundModel, later: Table) -> Scores:
    """By flags, damage and pose as the last phase ends, given the table for the next round."""
    grid, board = model.grid, model.board
    down = np.where(model.may_power_down[:, np.newaxis], later.powered_down[:, np.newaxis], np.inf)
    best = np.minimum(later.running, down)
    repaired = np.maximum(0, np.arange(FATAL_DAMAGE)[:, np.newaxis] - model.repairs)
    rounds = best[:, repaired, np.arange(grid.wreck + 1)]
    for flags, archive in enumerate((board.docks[0].square, *board.flags[:-1])):
        rounds[flags, :, grid.wreck] = (
            best[flags, REENTRY_DAMAGE, grid.poses_on(archive)].min() + model.rounds_out
        )
    scores: Scores = np.minimum(np.rint(rounds * UNITS), WRECKED - 1).astype(np.uint16)
    scores[:-1, :, grid.wreck] += WRECKED
    return scores


def rounds_of(scores: Scores) -> Rounds:
    """End scores as rounds to go, counting the round that leads there."""
    return (1 + (scores & (WRECKED - 1)) / UNITS).astype(np.float32)


def before_deal(model: RoundModel, bests: Scores, odds: Rounds, damage: int, powered_down: Rounds) -> Rounds:
    """From each deal's best score, and its chance. Under one setting a robot may power down once dealt to."""
    scores = bests & (WRECKED - 1)
    if model.settings.power_down == "immediate" and model.may_power_down[damage]:
        scores = np.minimum(scores, (powered_down - 1) * UNITS)
    rounds: Rounds = 1 + np.einsum("d,d...->...", odds, scores) / UNITS
    return rounds


class _Leg:
    """The part of the race from one flag to the next. `flags` is how many the robot has taken."""

    def __init__(self, model: RoundModel, flags: int, steps: Numbers, beyond: Endgames) -> None:
        self.flags, self._model, self._steps, self._beyond = flags, model, steps, beyond
        self._idle = self._ends(np.full((1, 1, REGISTERS), IDLE), damage=0)
        self._locked = [
            self._ends(locked_programs(locks), len(HAND_SIZES) - 1 + locks)
            for locks in range(1, REGISTERS + 1)
        ]

    def sweep(self, table: Table, later: Table) -> None:
        scores = end_scores(self._model, later)
        endgames = self.endgames(scores[self.flags], touches=True)
        by_bag = _one_card_earlier(
            endgames[-1], self._steps[0, :, : len(HAND_SIZES)].reshape(KINDS, -1), REGISTERS - 1
        )
        by_damage = by_bag.reshape(len(by_bag), len(HAND_SIZES), -1)
        deals = [
            *(
                (best_in_hands(by_damage[:, at], each), each.weights)
                for at, each in enumerate(map(deals_of, HAND_SIZES))
            ),
            *((scores.take(ends).min(axis=1), np.full(len(ends), 1 / len(ends))) for ends in self._locked),
        ]
        table.powered_down[self.flags] = down = rounds_of(scores.take(self._idle[0, 0]))
        for damage, (bests, odds) in enumerate(deals):
            table.running[self.flags, damage] = before_deal(self._model, bests, odds, damage, down)

    def endgames(self, scores: Scores, touches: bool) -> Endgames:
        """From the end of each phase, the last first. One that ends on the flag goes on beyond it."""
        squares = np.tile(np.arange(self._model.grid.wreck + 1) // FACINGS, FATAL_DAMAGE)
        endgames: list[Scores] = []
        for left, register in enumerate(reversed(range(REGISTERS))):
            if left:
                after = _one_card_earlier(
                    endgames[-1], self._steps[register + 1].reshape(KINDS, -1), left - 1
                )
            else:
                after = scores.reshape(1, -1).copy()
            if touches:
                on_flag = np.flatnonzero(squares == self._model.next_flag[register, self.flags])
                after[:, on_flag] = self._beyond[left][:, on_flag]
            endgames.append(after)
        return endgames

    def _ends(self, programs: Numbers, damage: int) -> Numbers:
        """Where each program leads from each pose, as an index into the end scores."""
        poses = self._model.grid.wreck + 1
        at = Positions(np.array(self.flags), np.array(damage), np.arange(poses))
        for register in range(REGISTERS):
            at = self._model.after_phase(at, register, programs[..., register, np.newaxis], self.flags)
        return (at.flags * FATAL_DAMAGE + at.damage) * poses + at.pose


def _legs(model: RoundModel, later: Table) -> Iterator[_Leg]:
    """The last leg first. Each builds on the leg yielded before it, which must be in the table by then."""
    steps = _steps(model)
    beyond: Endgames = [np.zeros((len(BAGS[left]), steps[0, 0].size), np.uint16) for left in range(REGISTERS)]
    for flags in reversed(range(len(model.board.flags))):
        yield (leg := _Leg(model, flags, steps, beyond))
        if flags:
            beyond = leg.endgames(end_scores(model, later)[flags], model.settings.flags_per_round == "any")


def _steps(model: RoundModel) -> Numbers:
    """By register, kind of card, damage and pose: the damage and pose after that phase, as one number."""
    poses, kinds = model.grid.wreck + 1, np.arange(KINDS).reshape(-1, 1, 1)
    start = Positions(np.array(0), np.arange(FATAL_DAMAGE)[:, np.newaxis], np.arange(poses))
    ends = (model.after_phase(start, register, kinds, 0) for register in range(REGISTERS))
    return np.array([each.damage * poses + each.pose for each in ends])


def _one_card_earlier(after: Scores, steps: Numbers, left: int) -> Scores:
    best = np.full((len(BAGS[left + 1]), steps.shape[1]), np.iinfo(np.uint16).max, np.uint16)
    for kind in range(KINDS):
        played, bags = after.take(steps[kind], axis=1, mode="wrap"), with_one_more(left, kind)
        best[bags] = np.minimum(best[bags], played, out=played)
    return best


def _first_guess(model: RoundModel, table: Table, flags: int) -> Rounds:
    flag = model.board.flags[flags]
    guess: Rounds = (
        first_guess(model.grid, (flag,)) + table.running[flags + 1, 0, model.grid.poses_on(flag)].min()
    )
    return guess
