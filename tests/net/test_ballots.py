"""A vote travels as a bare signature, and its status follows."""

from collections import Counter

import pytest

from net.hashing import decode, encode
from net.identity import Identity
from net.messages import Ballot, Message
from net.simulation.world import TICK
from tests.net.worlds import finish, goes_on, steps_of, table


def is_ballot(frame):
    return isinstance(decode(frame, Message), Ballot)


def test_a_step_costs_each_link_two_statuses_and_a_ballot():
    world, sent = table(4, steps=200), Counter()
    world.longest_thought = 0.05
    assert goes_on(world, world.nodes, within=3)
    first, second = world.nodes[:2]

    def count(to, frame):
        sent[type(decode(frame, Message)).__name__] += to == second.key
        return frame

    first.tamper, start = count, len(first.peer.ledger.steps)
    assert world.run(30, until=lambda: len(first.peer.ledger.steps) == start + 40)
    assert 30 <= sent["Ballot"] <= 40
    assert sent["Signed"] <= 2.5 * 40  # a tick may fall within a step
    assert sent["CatchUp"] == 0


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda _: bytes(64), lambda real: real[::-1]])
def test_a_false_ballot_counts_for_nothing_and_the_status_makes_up_for_it(spoil):
    world = table(3, steps=8)
    world.nodes[0].tamper = lambda _to, frame: (
        encode(Ballot(spoil(decode(frame, Ballot).signature))) if is_ballot(frame) else frame
    )
    finish(world)
    for peer in world.running():
        assert all(map(peer.ledger.is_proved, peer.ledger.entries))


def test_a_stranger_has_no_vote():
    world, stranger = table(2), Identity(b"s" * 32)
    peer = world.nodes[0].peer
    world.nodes[1].tamper = lambda _to, frame: encode(Ballot(b"")) if is_ballot(frame) else frame
    assert world.run(10, until=lambda: peer.stepper.vote.index == len(peer.ledger.steps))
    steps = len(peer.ledger.steps)
    peer.receive(stranger.key, encode(Ballot(stranger.sign(peer.stepper._statement))))
    assert (peer.flush().entries, len(peer.ledger.steps)) == ([], steps)


def test_those_who_play_through_a_relay_do_not_wait_for_ticks():
    world = table(3, steps=200)
    world.longest_thought = 0.0
    world.cut[frozenset(node.key for node in world.nodes[:2])] += 1
    world.rewire()
    world.run(1)
    before = min(steps_of(world))
    world.run(10 * TICK)
    assert min(steps_of(world)) - before > 20


def test_a_peer_that_says_it_is_gathering_has_no_move_to_make():
    world, idle = table(4, bots=1, steps=20), []

    def watch(peer):
        flush, stepper = peer.flush, peer.stepper

        def stage():
            return len(peer.ledger.steps), stepper.pending.opened, stepper.vote

        def checked():
            is_gathering, before = peer.is_gathering(), stage()
            output = flush()
            if is_gathering:
                idle.append(stage() == before)
            return output

        peer.flush = checked

    for peer in world.running():
        watch(peer)
    finish(world)
    assert len(idle) > 50
    assert all(idle)
