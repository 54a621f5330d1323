"""Tries programs against each rival in turn, who plays well from each of many hands that it might hold."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import IDLE, KIND_NUMBER, NO_CARD, Numbers, Rounds
from roborally.bots.hard.guessing import guesses
from roborally.bots.hard.hands import SAMPLE_HANDS
from roborally.bots.hard.iteration import LATE_PHASE
from roborally.bots.hard.lots import Lots, after_phase, lots_of
from roborally.bots.hard.outlook import Outlook
from roborally.bots.luck import luck_of, shuffled
from roborally.engine.cards import REGISTERS
from roborally.engine.state import Registers, Robot
from roborally.engine.view import View

KIND_BY_PRIORITY = np.array([KIND_NUMBER.get(card, IDLE) for card in range(max(KIND_NUMBER) + 1)])

MOST_RIVALS = 4

# These two best foretold the winners of 700 races against normal bots.
RIVALS_PACE = 1.2  # the rounds that a rival takes, for each that it needs
LUCK = 0.5  # rounds by which a race with one round to go may swing

HASTE = 0.02  # the chance of a win that a round saved is worth, even in a race as good as decided


class Rehearsal:
    def __init__(self, outlook: Outlook, view: View, count: int) -> None:
        self._outlook, self._view, luck = outlook, view, luck_of(view)
        self.rivals = rivals_of(view)
        hands = [shuffled(range(SAMPLE_HANDS), luck)[:count] for _ in self.rivals]
        guessed = [guesses(outlook, view.settings, *each) for each in zip(self.rivals, hands, strict=True)]
        self._guessed = np.stack(guessed, axis=1)

    def play(self, programs: Sequence[Registers], among: slice = slice(None)) -> tuple[Lots, Lots]:
        """How the round ends for the bot, and for the rival: by program, guess and rival, in one row."""
        grid, pairs = self._outlook.grid, self._outlook.pairs
        guessed = self._guessed[among]
        program, guess, rival = np.indices((len(programs), *guessed.shape[:2])).reshape(3, -1)
        my_cards, its_cards = _priorities(programs)[program].T, guessed[guess, rival].T
        starts = lots_of(grid, self._view.settings, [self._view.robot, *self.rivals])
        mine, its = starts.take(np.zeros_like(rival)), starts.take(rival + 1)
        for register in range(REGISTERS):
            my_card, its_card = my_cards[register], its_cards[register]
            lead = my_card > its_card
            first, second = _swapped_unless(lead, mine.pose, its.pose)
            first, second = pairs.after_card(KIND_BY_PRIORITY[np.maximum(my_card, its_card)], first, second)
            second, first = pairs.after_card(KIND_BY_PRIORITY[np.minimum(my_card, its_card)], second, first)
            me, my_hits, it, its_hits = pairs.after_floor(register, *_swapped_unless(lead, first, second))
            my_hits += pairs.in_sight(it, me) & (its_card != NO_CARD)
            its_hits += pairs.in_sight(me, it) & (my_card != NO_CARD)
            mine = after_phase(grid, mine, register, me, my_hits)
            its = after_phase(grid, its, register, it, its_hits)
        return mine, its

    def scores(self, programs: Sequence[Registers], alone: Rounds, among: slice) -> Rounds:
        """Each program's total over the guesses, given the rounds that it would leave a lone robot."""
        shape = (len(programs), -1, len(self.rivals))
        mine, theirs = (self._outlook.rounds_left(lots).reshape(shape) for lots in self.play(programs, among))
        # The harm that each rival does adds up. Their help does not: a robot is saved from a pit only once.
        alone = alone.reshape(-1, 1, 1)
        together = np.maximum(
            mine.min(axis=2, keepdims=True), alone + (mine - alone).sum(axis=2, keepdims=True)
        )
        scores: Rounds = (_chance_of_winning(together, theirs) - HASTE * together[..., 0]).sum(axis=1)
        return scores


def _chance_of_winning(mine: Rounds, theirs: Rounds) -> Rounds:
    """By this measure, to hold up the leader is worth about as much as to get ahead."""
    rounds = np.dstack([mine, np.where(theirs < 1, theirs, RIVALS_PACE * theirs)])
    least = rounds.min(axis=2, keepdims=True)
    # Less than a round left is a finish, which leaves nothing to luck.
    swing = np.where(least < 1, LATE_PHASE / REGISTERS, LUCK * np.sqrt(least))
    odds = np.exp((least - rounds) / swing)
    chance: Rounds = odds[..., 0] / odds.sum(axis=2)
    return chance


def rivals_of(view: View) -> list[Robot]:
    """The nearest few."""
    x, y = view.robot.square
    rivals = [robot for robot in view.state.robots if robot.on_board and robot.seat != view.seat]
    return sorted(rivals, key=lambda robot: abs(robot.square.x - x) + abs(robot.square.y - y))[:MOST_RIVALS]


def _priorities(programs: Sequence[Registers]) -> Numbers:
    return np.array([[card or NO_CARD for card in registers] for registers in programs])


def _swapped_unless(keep: NDArray[np.bool_], one: Numbers, other: Numbers) -> tuple[Numbers, Numbers]:
    return np.where(keep, one, other), np.where(keep, other, one)
