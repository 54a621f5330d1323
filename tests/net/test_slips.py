"""Openings and votes travel bare, and their status follows."""

from collections import Counter

import pytest
from msgspec.structs import replace

from net.hashing import decode, digest, encode
from net.identity import Identity
from net.messages import Ballot, Message, Reveal
from net.record.entries import Opening, Slot
from net.simulation.world import TICK
from tests.net.worlds import finish, goes_on, steps_of, table


def is_ballot(frame):
    return isinstance(decode(frame, Message), Ballot)


def altering_reveals(alter):
    def tamper(_to, frame):
        message = decode(frame, Message)
        return encode(Reveal(alter(message.slots))) if isinstance(message, Reveal) else frame

    return tamper


def test_a_step_costs_each_link_a_status_a_reveal_and_a_ballot():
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
    assert 15 <= sent["Reveal"] <= 40  # whoever seals last opens in the same status
    assert sent["Signed"] <= 1.5 * 40  # a tick may fall within a step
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


FORGED = Opening("7", digest("forged"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda slots: (),
        lambda slots: slots * 2,
        lambda slots: tuple(replace(slot, opening=FORGED) for slot in slots),
        lambda slots: tuple(Slot(slot.by, digest("another"), slot.opening) for slot in slots),
    ],
)
def test_a_reveal_altered_on_the_way_names_nobody_and_the_status_makes_up_for_it(spoil):
    world = table(3, steps=12)
    world.nodes[0].tamper = altering_reveals(spoil)
    finish(world)
    for peer in world.running():
        assert peer.offences() == {}
        assert all(FORGED not in step.openings for step in peer.ledger.steps)


def test_a_reveal_cannot_stand_for_a_seal():
    world = table(2)
    ditherer, peer = world.nodes[0], world.nodes[1].peer
    ditherer.peer.answer = lambda *_: None
    world.run(2)
    pending = peer.stepper.pending
    seal = FORGED.seal(peer.ledger.context, pending.index, 0)
    peer.receive(ditherer.key, encode(Reveal((Slot(ditherer.key, seal, FORGED), pending.slots[1]))))
    peer.flush()
    assert peer.stepper.pending == pending
    assert not pending.opened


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
