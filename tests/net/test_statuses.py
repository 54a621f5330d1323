"""Seals, openings and votes all travel in statuses."""

from collections import Counter

import pytest
from msgspec.structs import replace

from net.hashing import decode, encode
from net.identity import Identity, Signed
from net.messages import Message, Status
from net.peer import Stage
from net.simulation.world import TICK
from tests.net.worlds import finish, goes_on, steps_of, table


def altering_votes(node, alter):
    identity, context = Identity(node.memory.secret_key), node.peer.ledger.context

    def tamper(_to, frame):
        message = decode(frame, Message)
        if not isinstance(message, Signed) or message.key != node.key:
            return frame
        status = decode(message.body, Status)
        return encode(identity.signed(context, replace(status, vote=status.vote and alter(status.vote))))

    node.tamper = tamper


def test_a_step_costs_each_link_at_most_four_statuses():
    world, sent = table(4, steps=200), Counter()
    world.longest_thought = 0.05
    assert goes_on(world, world.nodes, within=3)
    first, second = world.nodes[:2]

    def count(to, frame):
        sent[type(decode(frame, Message)).__name__] += to == second.key
        return frame

    first.tamper, start = count, first.peer.step
    assert world.run(30, until=lambda: first.peer.step == start + 40)
    assert 2 * 40 <= sent["Signed"] <= 4 * 40  # sealed, opened, voted, final
    assert sent["CatchUp"] < 10  # only if a tick falls just as a step becomes final


def test_a_step_goes_through_its_stages_in_order():
    world, seen = table(3, steps=30), {}
    peer = world.nodes[0].peer
    assert world.run(60, until=lambda: seen.setdefault(peer.step, []).append(peer.stage) or peer.is_over)
    order = [Stage.SEALING, Stage.OPENING, Stage.CHECKING]
    assert seen.pop(30) == [Stage.OVER]
    assert all(stages == sorted(stages, key=order.index) for stages in seen.values())
    assert {stage for stages in seen.values() for stage in stages} == set(order)


def test_a_peer_that_steps_back_is_in_no_stage_of_the_step():
    peer = table(3).nodes[0].peer
    peer.step_back()
    assert (peer.stage, peer.unsealed()) == (Stage.SUSPENDED, [])


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda _: bytes(64), lambda real: real[::-1]])
def test_a_vote_with_a_false_signature_counts_for_nothing(spoil):
    world = table(3, steps=8)
    altering_votes(world.nodes[0], lambda vote: replace(vote, signature=spoil(vote.signature)))
    finish(world)
    for peer in world.running():
        assert all(map(peer.ledger.is_proved, peer.ledger.entries))


def test_a_stranger_has_no_vote():
    world, stranger = table(2), Identity(b"s" * 32)
    node, other = world.nodes
    peer, step = node.peer, node.peer._core.step
    altering_votes(other, lambda _: None)
    assert world.run(10, until=lambda: peer.stage is Stage.CHECKING)
    vote = replace(step.vote, signature=stranger.sign(step._statement))
    status = replace(peer._core.presence.status_of(other.key), vote=vote)
    peer.receive(stranger.key, encode(stranger.signed(peer.ledger.context, status)))
    assert (peer.flush().entries, peer.stage) == ([], Stage.CHECKING)


def test_those_who_play_through_a_relay_do_not_wait_for_ticks():
    world = table(3, steps=200)
    world.longest_thought = 0.0
    world.cut[frozenset(node.key for node in world.nodes[:2])] += 1
    world.rewire()
    world.run(1)
    before = min(steps_of(world))
    world.run(10 * TICK)
    assert min(steps_of(world)) - before > 20
