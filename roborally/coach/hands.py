"""A sample of hands that stands for every deal.

A bag is some cards of which only the kinds count, and not their order.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import KIND_NUMBER, KINDS, Numbers, Rounds
from roborally.bots.hard.hands import sample_hands
from roborally.engine.cards import ALL_CARDS, REGISTERS

HANDS = 200
LOCKED_DEALS = 16
IN_DECK = Counter(KIND_NUMBER[card] for card in ALL_CARDS)


class Deals(NamedTuple):
    """Hands of one size, each with its weight."""

    bags: list[Numbers]  # for each hand, the bags with which it can fill the open registers
    weights: Rounds


@cache
def deals_of(size: int, registers: int = REGISTERS) -> Deals:
    """Some hands, evenly spaced among all that can be dealt, since to try every one takes too long.

    They are weighted, by ridge regression, so that each bag turns up about as often as in real deals.
    """
    hands = _counts(size)
    ways = np.array([[comb(IN_DECK[kind], count) for count in range(size + 1)] for kind in range(KINDS)])
    chances = ways[np.arange(KINDS), hands].prod(axis=1) / comb(len(ALL_CARDS), size)
    spaced = chances.cumsum().searchsorted((np.arange(HANDS) + 0.5) / HANDS)
    picked, times = np.unique(spaced, return_counts=True)
    by_size = [_holds(hands, _counts(cards)) for cards in range(registers + 1)]
    holds = np.hstack(by_size).astype(np.float32)
    sample, weights = holds[picked], times / HANDS
    error = chances.astype(np.float32) @ holds - weights @ sample
    weights += np.linalg.solve(sample @ sample.T + np.eye(len(picked)), sample @ error)
    return Deals(list(map(np.flatnonzero, by_size[-1][picked])), (weights / weights.sum()).astype(np.float32))


@cache
def _counts(size: int) -> NDArray[np.int8]:
    """The cards of each kind in every bag of this size, in the order in which `hard` numbers its bags."""
    bags = np.array(list(combinations_with_replacement(range(KINDS), size)))
    counts: NDArray[np.int8] = (bags[..., np.newaxis] == np.arange(KINDS)).sum(axis=1, dtype=np.int8)
    return counts


def _holds(hands: NDArray[np.int8], bags: NDArray[np.int8]) -> NDArray[np.bool_]:
    holds: NDArray[np.bool_] = np.all(
        [np.greater_equal.outer(*each) for each in zip(hands.T, bags.T, strict=True)], axis=0
    )
    return holds


@cache
def locked_programs(locks: int) -> Numbers:
    """By deal, order and register: the programs of a robot whose last registers are locked at random."""
    deals = ([KIND_NUMBER[card] for card in hand] for hand in sample_hands(REGISTERS)[:LOCKED_DEALS])
    free = REGISTERS - locks
    return np.array([[(*order, *deal[free:]) for order in permutations(deal[:free])] for deal in deals])


def best_in_hands(by_bag: NDArray[np.uint16], deals: Deals) -> NDArray[np.uint16]:
    """Given a score for each bag, the lowest that each hand can reach."""
    return np.array([by_bag[bags].min(axis=0) for bags in deals.bags])
