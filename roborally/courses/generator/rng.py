"""The generator's random numbers."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Rng:
    """A seeded source of random choices, which are the same in every version of Python.

    It is built on `Random.random` alone, the one method that is promised to stay the same.
    """

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._random() * (high - low + 1))

    def one_in(self, count: int) -> bool:
        return self.between(1, count) == 1

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())
