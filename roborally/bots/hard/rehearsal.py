"""Tries programs against each rival in turn, who plays well from each of many hands that it might hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roborally.bots.handling import Play
from roborally.bots.hard.grid import IDLE, KIND_NUMBER, MOTION_NUMBER, NO_CARD, Numbers, Rounds
from roborally.bots.hard.guessing import guesses
from roborally.bots.hard.hands import SAMPLE_HANDS
from roborally.bots.hard.lots import Lots, Tally
from roborally.bots.hard.pairs import pairs_of
from roborally.bots.hard.prospect import Prospect
from roborally.bots.hard.stakes import score
from roborally.bots.luck import luck_of, shuffled
from roborally.engine.cards import REGISTERS
from roborally.engine.lasers import gun_of
from roborally.engine.state import Registers, Robot
from roborally.engine.view import View

KIND_BY_PRIORITY = np.array([KIND_NUMBER.get(card, IDLE) for card in range(max(KIND_NUMBER) + 1)])

MOST_RIVALS = 4


class Scripts(NamedTuple):
    """A row for each program."""

    priorities: Numbers
    motions: Numbers
    steady: NDArray[np.bool_]

    @classmethod
    def of(cls, programs: Sequence[tuple[Registers, Sequence[Play], bool]]) -> "Scripts":
        return cls(
            np.array([[card or NO_CARD for card in registers] for registers, _, _ in programs]),
            np.array([[MOTION_NUMBER[play.motion] for play in plays] for _, plays, _ in programs]),
            np.array([steady for _, _, steady in programs]),
        )

    def take(self, which: Numbers) -> "Scripts":
        return Scripts(self.priorities[which], self.motions[which], self.steady[which])


class Rehearsal:
    def __init__(self, own: Prospect, view: View, count: int) -> None:
        self._own, self._pairs, luck = own, pairs_of(own.grid), luck_of(view)
        self._rivals = [Prospect(own.survey, rival) for rival in rivals_of(view)]
        hands = [shuffled(range(SAMPLE_HANDS), luck)[:count] for _ in self._rivals]
        self._guessed = np.stack([guesses(*each) for each in zip(self._rivals, hands, strict=True)], axis=1)
        cast = [own, *self._rivals]
        self._tally = Tally(own.grid, own.survey, [each.robot for each in cast], [each.goal for each in cast])
        self._ahead, self._behind = np.array([_firepower(each) for each in cast]).T

    def play(self, scripts: Scripts, among: slice = slice(None)) -> tuple[Lots, Lots]:
        """How the round ends for the bot, and for the rival: by program, guess and rival, in one row."""
        grid, pairs, tally = self._own.grid, self._pairs, self._tally
        guessed = self._guessed[among]
        program, guess, rival = np.indices((len(scripts.steady), *guessed.shape[:2])).reshape(3, -1)
        my_cards, my_motions, steady = (field.T.take(program, axis=-1) for field in scripts)
        its_cards = guessed.reshape(-1, REGISTERS).T.take(guess * len(self._rivals) + rival, axis=1)
        mine, its = tally.start.take(np.zeros_like(rival)), tally.start.take(rival + 1)
        for at in range(REGISTERS):
            lead = my_cards[at] > its_cards[at]
            early, late = _swapped_unless(lead, my_motions[at], KIND_BY_PRIORITY[its_cards[at]])
            first, second = pairs.after_card(early, *_swapped_unless(lead, mine.pose, its.pose))
            second, first = pairs.after_card(late, second, first)
            moved, other = _swapped_unless(lead, first, second)
            me, my_hits, it, its_hits = pairs.after_floor(at, moved, other)
            if scripts.steady.any():
                me = np.where(steady, grid.facing_as(me, moved), me)
            my_hits += self._hits(its.who, it, me)
            its_hits += self._hits(mine.who, me, it)
            mine, its = tally.after_phase(mine, at, me, my_hits), tally.after_phase(its, at, it, its_hits)
        return mine, its

    def scores(self, scripts: Scripts, alone: Rounds, among: slice) -> Rounds:
        """Each program's total over the guesses, given the rounds that it would leave a lone robot."""
        count = len(self._rivals)
        shape, (my_lots, their_lots) = (len(alone), -1, count), self.play(scripts, among)
        mine = self._own.rounds_left(my_lots).reshape(shape)
        each_rival = (Lots(*(field[at::count] for field in their_lots)) for at in range(count))
        theirs = np.stack(list(map(Prospect.rounds_left, self._rivals, each_rival)), axis=1).reshape(shape)
        # The harm that each rival does adds up. Their help does not: a robot is saved from a pit only once.
        alone = alone.reshape(-1, 1)
        together = np.maximum(mine.min(axis=2), alone + (mine - alone[..., np.newaxis]).sum(axis=2))
        scores: Rounds = score(self._own, together, self._rivals, theirs).sum(axis=1)
        return scores

    def _hits(self, who: Numbers, shooter: Numbers, target: Numbers) -> Numbers:
        hits: Numbers = self._ahead[who] * self._pairs.in_sight(shooter, target)
        if self._behind.any():
            hits += self._behind[who] * self._pairs.in_sight(
                self._own.grid.facing_as(shooter, shooter + 2), target
            )
        return hits


def _firepower(prospect: Prospect) -> tuple[int, int]:
    """The points that its lasers deal ahead, and behind. Any other weapon is taken for a laser."""
    gun = gun_of(prospect.survey.game, prospect.robot)
    points = gun.points * prospect.robot.running
    return points, points * gun.rear


def rivals_of(view: View) -> list[Robot]:
    """The nearest few, teammates among them."""
    rivals = [robot for robot in view.state.robots if robot.on_board and robot.seat != view.seat]
    return sorted(rivals, key=lambda robot: robot.square.steps_to(view.robot.square))[:MOST_RIVALS]


def _swapped_unless(keep: NDArray[np.bool_], one: Numbers, other: Numbers) -> tuple[Numbers, Numbers]:
    return np.where(keep, one, other), np.where(keep, other, one)
