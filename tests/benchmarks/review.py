"""Measures the coach: the wait for the review of a ten-round race of eight, with the window's frames
meanwhile and while the review is browsed; and what the three costs come to for bots that race alone.

    uv run python tests/benchmarks/review.py [wait | alone] [--games G]

The wait runs from the press of the button to the review's first frame, so it includes starting the process.
Its courses are the first three built-in ones of 12×16 squares without course rules that `normal` takes seven
rounds or more to finish. Eight `normal` bots race on each with Options, for all places, until round ten ends.
"""

import argparse
import contextlib
import io
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 10
OPENINGS = 3
LONE_COURSES = ("First Shift", "Clockwork")


def ten_round_records(folder):
    from roborally.cli import main
    from roborally.courses.library import built_in

    usual = (each for each in built_in() if (each.board.width, each.board.height) == (12, 16))
    for course in [each for each in usual if not each.board.rules and each.rounds >= 7][:3]:
        record = Path(folder, f"{course.name}.jsonl")
        flags = (
            f"--headless --players 0 --bots 8 --finish all --lives unlimited --seed 1 --max-rounds {ROUNDS}"
        )
        with contextlib.redirect_stdout(io.StringIO()):
            main(["play", *flags.split(), "--course", course.name, "--record", str(record)])
        yield record


def wait(folder):
    import pygame

    from roborally.table.table import Preferences
    from roborally.ui.app import App
    from roborally.ui.review.screen import ReviewScreen

    def frame(times, *keys):
        began, events = time.thread_time(), [pygame.Event(pygame.KEYDOWN, key=key, mod=0) for key in keys]
        if app.frame(events, 16):
            times.append(1000 * (time.thread_time() - began))
        clock.tick(60)

    records = list(ten_round_records(folder))
    app, clock, waiting, browsing = App(Preferences(interface="127.0.0.1")), pygame.Clock(), [], []
    app.window.size = (1920, 1080)
    frame([])
    for record in records:
        seconds = []
        for _opening in range(OPENINGS):
            began = time.perf_counter()
            app.app_state.show(screen := ReviewScreen(app.app_state, record, [0]))
            while not screen.presenter.browser:
                frame(waiting)
            seconds.append(time.perf_counter() - began)
            for key in [pygame.K_RIGHT] * ROUNDS + [pygame.K_DOWN] + [pygame.K_LEFT] * ROUNDS:
                frame(browsing, key)
            frame([], pygame.K_ESCAPE)
        rounds = screen.presenter.browser.review.end.round
        median = statistics.median(seconds)
        print(f"{record.stem}, {rounds} rounds: median {median:.2f} s, worst {max(seconds):.2f} s")
    app.close()
    for name, times in (("Frames while waiting", waiting), ("Frames that turn to another round", browsing)):
        percentiles = statistics.quantiles(times, n=100, method="inclusive")
        print(f"{name}: median {percentiles[49]:.1f} ms, 99% within {percentiles[98]:.1f} ms")


def alone(games):
    from roborally.courses.library import load
    from roborally.engine.settings import Settings
    from tests.coach.races import findings

    def mean(values):
        return f"{statistics.fmean(values):+.3f} ±{1.96 * statistics.stdev(values) / len(values) ** 0.5:.3f}"

    print("Rounds lost in a round, with 95% intervals")
    for number, name in enumerate(LONE_COURSES):
        for at, level in enumerate(("easy", "normal", "hard")):
            first = (3 * number + at) * games  # no two rows share their deals
            races = (
                findings(load(name).board, Settings(max_rounds=40), [level], first + each)
                for each in range(games)
            )
            luck, choice, rivals = zip(*(each.costs for (robot,) in races for each in robot), strict=True)
            most = max(map(abs, rivals))
            print(f"{name}, {level}: luck {mean(luck)}, choice {mean(choice)}, rivals at most {most:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("what", nargs="?", choices=("wait", "alone"), default="wait")
    parser.add_argument("--games", type=int, default=40)
    args = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).parents[2]))
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        wait(home) if args.what == "wait" else alone(args.games)
