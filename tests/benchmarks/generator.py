"""The figures in docs/developers/figures.md: python -m tests.benchmarks.generator [SEEDS]"""

import sys
from collections import Counter
from random import Random
from statistics import fmean, median
from time import process_time

from msgspec.structs import replace

from roborally import bots
from roborally.courses.checks import problems
from roborally.courses.drawing import read
from roborally.courses.generator import generate
from roborally.courses.length import trial
from roborally.courses.library import load
from roborally.engine.race import Race, play_out
from roborally.engine.settings import Settings

FRESH_GAMES = range(100, 106)  # not the games by which a course was chosen


def timed(work, *arguments):
    began = process_time()
    return work(*arguments), process_time() - began


def huge(symbols, corridor=False):
    """64×64, with a flag that is walled in. A corridor winds through every square."""
    rng = Random(0)
    rows = [[rng.choice(symbols) for _ in range(64)] for _ in range(64)]
    rows[0][0], rows[-1][-1] = "D1>", "| F1"
    lines = []
    for y, row in enumerate(rows):
        walls = ["-" if corridor else " "] * 64
        walls[1 if y % 2 else -2] = " "
        walls[-1] = "-" if corridor or y == 62 else " "
        lines += [" ".join(row), f"+{'+'.join(walls)}+"]
    return read("\n".join(lines))


def checking():
    boards = {
        "Ring Road": load("Ring Road").board,
        "64×64, bare": huge(["."]),
        "64×64, crowded": huge([*"......<>^v", "<<", ">>", "^^", "vv", "GR", "GL", "##"]),
        "64×64, one corridor": huge(["."], corridor=True).walled(),
    }
    for name, board in boards.items():
        seconds = median(timed(list, problems(replace(board)))[1] for _ in range(5))
        print(f"| {name} | {seconds * 1000:.0f} ms |")


def generating(seeds):
    print("| Size | Difficulty | Rounds | Deaths | Finished | Median time | Longest time |")
    for size in ("small", "medium", "large"):
        for difficulty in ("easy", "medium", "hard"):
            made = [timed(generate, seed, size, difficulty) for seed in range(seeds)]
            courses, seconds = zip(*made, strict=True)
            games = [trial(each.board, Settings(), 4, game) for each in courses for game in FRESH_GAMES]
            rounds = fmean(each.rounds for each in games if each.finished)
            deaths = fmean(each.deaths for each in games) / 4
            finished = fmean(each.finished for each in games)
            races = f"{rounds:.1f} | {deaths:.2f} | {finished:.0%}"
            times = f"{median(seconds):.1f} s | {max(seconds):.1f} s"
            print(f"| {size} | {difficulty} | {races} | {times} |", flush=True)


def fairness():
    wins = Counter()
    for seed in range(20):
        board = generate(seed).board
        for game in range(100, 112):
            *_, last = play_out(Race(board, Settings(max_rounds=100), 8), bots.choose, game)
            wins.update(last.state.robots[seat].dock for seat in last.state.result.winners)
    print(f"Wins of {wins.total()} by dock:", *(wins[dock] for dock in range(1, 9)))


if __name__ == "__main__":
    checking()
    generating(int(sys.argv[1]) if sys.argv[1:] else 10)
    fairness()
