"""Measures the cups' pars: `python -m tests.courses.pars [--races N] [COURSE ...]`.

`hard` takes the player's seat, against the cup's bots and with its settings. The par is the number of
rounds within which its share of wins comes nearest to one in four.
"""

import argparse
from collections.abc import Sequence

from msgspec.structs import replace

from roborally.bots.arena import bout
from roborally.courses.cups import CupRace, cup_races

SHARE = 1 / 4
RACES = 61


def rounds_to_win(race: CupRace, seed: int) -> int | None:
    """None if `hard` loses. What follows the first win cannot change that, so it is not played."""
    settings = replace(race.settings, finish="first")
    played = bout(race.course.board, settings, ("hard", *race.cup.bots), seed)
    return played.rounds if played.finished and 0 in played.winners else None


def share_within(results: Sequence[int | None], par: int) -> float:
    return sum(rounds <= par for rounds in results if rounds) / len(results)


def par_of(results: Sequence[int | None]) -> int:
    """Of two that are as near, the kinder."""
    wins = sorted({rounds for rounds in results if rounds}, reverse=True)
    return min(wins, key=lambda par: abs(share_within(results, par) - SHARE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=RACES)
    parser.add_argument("courses", nargs="*", metavar="COURSE")
    arguments = parser.parse_args()
    for name in arguments.courses or cup_races():
        race = cup_races()[name]
        results = [rounds_to_win(race, seed) for seed in range(arguments.races)]
        par, share = par_of(results), share_within(results, race.par)
        print(
            f"{name}: par {par}, reached in {share_within(results, par):.0%} of {len(results)} races"
            f" (listed: {race.par}, {share:.0%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
