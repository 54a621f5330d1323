"""Tries programs against each rival in turn, who plays well from each of many hands that it might hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import IDLE, KIND_NUMBER, MOTION_NUMBER, NO_CARD, Numbers, Rounds
from roborally.bots.hard.guessing import guesses
from roborally.bots.hard.hands import SAMPLE_HANDS
from roborally.bots.hard.outcomes import Outcomes, Tracker
from roborally.bots.hard.pairs import pairs_of
from roborally.bots.hard.utility import utility
from roborally.bots.hard.value import ValueFunction
from roborally.bots.rng import rng_of, shuffled
from roborally.bots.setups import Play
from roborally.engine.cards import REGISTERS
from roborally.engine.lasers import gun_of
from roborally.engine.state import Registers, Robot
from roborally.engine.view import View

KIND_BY_PRIORITY = np.array([KIND_NUMBER.get(card, IDLE) for card in range(max(KIND_NUMBER) + 1)])

MOST_RIVALS = 4


class ProgramBatch(NamedTuple):
    """Programs as arrays, with a row for each."""

    priorities: Numbers
    motions: Numbers
    steady: NDArray[np.bool_]

    @classmethod
    def of(cls, programs: Sequence[tuple[Registers, Sequence[Play], bool]]) -> "ProgramBatch":
        return cls(
            np.array([[card or NO_CARD for card in registers] for registers, _, _ in programs]),
            np.array([[MOTION_NUMBER[play.motion] for play in plays] for _, plays, _ in programs]),
            np.array([steady for _, _, steady in programs]),
        )

    def take(self, which: Numbers) -> "ProgramBatch":
        return ProgramBatch(self.priorities[which], self.motions[which], self.steady[which])


class Rollouts:
    """Simulated rounds of a bot's programs against guesses at the programs of its nearest rivals."""

    def __init__(self, own: ValueFunction, view: View, count: int) -> None:
        self._own, self._pairs, rng = own, pairs_of(own.grid), rng_of(view)
        self._rivals = [ValueFunction(own.situation, rival) for rival in rivals_of(view)]
        hands = [shuffled(range(SAMPLE_HANDS), rng)[:count] for _ in self._rivals]
        self._guessed = np.stack([guesses(*each) for each in zip(self._rivals, hands, strict=True)], axis=1)
        everyone = [own, *self._rivals]
        self._tracker = Tracker(
            own.grid, own.situation, [each.robot for each in everyone], [each.goal for each in everyone]
        )
        self._ahead, self._behind = np.array([_firepower(each) for each in everyone]).T

    def play(self, batch: ProgramBatch, among: slice = slice(None)) -> tuple[Outcomes, Outcomes]:
        """How the round ends for the bot, and for the rival: by program, guess and rival, in one row."""
        grid, pairs, tracker = self._own.grid, self._pairs, self._tracker
        guessed = self._guessed[among]
        program, guess, rival = np.indices((len(batch.steady), *guessed.shape[:2])).reshape(3, -1)
        my_cards, my_motions, steady = (field.T.take(program, axis=-1) for field in batch)
        its_cards = guessed.reshape(-1, REGISTERS).T.take(guess * len(self._rivals) + rival, axis=1)
        mine, its = tracker.start.take(np.zeros_like(rival)), tracker.start.take(rival + 1)
        for at in range(REGISTERS):
            lead = my_cards[at] > its_cards[at]
            early, late = _swapped_unless(lead, my_motions[at], KIND_BY_PRIORITY[its_cards[at]])
            first, second = pairs.after_card(early, *_swapped_unless(lead, mine.pose, its.pose))
            second, first = pairs.after_card(late, second, first)
            moved, other = _swapped_unless(lead, first, second)
            me, my_hits, it, its_hits = pairs.after_floor(at, moved, other)
            if batch.steady.any():
                me = np.where(steady, grid.facing_as(me, moved), me)
            my_hits += self._hits(its.who, it, me)
            its_hits += self._hits(mine.who, me, it)
            mine, its = tracker.after_phase(mine, at, me, my_hits), tracker.after_phase(its, at, it, its_hits)
        return mine, its

    def scores(self, batch: ProgramBatch, alone: Rounds, among: slice) -> Rounds:
        """Each program's total over the guesses, given the rounds that it would leave a lone robot."""
        count = len(self._rivals)
        shape, (my_outcomes, their_outcomes) = (len(alone), -1, count), self.play(batch, among)
        mine = self._own.rounds_left(my_outcomes).reshape(shape)
        each_rival = (Outcomes(*(field[at::count] for field in their_outcomes)) for at in range(count))
        by_rival = list(map(ValueFunction.rounds_left, self._rivals, each_rival))
        theirs = np.stack(by_rival, axis=1).reshape(shape)
        # The harm that each rival does adds up. Their help does not: a robot is saved from a pit only once.
        alone = alone.reshape(-1, 1)
        together = np.maximum(mine.min(axis=2), alone + (mine - alone[..., np.newaxis]).sum(axis=2))
        scores: Rounds = utility(self._own, together, self._rivals, theirs).sum(axis=1)
        return scores

    def _hits(self, who: Numbers, shooter: Numbers, target: Numbers) -> Numbers:
        hits: Numbers = self._ahead[who] * self._pairs.in_sight(shooter, target)
        if self._behind.any():
            hits += self._behind[who] * self._pairs.in_sight(
                self._own.grid.facing_as(shooter, shooter + 2), target
            )
        return hits


def _firepower(value: ValueFunction) -> tuple[int, int]:
    """The points that its lasers deal ahead, and behind. Any other weapon is taken for a laser."""
    gun = gun_of(value.situation.game, value.robot)
    return (gun.points, gun.rear_gun.points * gun.rear) if value.robot.running else (0, 0)


def rivals_of(view: View) -> list[Robot]:
    """The nearest few, teammates among them."""
    rivals = [robot for robot in view.state.robots if robot.on_board and robot.seat != view.seat]
    return sorted(rivals, key=lambda robot: robot.square.steps_to(view.robot.square))[:MOST_RIVALS]


def _swapped_unless(keep: NDArray[np.bool_], one: Numbers, other: Numbers) -> tuple[Numbers, Numbers]:
    return np.where(keep, one, other), np.where(keep, other, one)
