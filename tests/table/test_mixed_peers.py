"""Simulated peers play with random Options under every course rule, through faults."""

from random import Random

import msgspec
import pytest

from net.simulation.run import simulate
from net.simulation.world import Scenario
from roborally.engine.race import Race
from roborally.engine.state import State
from roborally.engine.variants import COURSE_RULES
from roborally.table.race.game_adapter import RaceGame, write_answer
from tests.engine.strategies import random_answer, random_race


def scenario(rule, seed):
    race = random_race(rule, Random(seed), rounds=3)

    def new_game(snapshot):
        state = msgspec.convert(snapshot, State) if snapshot else race.state
        return RaceGame(Race(race.board, race.settings, 8, state))

    def answer(checkpoint, seat, rng):
        return write_answer(random_answer(rng, checkpoint.questions if checkpoint else race.questions, seat))

    return Scenario(8, new_game, answer)


@pytest.mark.parametrize(("seed", "rule"), list(enumerate(COURSE_RULES, 1)))
def test_peers_agree_on_every_hash(seed, rule):
    for each in (seed, seed + 100):  # so short a race may be over before the first fault
        verdict = simulate(scenario(rule, each), peers=3, seed=each, faults=True)
        assert verdict.violation is None and verdict.finished and verdict.steps
        if verdict.faults:
            break
    assert verdict.faults
