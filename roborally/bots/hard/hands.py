"""Bags of cards: what a hand or a program holds, by kind and in no order."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import numpy as np
from numpy.typing import NDArray

from roborally.bots.hard.grid import KIND_NUMBER, KINDS, NO_CARD, Numbers
from roborally.bots.rng import shuffled
from roborally.engine.cards import ALL_CARDS, REGISTERS, Card

SAMPLE_HANDS = 200

# For each size, the number of each bag. A bag is its kinds, sorted.
BAGS = [
    {bag: at for at, bag in enumerate(combinations_with_replacement(range(KINDS), size))}
    for size in range(REGISTERS + 1)
]


@cache
def with_one_more(size: int, kind: int) -> Numbers:
    """The bag that each bag of this size becomes."""
    return np.array([BAGS[size + 1][tuple(sorted((*bag, kind)))] for bag in BAGS[size]])


@cache
def bag_of_each_program(length: int) -> Numbers:
    if not length:
        return np.array([0])
    shorter = bag_of_each_program(length - 1)
    return np.array([with_one_more(length - 1, kind)[shorter] for kind in range(KINDS)]).T.ravel()


def _bags_in(hand: Sequence[Card], size: int) -> NDArray[np.bool_]:
    """Whether the hand holds each bag of this size."""
    held = np.zeros(len(BAGS[size]), bool)
    kinds = sorted(KIND_NUMBER[card] for card in hand)
    held[[BAGS[size][bag] for bag in set(combinations(kinds, size))]] = True
    return held


@cache
def sample_hands(size: int) -> list[tuple[Card, ...]]:
    """Each smaller hand is part of a larger one, so that the sizes compare fairly."""
    rng = Random(0)
    return [tuple(shuffled(ALL_CARDS, rng)[:size]) for _ in range(SAMPLE_HANDS)]


@cache
def bags_in_sample_hands(size: int, registers: int = REGISTERS) -> NDArray[np.bool_]:
    return np.array([_bags_in(hand, registers) for hand in sample_hands(size)])


@cache
def highest_in_sample_hands(size: int) -> Numbers:
    """Each hand's highest card of each kind."""
    highest = ({KIND_NUMBER[card]: card for card in sorted(hand)} for hand in sample_hands(size))
    return np.array([[cards.get(kind, NO_CARD) for kind in range(KINDS)] for cards in highest])
