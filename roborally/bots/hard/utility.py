"""How good the end of a round is for a bot, given the rounds that it and each robot near it have left."""

from collections.abc import Sequence

import numpy as np

from roborally.bots.hard.grid import Rounds
from roborally.bots.hard.iteration import LATE_PHASE
from roborally.bots.hard.value import ValueFunction
from roborally.engine.cards import REGISTERS

# These two best foretold the winners of 700 races against normal bots.
RIVALS_PACE = 1.2  # the rounds that a rival takes, for each that it needs
SWING = 0.5  # rounds by which a race with one round to go may swing

HASTE = 0.02  # the chance of a win that a round saved is worth, even in a race as good as decided
BYSTANDER = 0.25  # what harm to a robot counts for, if it is not the one that could win


def utility(own: ValueFunction, mine: Rounds, others: Sequence[ValueFunction], theirs: Rounds) -> Rounds:
    """The higher the better. The last axis of `theirs` has the others."""
    friends = np.array([each.robot.sides_with(own.robot) for each in others])
    racers = np.array([each.goal.is_race for each in others])
    if own.goal.is_race:
        chances = _chances_of_winning(mine, theirs[..., racers])
        ours: Rounds = chances[..., [True, *friends[racers]]].sum(axis=2)
        return ours - HASTE * mine
    weights = np.where(friends, -1, 1) * np.where(racers | ~racers.any(), 1, BYSTANDER)
    lead: Rounds = (theirs * weights).sum(axis=2) - mine
    return lead


def _chances_of_winning(mine: Rounds, theirs: Rounds) -> Rounds:
    """Its own first. By this measure, to hold up the leader is worth about as much as to get ahead."""
    rounds = np.dstack([mine, np.where(theirs < 1, theirs, RIVALS_PACE * theirs)])
    least = rounds.min(axis=2, keepdims=True)
    # Less than a round left is a finish, which leaves nothing to chance.
    swing = np.where(least < 1, LATE_PHASE / REGISTERS, SWING * np.sqrt(least))
    odds = np.exp((least - rounds) / swing)
    chances: Rounds = odds / odds.sum(axis=2, keepdims=True)
    return chances
