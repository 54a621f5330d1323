"""The time of a phase with eight robots, hash included. The target is 0.3 ms.

uv run python tests/benchmarks/phase.py
"""

from statistics import median
from time import perf_counter

from net.hashing import digest
from roborally import bots
from roborally.courses.library import built_in
from roborally.engine.events import PhaseBegan
from roborally.engine.game import Game
from roborally.engine.race import Race, play_out, run
from roborally.engine.rounds import phase
from roborally.engine.settings import MAX_ROBOTS, Settings
from roborally.table.lockstep_game import encode_checkpoint

RACES = 3
REPEATS = 5


def starts(board):
    """The state at the start of each phase of some real races, where all eight robots are running."""
    for seed in range(RACES):
        for checkpoint in play_out(Race(board, Settings(lives=None), MAX_ROBOTS), bots.choose, seed):
            for event, state in checkpoint.moments:
                if isinstance(event, PhaseBegan) and all(robot.running for robot in state.robots):
                    yield state


def milliseconds(board, state):
    game = Game(board, Settings(), state)
    began = perf_counter()
    digest(encode_checkpoint(next(run(game, phase(game, state.phase)))))
    return (perf_counter() - began) * 1000


if __name__ == "__main__":
    print(f"{'course':<15}phases  median ms  slowest ms")
    for course in built_in():
        board = course.board
        times = [median(milliseconds(board, state) for _ in range(REPEATS)) for state in starts(board)]
        print(f"{course.name:<15}{len(times):>6}{median(times):>11.3f}{max(times):>12.3f}")
