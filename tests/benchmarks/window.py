"""Measures the window: launch to menu, the work of a frame and of the preview, and memory; the load
of the factory while it idles and while it is still; and the length of a round.

    uv run python tests/benchmarks/window.py [play | idle | rounds]

It draws with SDL's dummy driver unless SDL_VIDEODRIVER names another. Memory is read from /proc, on Linux.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from multiprocessing import active_children
from pathlib import Path

LAUNCHES = 7
ROUNDS = 3
IDLE_SECONDS = 6
BUSIEST_FLOORS = ("Stamping Mill", "Plughole", "Night Shift")  # the usual one, and two that are full of belts

# The real command, stopped as its first frame is shown.
LAUNCH = """
import os, sys
from roborally.cli import main
from roborally.ui.app import App
frame = App.frame
App.frame = lambda *arguments: frame(*arguments) and os._exit(0)
sys.argv = ["roborally", "--interface", "127.0.0.1"]
main()
"""


def launch_seconds():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", LAUNCH], check=True)
    return time.perf_counter() - began


def eight_robots(name="Stamping Mill"):
    """Each starts with an Option."""
    from msgspec.structs import replace

    from roborally.courses.library import load
    from roborally.engine.settings import Settings
    from roborally.table.table import Plan, Preferences, Table

    course = load(name)
    course = replace(course, board=replace(course.board, rules=("starting_option",)))
    plan = Plan(course, Settings(options=True), bots=("normal",) * 7, start_at=1, seed=1)
    return partial(Table.local, plan, Preferences(("Ada",)))


def play():
    """Plays a few rounds at 60 frames a second, with the bots thinking in their process.

    Each frame gives its work (this thread's CPU time), its wall time, and whether it placed a card.
    """
    import pygame

    from roborally.table.table import Preferences
    from roborally.ui.app import App

    app, clock, frames = App(Preferences(interface="127.0.0.1")), pygame.Clock(), []
    app.window.size = (1920, 1080)
    app.open(eight_robots())
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))
    while not ((race := app.screen and app.screen.presenter.race) and race.context.state.round > ROUNDS):
        events, key = pygame.event.get(), pygame.K_RETURN
        if race and race.prompts.current and app.ui.now % 320 == 0:
            if "confirm" not in app.ui.controls and hasattr(race.prompts.current, "cards"):
                key = pygame.K_1 + len(race.prompts.current.cards.placed)
            events.append(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        work, wall = time.thread_time(), time.perf_counter()
        if app.frame(events, 16):
            work, wall = time.thread_time() - work, time.perf_counter() - wall
            frames.append((1000 * work, 1000 * wall, key != pygame.K_RETURN))
        clock.tick(60)
    megabytes = [peak_megabytes(pid) for pid in (os.getpid(), *(each.pid for each in active_children()))]
    app.close()
    return frames, megabytes


def spread(times):
    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    return f"median {percentiles[49]:.1f} ms, 99% within {percentiles[98]:.1f} ms, worst {max(times):.0f} ms"


def round_seconds():
    """How long each round takes to show at 1×, with eight bots on each built-in course."""
    from roborally.bots import choose
    from roborally.courses.library import built_in
    from roborally.engine.race import Race, play_out
    from roborally.engine.settings import Settings
    from roborally.presenter.playback.durations import duration

    seconds, settings = Counter(), Settings(lives=None, max_rounds=6, options=True)
    for course in built_in():
        for checkpoint in play_out(Race(course.board, settings, 8), choose, seed=1):
            for event, state in checkpoint.moments:
                seconds[course.name, state.round] += duration(event) / 1000
    return [each for (_course, number), each in seconds.items() if number and each]


def peak_megabytes(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) // 1024


def idle(course):
    """The share of one core at 1920×1080, in the real loop, while the window waits for a program.

    It is measured in front, from the end of the tour, and then behind. The frames are those in front.
    """
    import threading

    import pygame

    from roborally.table.table import Preferences
    from roborally.ui.app import run_on

    shares, frames = [], []

    def watch(app):
        while not ((race := app.screen and app.screen.presenter.race) and race.prompts.current):
            time.sleep(0.1)
        while race.context.tour.flags:
            time.sleep(0.1)
        frames.clear()
        for focus in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            pygame.event.post(pygame.Event(focus))
            began = time.process_time()
            time.sleep(IDLE_SECONDS)
            shares.append(((time.process_time() - began) / IDLE_SECONDS, [*frames]))
        app.app_state.quit()

    def begin(app):
        def timed_frame(*arguments, frame=app.frame):
            began = time.thread_time()
            if drawn := frame(*arguments):
                frames.append(1000 * (time.thread_time() - began))
            return drawn

        app.frame, app.window.size = timed_frame, (1920, 1080)
        app.app_state.remember(speed=4.0)  # of the opening
        app.open(eight_robots(course))
        threading.Thread(target=watch, args=[app], daemon=True).start()

    run_on(Preferences(interface="127.0.0.1"), begin)
    (living, work), (still, _all_work) = shares
    return living, still, work


def report_play():
    print(f"first launch, compiling every module: {launch_seconds():.2f} s")
    launches = [launch_seconds() for _ in range(LAUNCHES)]
    print(f"launch to menu: median {statistics.median(launches):.2f} s, worst {max(launches):.2f} s")
    frames, megabytes = play()
    work, wall, _placing = zip(*frames, strict=True)
    print(f"{len(frames)} frames at 1920×1080 with eight robots")
    print(f"  work: {spread(work)}\n  wall: {spread(wall)}")
    print(f"work from a card's key to its path on screen: {spread([each[0] for each in frames if each[2]])}")
    print(f"peak memory: {sum(megabytes)} MB (window and bots' process: {megabytes})")


def report_idle():
    all_work = []
    for course in BUSIEST_FLOORS:
        living, still, work = idle(course)
        all_work += work
        print(f"{course}: living {living:.1%} of a core, still {still:.1%}")
    print(f"{len(all_work)} frames of the living factory: {spread(all_work)}")


def report_rounds():
    rounds = round_seconds()
    mean, median = statistics.mean(rounds), statistics.median(rounds)
    print(f"{len(rounds)} rounds at 1×: mean {mean:.1f} s, median {median:.1f} s, worst {max(rounds):.0f} s")


def main():
    reports = {"play": report_play, "idle": report_idle, "rounds": report_rounds}
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder, PYGAME_HIDE_SUPPORT_PROMPT="1")
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        from roborally.ui.state import preferences

        preferences.save(preferences.StoredPreferences(firewall_explained=True))
        # As for a player, Python may keep its compiled files after the first launch.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        for name in sys.argv[1:] or reports:
            reports[name]()


if __name__ == "__main__":
    main()
