"""Eight robots on each plain course: the time of a phase, hash included, and how often a person is asked.

With Options off a phase should take under 0.3 ms. With all 26 dealt among the robots it should take under
0.5 ms, and with the initial standing orders a robot should get under one prompt a round.

uv run python tests/benchmarks/phase.py
"""

from collections import Counter
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from net.hashing import digest
from roborally import bots
from roborally.courses.library import built_in
from roborally.engine.events import PhaseBegan
from roborally.engine.game import Game
from roborally.engine.option_events import OptionDrawn
from roborally.engine.options import OPTIONS
from roborally.engine.questions import AskOption
from roborally.engine.race import Race, play_out, run
from roborally.engine.rounds import phase
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.table.lockstep_game import encode_checkpoint

RACES = 2
REPEATS = 5


def with_initial_orders(view, question):
    return replace(bots.choose(view, question), orders=())


def races(board, settings):
    for seed in range(RACES):
        race = Race(board, settings, MAX_ROBOTS)
        race.advance({}, b"%d" % seed)
        state = race.state
        for option, seat in zip(state.option_deck, cycle(Random(seed).sample(range(MAX_ROBOTS), MAX_ROBOTS))):
            state = OptionDrawn(seat, option).apply(state)
        yield list(play_out(Race(board, settings, MAX_ROBOTS, state), with_initial_orders, seed))


def is_full(state, settings):
    held = sum(len(robot.options) for robot in state.robots)
    return all(robot.running for robot in state.robots) and held == settings.options * len(OPTIONS)


def milliseconds(game, state):
    game.state = state
    rule, began = phase(game, state.phase), perf_counter()
    while True:
        digest(encode_checkpoint(checkpoint := next(run(game, rule))))
        if checkpoint.phase:
            return (perf_counter() - began) * 1000


def measure(board, settings):
    """The median time of a full phase, and a robot's prompts a round: on average, and at most."""
    times, prompts, rounds, most = [], 0, 0, 0.0
    for checkpoints in races(board, settings):
        starts = (
            state for each in checkpoints for event, state in each.moments if isinstance(event, PhaseBegan)
        )
        for state in starts:
            if is_full(state, settings):
                game = Game(board, settings, state)
                times.append(median(milliseconds(game, state) for _ in range(REPEATS)))
        asked = Counter(
            each.seat for point in checkpoints for each in point.questions if isinstance(each, AskOption)
        )
        played = checkpoints[-1].state.round
        prompts, rounds = prompts + asked.total(), rounds + played
        most = max(most, max(asked.values(), default=0) / played)
    return median(times), prompts / rounds / MAX_ROBOTS, most


if __name__ == "__main__":
    print(f"{'course':<16}  off ms  all 26 ms  prompts a round  most asked")
    for course in built_in():
        if not course.board.rules and course.board.seats == MAX_ROBOTS:
            off, *_ = measure(course.board, Settings(lives=None, max_rounds=20))
            on, prompts, most = measure(course.board, Settings(lives=None, max_rounds=20, options=True))
            print(f"{course.name:<16}{off:>8.3f}{on:>11.3f}{prompts:>17.2f}{most:>12.2f}", flush=True)
