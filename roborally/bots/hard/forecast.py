"""Every program that a robot might play, and what each would be worth were it alone on the board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roborally.bots.handling import Handling, Play
from roborally.bots.hard.grid import MOTION_NUMBER, Numbers, Rounds
from roborally.bots.hard.lots import Tally
from roborally.bots.hard.prospect import ROUND, Prospect
from roborally.bots.search import Samples, plays_in, samples_in
from roborally.engine.cards import Card


class Branches(NamedTuple):
    """One register of a tree of programs."""

    plays: Sequence[Play]
    stem: Numbers  # for each branch, the one in the register before that it grows from
    play: Numbers


@lru_cache(maxsize=8)
def from_any_hand(handling: Handling) -> list[Branches]:
    """A program's number then has a digit for each open register: the play in it."""
    tree, count = [], 1
    for held in handling.held:
        plays = [held] if held else handling.plays
        tree.append(Branches(plays, *np.indices((count, len(plays))).reshape(2, -1)))
        count *= len(plays)
    return tree


def from_hand(handling: Handling, hand: Sequence[Card]) -> list[Branches]:
    tree, hands, hand_of = [], {samples_in(hand): 0}, np.array([0])
    for register, held in enumerate(handling.held):
        plays, rests = [held] if held else handling.plays, dict[Samples, int]()
        leaves = np.full((len(hands), len(plays)), -1)  # the hand that each play leaves, if it can be made
        for left, number in hands.items():
            for play, rest in plays_in(handling, register, left):
                leaves[number, plays.index(play)] = rests.setdefault(rest, len(rests))
        stem, made = np.nonzero(leaves[hand_of] >= 0)
        tree.append(Branches(plays, stem, made))
        hands, hand_of = rests, leaves[hand_of[stem], made]
    return tree


class Forecast:
    def __init__(self, prospect: Prospect, handling: Handling, tree: Sequence[Branches]) -> None:
        self.handling, self._tree, grid = handling, tree, prospect.grid
        tally = Tally(grid, prospect.survey, [prospect.robot], [prospect.goal])
        lots, self.gains = tally.start, np.zeros(1, np.float32)
        for register, (plays, stem, play) in enumerate(tree):
            lots, motion = lots.take(stem), np.array([MOTION_NUMBER[each.motion] for each in plays])[play]
            step = motion * (grid.wreck + 1) + lots.pose
            pose = grid.leads_to[register].take(step)
            if handling.steady:
                pose = grid.facing_as(pose, grid.after_card.take(step))
            if prospect.goal.shots or prospect.goal.rams:
                self.gains = self.gains[stem] + _gains(prospect, register, step, pose)
            lots = tally.after_phase(lots, register, pose, grid.damage[register].take(step))
        self.lots = lots
        self.rounds_left = prospect.rounds_left(lots)
        self.hopes: Rounds = self.rounds_left - self.gains / np.float32(
            ROUND
        )  # if its shots and pushes come off

    def plays(self, program: int) -> list[Play]:
        backward = []
        for plays, stem, play in reversed(self._tree):
            backward.append(plays[play.item(program)])
            program = stem.item(program)
        return backward[::-1]


def _gains(prospect: Prospect, register: int, step: Numbers, pose: Numbers) -> Numbers:
    grid, goal = prospect.grid, prospect.goal
    shots, rams = np.zeros(grid.wreck + 1, np.intp), np.zeros_like(grid.after_card)
    for (at, shooter), gain in goal.shots.items():
        if at == register and shooter in grid.number:
            shots[grid.number[shooter]] = gain
    for (at, pusher, motion), gain in goal.rams.items():
        if at == register:
            rams[MOTION_NUMBER[motion], grid.number[pusher]] = gain
    gains: Numbers = shots[pose] + rams.take(step)
    return gains
