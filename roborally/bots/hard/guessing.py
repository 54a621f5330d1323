"""What a rival might play. Its hand is unknown, and so is whether it plans or just heads for its goal."""

from functools import lru_cache

import numpy as np

from roborally.bots.goals.goal import Squares
from roborally.bots.hard.forecast import Forecast, from_any_hand
from roborally.bots.hard.grid import KINDS, NO_CARD, Grid, Numbers, Rounds
from roborally.bots.hard.hands import bag_of_each_program, bags_in_sample_hands, highest_in_sample_hands
from roborally.bots.hard.value import ValueFunction
from roborally.bots.move_table import MOTION_OF, SAMPLES
from roborally.bots.setups import POWERED_DOWN, Play, Setup
from roborally.bots.walking import DAMAGE, walk
from roborally.engine.state import FULL_HAND

PLAIN_PLAYS = tuple(Play(MOTION_OF[card], (card,)) for card in SAMPLES)

# In quarters of a step: each outweighs all that comes before it.
STOP = 10**6
LIFE = 10**7
FINISH = 10**8


def guesses(value: ValueFunction, hands: list[int]) -> Numbers:
    """Five cards for each of these sample hands. The two ways of playing take turns, and use no Options."""
    rival = value.robot
    cards = np.tile([card or NO_CARD for card in rival.registers], (len(hands), 1))
    held = tuple(Play(MOTION_OF[card]) if card else None for card in rival.registers)
    setup = Setup(held, PLAIN_PLAYS) if rival.running else POWERED_DOWN
    if unknown := [at for at, play in enumerate(setup.held) if not play]:
        forecast = Forecast(value, setup, from_any_hand(setup))
        size = max(FULL_HAND - rival.damage, len(unknown))
        for turn, costs in enumerate([forecast.rounds_with_gains, _by_distance(value, forecast)]):
            programs = _cheapest(costs, len(unknown), size, hands[turn::2])
            kinds = programs[:, np.newaxis] // KINDS ** np.arange(len(unknown))[::-1] % KINDS
            highest = highest_in_sample_hands(size)[hands[turn::2]]
            cards[turn::2, unknown] = np.take_along_axis(highest, kinds, axis=1)
    return cards


def _cheapest(costs: Rounds, length: int, hand_size: int, hands: list[int]) -> Numbers:
    """The program for each hand. Only the cheapest order of each bag need be looked at."""
    bags, held = bag_of_each_program(length), bags_in_sample_hands(hand_size, length)[hands]
    least = np.full(held.shape[1], costs.max())
    np.minimum.at(least, bags, costs)
    cheapest = np.flatnonzero(costs == least[bags])
    one_a_bag = np.sort(cheapest[np.unique(bags[cheapest], return_index=True)[1]])
    ranked = one_a_bag[costs[one_a_bag].argsort(kind="stable")]
    programs: Numbers = ranked[held[:, bags[ranked]].argmax(axis=1)]
    return programs


def _by_distance(value: ValueFunction, forecast: Forecast) -> Rounds:
    outcomes, walks = (
        forecast.outcomes,
        np.array([_walks(value.grid, stop.later) for stop in value.goal.stops]),
    )
    way = walks[np.minimum(outcomes.stops, len(walks) - 1), outcomes.pose]
    racing = way + DAMAGE * outcomes.damage - forecast.gains - STOP * outcomes.stops
    return np.where(outcomes.finished_in, outcomes.finished_in - FINISH, racing)


@lru_cache(maxsize=64)
def _walks(grid: Grid, goals: Squares) -> Numbers:
    return np.array([*(walk(grid.move_table, pose, goals) for pose in grid.poses), LIFE])
