"""A game that was saved under one set of rules, and is resumed under another."""

from functools import partial

import pytest
from msgspec.structs import replace

from net.record.entries import SignedStep
from net.record.ledger import Ledger
from net.simulation.faults import RandomFaults
from net.simulation.stopping import press_play_on
from net.simulation.world import Node, World
from net.step.game_driver import GameDriver
from tests.net.toy import Tally, tally
from tests.net.worlds import finish, steps_of

SAVED_AT = 5  # the last snapshot is that of step 2


class Corrected(Tally):
    def add(self, amount):
        return super().add(amount + (self.step == 3))


class CorrectedTwice(Tally):
    def add(self, amount):
        return super().add(amount + 2 * (self.step == 3))


def saved(peers, seed=0, at=SAVED_AT, game=Corrected):
    """All peers are closed in that step, which only the first has sealed. Then their rules are changed."""
    world = World(tally(peers), peers, seed)
    world.begin()
    assert world.run(30, until=lambda: min(steps_of(world)) == at - 1)
    world.longest_thought = 10**9
    for node in world.nodes:
        for seat in node.peer.unsealed():
            node.peer.answer(seat, "1")
            world.promises.check_answer(node.key, at - 1, seat)
    assert world.run(30, until=lambda: min(steps_of(world)) == at)
    if peers > 1:
        world.nodes[0].peer.answer(0, "7")
        world.promises.check_answer(world.nodes[0].key, at, 0)
    world.run(1)
    for node in world.nodes:
        world.kill(node)
        node.scenario = tally(peers, game=game)
    world.longest_thought, world.promises.steps_under_old_rules = 0.3, at
    return world


def resume(world, nodes=None):
    for node in nodes or world.nodes:
        world.start(node)


def played_again(node):
    return [step.index for step in node.peer.ledger.steps if step.again]


def replayed(node, game=Corrected):
    driver = GameDriver(game)
    return [driver.commit(step) for step in node.peer.ledger.steps]


@pytest.mark.parametrize("peers", [1, 3])
def test_the_first_step_after_the_snapshot_is_played_again_with_its_answers_and_seed(peers):
    world = saved(peers)
    resume(world)
    finish(world)
    node = world.nodes[0]
    assert played_again(node) == [SAVED_AT]
    before, after = replayed(node, Tally), replayed(node)
    assert [each.step for each in after if not each.reproduced] == [3, 4]
    assert after[SAVED_AT].rewound_to == before[2].checkpoints[-1]
    assert after[SAVED_AT].checkpoints == [total + n for n, total in enumerate(before[3].checkpoints, 1)]


def test_before_any_snapshot_the_game_is_played_again_from_its_start():
    class FromTheStart(Tally):
        def add(self, amount):
            return super().add(amount + 1)

    world = saved(2, at=2, game=FromTheStart)
    resume(world)
    finish(world)
    assert replayed(world.nodes[0], FromTheStart)[2].rewound_to == 0


def test_nothing_is_played_again_if_the_record_has_reached_the_next_snapshot():
    world = saved(2, at=6)
    resume(world)
    finish(world)
    assert not played_again(world.nodes[0])


def test_it_waits_for_the_roll_call_and_a_latecomer_and_a_watcher_catch_up_with_it():
    world = saved(3)
    *early, late = world.nodes
    world.holds_roll_calls = True
    resume(world, early)
    world.run(10)
    assert steps_of(world) == [SAVED_AT] * 2
    assert press_play_on(world, early[0])
    world.promises.check_answer(early[0].key, SAVED_AT, 2)
    assert world.run(30, until=lambda: min(steps_of(world)) > SAVED_AT)
    resume(world, [late])
    world.add(watcher := Node(bytes(32), late.scenario))
    finish(world)
    assert played_again(late) == played_again(watcher) == [SAVED_AT]


@pytest.mark.parametrize(("game", "expected"), [(Corrected, [5]), (CorrectedTwice, [5, 6])])
def test_a_second_resume_plays_it_again_only_if_the_rules_have_changed_once_more(game, expected):
    world = saved(1)
    (node,) = world.nodes
    resume(world)
    assert world.run(30, until=lambda: steps_of(world) == [SAVED_AT + 1])
    world.kill(node)
    node.scenario, world.promises.steps_under_old_rules = tally(1, game=game), SAVED_AT + 1
    resume(world)
    finish(world)
    assert played_again(node) == expected


def test_the_promises_hold_under_faults():
    """Some of the games rightly stand still: at a roll call, or with the majority gone for good."""
    went_on = 0
    for seed in range(12):
        world = saved(3, seed)
        resume(world)
        RandomFaults(world, 10)
        world.run(40, until=partial(is_finished, world))
        past = [node for node in world.nodes if node.peer and node.peer.step > SAVED_AT]
        assert all(played_again(node) == [SAVED_AT] for node in past)
        waits = any(not node.peer or node.peer.at_roll_call for node in world.nodes)
        assert past or waits
        went_on += bool(past)
    assert went_on >= 6


def is_finished(world):
    return all(node.peer for node in world.nodes) and world.is_over()


def test_a_record_cannot_play_again_what_has_not_been_played():
    world = saved(1)
    ledger = Ledger(world.founding)
    for entry in world.nodes[0].entries:
        if isinstance(entry, SignedStep):
            again = replace(entry, step=replace(entry.step, again=True))
            assert ledger.fits(again) == (entry.step.index not in (0, 3))
        ledger.add(entry)
