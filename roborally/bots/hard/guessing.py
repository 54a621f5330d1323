"""What a rival might play. Its hand is unknown, and so is whether it plans or just heads for its flag."""

from functools import lru_cache

import numpy as np

from roborally.bots import normal
from roborally.bots.hard.forecast import Forecast
from roborally.bots.hard.grid import NO_CARD, Grid, Numbers, Rounds
from roborally.bots.hard.hands import bag_of_each_program, bags_in_sample_hands, highest_in_sample_hands
from roborally.bots.hard.lots import Lots
from roborally.bots.hard.outlook import Outlook
from roborally.engine.settings import Settings
from roborally.engine.state import FULL_HAND, Robot

# In the normal bot's quarters of a step: each outweighs all that comes before it.
FLAG = 10**6
LIFE = 10**7
FINISH = 10**8


def guesses(outlook: Outlook, settings: Settings, rival: Robot, hands: list[int]) -> Numbers:
    """Five cards for each of these sample hands. The two ways of playing take turns."""
    forecast = Forecast(outlook, settings, rival)
    cards = np.tile([card or NO_CARD for card in rival.registers], (len(hands), 1))
    if forecast.open:
        size = FULL_HAND - rival.damage
        ways: list[Rounds | Numbers] = [forecast.rounds_left, _by_eye(outlook.grid, forecast.lots)]
        for turn, costs in enumerate(ways):
            kinds = forecast.kinds(_cheapest(costs, forecast.open, size, hands[turn::2]))
            highest = highest_in_sample_hands(size)[hands[turn::2]]
            cards[turn::2, : forecast.open] = np.take_along_axis(highest, kinds, axis=1)
    return cards


def _cheapest(costs: Rounds | Numbers, length: int, hand_size: int, hands: list[int]) -> Numbers:
    """The program for each hand. Only the cheapest order of each bag need be looked at."""
    bags, held = bag_of_each_program(length), bags_in_sample_hands(hand_size)[hands]
    least = np.full(held.shape[1], costs.max())
    np.minimum.at(least, bags, costs)
    cheapest = np.flatnonzero(costs == least[bags])
    one_a_bag = np.sort(cheapest[np.unique(bags[cheapest], return_index=True)[1]])
    ranked = one_a_bag[costs[one_a_bag].argsort(kind="stable")]
    programs: Numbers = ranked[held[:, bags[ranked]].argmax(axis=1)]
    return programs


def _by_eye(grid: Grid, lots: Lots) -> Numbers:
    walk = _walks(grid)[np.minimum(lots.flags, len(grid.flags) - 1), lots.pose]
    racing = walk + normal.DAMAGE * lots.damage - FLAG * lots.flags
    return np.where(lots.finished_in, lots.finished_in - FINISH, racing)


@lru_cache(maxsize=4)
def _walks(grid: Grid) -> Numbers:
    legs = range(len(grid.flags))
    return np.array([[*(normal.walk(grid.atlas, pose, leg) for pose in grid.poses), LIFE] for leg in legs])
