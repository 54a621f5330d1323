"""What a rival might play. Its hand is unknown, and so is whether it plans or just heads for its goal."""

from functools import lru_cache

import numpy as np

from roborally.bots.atlas import MOTION_OF, SAMPLES
from roborally.bots.goals.goal import Squares
from roborally.bots.handling import RESTING, Handling, Play
from roborally.bots.hard.forecast import Forecast, from_any_hand
from roborally.bots.hard.grid import KINDS, NO_CARD, Grid, Numbers, Rounds
from roborally.bots.hard.hands import bag_of_each_program, bags_in_sample_hands, highest_in_sample_hands
from roborally.bots.hard.prospect import Prospect
from roborally.bots.walking import DAMAGE, walk
from roborally.engine.state import FULL_HAND

PLAIN_PLAYS = tuple(Play(MOTION_OF[card], (card,)) for card in SAMPLES)

# In quarters of a step: each outweighs all that comes before it.
STOP = 10**6
LIFE = 10**7
FINISH = 10**8


def guesses(prospect: Prospect, hands: list[int]) -> Numbers:
    """Five cards for each of these sample hands. The two ways of playing take turns, and use no Options."""
    rival = prospect.robot
    cards = np.tile([card or NO_CARD for card in rival.registers], (len(hands), 1))
    held = tuple(Play(MOTION_OF[card]) if card else None for card in rival.registers)
    handling = Handling(held, PLAIN_PLAYS) if rival.running else RESTING
    if unknown := [at for at, play in enumerate(handling.held) if not play]:
        forecast = Forecast(prospect, handling, from_any_hand(handling))
        size = max(FULL_HAND - rival.damage, len(unknown))
        for turn, costs in enumerate([forecast.hopes, _by_eye(prospect, forecast)]):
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


def _by_eye(prospect: Prospect, forecast: Forecast) -> Rounds:
    lots, walks = forecast.lots, np.array([_walks(prospect.grid, stop.later) for stop in prospect.goal.stops])
    way = walks[np.minimum(lots.stops, len(walks) - 1), lots.pose]
    racing = way + DAMAGE * lots.damage - forecast.gains - STOP * lots.stops
    return np.where(lots.finished_in, lots.finished_in - FINISH, racing)


@lru_cache(maxsize=64)
def _walks(grid: Grid, goals: Squares) -> Numbers:
    return np.array([*(walk(grid.atlas, pose, goals) for pose in grid.poses), LIFE])
