"""A bot's random numbers. They are seeded from its view, so the same view always gets the same choice."""

from collections.abc import Iterable
from random import Random

from roborally.engine.view import View


def rng_of(view: View) -> Random:
    return Random(repr((view.seat, view.state)))


def shuffled(items: Iterable[int], rng: Random) -> list[int]:
    """Of a generator's methods, only `random` is promised to stay the same between Python versions."""
    return sorted(items, key=lambda _: rng.random())
