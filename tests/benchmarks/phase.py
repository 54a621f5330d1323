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
from roborally.engine.orders import orders_for_people
from roborally.engine.questions import AskOption
from roborally.engine.race import Race, play_out, run
from roborally.engine.rounds import phase
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.table.race.game_adapter import encode_checkpoint

RACES = 2
PASSES = 60


def with_initial_orders(view, question):
    """Those of a person who changes none."""
    return replace(bots.choose(view, question), orders=orders_for_people(view.robot, OPTIONS))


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


def gather(board, settings):
    """The start of each full phase, and for each race the rounds played and the prompts of each seat."""
    starts, prompts = [], []
    for checkpoints in races(board, settings):
        moments = (moment for each in checkpoints for moment in each.moments)
        starts += [
            state for event, state in moments if isinstance(event, PhaseBegan) and is_full(state, settings)
        ]
        asked = (
            each.seat for point in checkpoints for each in point.questions if isinstance(each, AskOption)
        )
        prompts.append((checkpoints[-1].state.round, Counter(asked)))
    return [(Game(board, settings, state), state) for state in starts], prompts


def report(settings):
    boards = [each.board for each in built_in() if not each.board.rules and each.board.seats == MAX_ROBOTS]
    starts, prompts = zip(*(gather(board, settings) for board in boards), strict=True)
    # Passes are spread over time, since a shared machine can run at half speed for seconds on end.
    passes = [[[milliseconds(*each) for each in course] for course in starts] for _ in range(PASSES)]
    print(f"Options {'on' if settings.options else 'off'}, {len(boards)} courses")
    for name, pick in ("best", min), ("median", median):
        courses = [median(map(pick, zip(*course, strict=True))) for course in zip(*passes, strict=True)]
        print(f"  {name} pass: {median(courses):.2f} ms, from {min(courses):.2f} to {max(courses):.2f}")
    played = [race for course in prompts for race in course]
    each = [asked.total() / rounds / MAX_ROBOTS for rounds, asked in played]
    most = median(max(asked.values(), default=0) / rounds for rounds, asked in played)
    print(f"  prompts a round: {median(each):.2f}, at most {max(each):.2f}; the most asked robot: {most:.2f}")


if __name__ == "__main__":
    for options in False, True:
        report(Settings(lives=None, max_rounds=20, options=options))
