"""Every program that a robot might play, and what each would be worth were it alone on the board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roborally.bots.hard.grid import MOTION_NUMBER, Numbers, Rounds
from roborally.bots.hard.outcomes import Tracker
from roborally.bots.hard.value import ROUND, ValueFunction
from roborally.bots.search import Samples, plays_in, samples_in
from roborally.bots.setups import Play, Setup
from roborally.engine.cards import Card


class Branches(NamedTuple):
    """One register of a tree of programs."""

    plays: Sequence[Play]
    parent: Numbers  # for each branch, the one in the register before that it grows from
    play: Numbers


@lru_cache(maxsize=8)
def from_any_hand(setup: Setup) -> list[Branches]:
    """A program's number then has a digit for each open register: the play in it."""
    tree, count = [], 1
    for held in setup.held:
        plays = [held] if held else setup.plays
        tree.append(Branches(plays, *np.indices((count, len(plays))).reshape(2, -1)))
        count *= len(plays)
    return tree


def from_hand(setup: Setup, hand: Sequence[Card]) -> list[Branches]:
    tree, hands, hand_of = [], {samples_in(hand): 0}, np.array([0])
    for register, held in enumerate(setup.held):
        plays, rests = [held] if held else setup.plays, dict[Samples, int]()
        leaves = np.full((len(hands), len(plays)), -1)  # the hand that each play leaves, if it can be made
        for left, number in hands.items():
            for play, rest in plays_in(setup, register, left):
                leaves[number, plays.index(play)] = rests.setdefault(rest, len(rests))
        parent, made = np.nonzero(leaves[hand_of] >= 0)
        tree.append(Branches(plays, parent, made))
        hands, hand_of = rests, leaves[hand_of[parent], made]
    return tree


class Forecast:
    """The outcome and the value of every program in a tree, for a robot alone on the board."""

    def __init__(self, value: ValueFunction, setup: Setup, tree: Sequence[Branches]) -> None:
        self.setup, self._tree, grid = setup, tree, value.grid
        tracker = Tracker(grid, value.situation, [value.robot], [value.goal])
        outcomes, self.gains = tracker.start, np.zeros(1, np.float32)
        for register, (plays, parent, play) in enumerate(tree):
            outcomes = outcomes.take(parent)
            motion = np.array([MOTION_NUMBER[each.motion] for each in plays])[play]
            step = motion * (grid.wreck + 1) + outcomes.pose
            pose = grid.leads_to[register].take(step)
            if setup.steady:
                pose = grid.facing_as(pose, grid.after_card.take(step))
            if value.goal.shots or value.goal.rams:
                self.gains = self.gains[parent] + _gains(value, register, step, pose)
            outcomes = tracker.after_phase(outcomes, register, pose, grid.damage[register].take(step))
        self.outcomes = outcomes
        self.rounds_left = value.rounds_left(outcomes)
        # If all its shots and pushes succeed.
        self.rounds_with_gains: Rounds = self.rounds_left - self.gains / np.float32(ROUND)

    def plays(self, program: int) -> list[Play]:
        backward = []
        for plays, parent, play in reversed(self._tree):
            backward.append(plays[play.item(program)])
            program = parent.item(program)
        return backward[::-1]


def _gains(value: ValueFunction, register: int, step: Numbers, pose: Numbers) -> Numbers:
    grid, goal = value.grid, value.goal
    shots, rams = np.zeros(grid.wreck + 1, np.intp), np.zeros_like(grid.after_card)
    for (at, shooter), gain in goal.shots.items():
        if at == register and shooter in grid.number:
            shots[grid.number[shooter]] = gain
    for (at, pusher, motion), gain in goal.rams.items():
        if at == register:
            rams[MOTION_NUMBER[motion], grid.number[pusher]] = gain
    gains: Numbers = shots[pose] + rams.take(step)
    return gains
