"""The strength and speed of the bots, on one core. docs/bots.md has the targets.

uv run python tests/benchmarks/bots.py [FOLDER] [--games G]
"""

import argparse
from pathlib import Path
from time import process_time

from roborally import bots
from roborally.bots.arena import bout, decision_ms_p99, mean_rounds, win_rate
from roborally.courses.library import built_in, load
from roborally.engine.settings import Settings

ALONE = Settings(lives=None, flags_per_round="any")
HARD_ALONE_GAMES = 400  # they are quick, and are held to the finest target

COLUMNS = (
    "Course",
    "Hard v 3 normal",
    "Normal v 3 easy",
    "Easy alone",
    "Normal alone",
    "Hard alone",
    "Preparation s",
    "Decision p99 ms",
)


def measure(board, games, first_seed):
    """The seconds of preparation, and the bouts behind each column."""
    began = process_time()
    bots.prepare(board, Settings(), "hard")
    seconds = process_time() - began
    contests = (
        (Settings(), ("hard", "normal", "normal", "normal"), games),
        (Settings(), ("normal", "easy", "easy", "easy"), games),
        (ALONE, ("easy",), games),
        (ALONE, ("normal",), games),
        (ALONE, ("hard",), HARD_ALONE_GAMES),
    )
    return seconds, [
        [bout(board, settings, levels, first_seed + game) for game in range(count)]
        for settings, levels, count in contests
    ]


def cells(name, seconds, contests):
    hard, normal, *alone = contests
    rates = ("{:.0%} ({:.0%}-{:.0%})".format(*win_rate(bouts, 0)) for bouts in (hard, normal))
    means = (f"{each.value:.2f} ± {each.high - each.value:.2f}" for each in map(mean_rounds, alone))
    return name, *rates, *means, f"{seconds:.2f}", f"{decision_ms_p99(hard, 'hard'):.0f}"


def print_row(row):
    print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="of course files (default: the built-in courses)"
    )
    parser.add_argument("--games", type=int, default=100, help="on each course, for each column")
    args = parser.parse_args()
    courses = [load(str(path)) for path in sorted(args.folder.iterdir())] if args.folder else built_in()

    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    results = []
    for number, course in enumerate(courses):
        # Seeds of its own, or every course would see the same hands and the pooled intervals would mislead.
        results.append(measure(course.board, args.games, number * max(args.games, HARD_ALONE_GAMES)))
        print_row(cells(course.name, *results[-1]))
    times, by_course = zip(*results, strict=True)
    pooled = [[each for bouts in column for each in bouts] for column in zip(*by_course, strict=True)]
    print_row(cells("All", max(times), pooled))
