"""Frames that an honest peer would never send cost their link at most."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from net.hashing import Malformed, decode, digest, encode
from net.identity import Identity, Signed
from net.messages import CatchUp, Evidence, Message, Status
from net.record.entries import Epoch, Opening, SignedStep, Slot
from tests.net.worlds import finish, keys, members, table

STRANGER = Identity(b"s" * 32)


def tapped(peers=3):
    """A game, and every frame that its first peer has sent."""
    world, frames = table(peers, steps=12, at_step=1), []
    world.nodes[0].tamper = lambda _to, frame: frames.append(frame) or frame
    world.run(1.5)
    return world, frames


def newest_status(frames):
    messages = [decode(frame, Message) for frame in frames]
    return decode([each for each in messages if isinstance(each, Signed)][-1].body, Status)


@pytest.mark.parametrize(
    "frame",
    [b"", b"\xff\x00", b"{}", b"[" * 50_000, b'{"type":"Signed"}', b'{"type":"CatchUp","x":' + b"[" * 50_000],
)
def test_garbage_is_malformed(frame):
    world = table(2)
    with pytest.raises(Malformed):
        world.nodes[0].peer.receive(STRANGER.key, frame)
    finish(world)


def test_a_status_in_anothers_name_is_malformed():
    world, frames = tapped()
    victim, target = world.nodes[:2]
    lie = replace(newest_status(frames), number=(9, 9), gone=True)
    forged = replace(STRANGER.signed(target.peer.ledger.context, lie), key=victim.key)
    with pytest.raises(Malformed):
        target.peer.receive(STRANGER.key, encode(forged))
    finish(world)
    assert members(target) == keys(world.nodes)


def test_a_status_from_another_race_is_malformed():
    world, frames = tapped()
    elsewhere = Identity(world.nodes[0].memory.secret_key).signed(
        "another race", replace(newest_status(frames), number=(9, 9))
    )
    with pytest.raises(Malformed):
        world.nodes[1].peer.receive(world.nodes[0].key, encode(elsewhere))


def test_replayed_frames_change_nothing():
    world, frames = tapped()
    source, target = world.nodes[:2]
    world.run(0.1)
    heard = target.peer._core.presence.status_of(source.key)
    for frame in frames[:-4]:
        target.peer.receive(STRANGER.key, frame)
        if isinstance(message := decode(frame, Message), Signed):
            target.peer.receive(source.key, encode(Evidence((message,))))
    assert target.peer._core.presence.status_of(source.key) is heard
    finish(world)
    assert target.peer.offences() == {}


def test_nobody_answers_for_anothers_seat():
    world = table(3)
    thief, victim, witness = world.nodes
    victim.peer.answer = lambda *_: None
    world.run(1)
    ledger, identity = thief.peer.ledger, Identity(thief.memory.secret_key)
    step, opening = len(ledger.steps), Opening("7", "n")

    for number, by in enumerate((thief.key, victim.key)):
        status = witness.peer._core.presence.status_of(thief.key)
        slots = (status.slots[0], Slot(by, opening.seal(ledger.context, step, 1), opening), status.slots[2])
        lie = replace(status, number=(9, number), slots=slots, opened=True)
        witness.peer.receive(thief.key, encode(identity.signed(ledger.context, lie)))
        witness.peer.flush()
        assert witness.peer._core.step.pending.slots[1] is None


def test_a_step_that_the_members_did_not_sign_is_not_taken():
    world = table(2)
    peer = world.nodes[0].peer
    last = next(entry for entry in reversed(peer.ledger.entries) if isinstance(entry, SignedStep))
    invented = replace(last, step=replace(last.step, index=peer.step, follows=peer.ledger.head, last=True))
    assert peer.ledger.fits(invented)
    for entry in (invented, replace(invented, signatures=()), replace(invented, epoch=Epoch(0, ""))):
        peer.receive(world.nodes[1].key, encode(CatchUp((entry,))))
    assert not peer.is_over


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 10**6), st.integers(0, 30), st.binary(max_size=6)), min_size=20, max_size=20
    )
)
def test_a_strangers_mangled_frames_leave_the_game_as_it_was(edits):
    world, frames = tapped(2)
    target = world.nodes[1].peer
    world.run(0.1)
    for at, cut, noise in edits:
        message = decode(frames[at % len(frames)], Message)
        body = message.body if isinstance(message, Signed) else encode(message)
        body = body[: at % len(body)] + noise + body[at % len(body) + cut :]
        for frame in (
            body,
            encode(Signed(STRANGER.key, body, STRANGER.sign(digest(target.ledger.context, body)))),
        ):
            with suppress(Malformed):
                target.receive(STRANGER.key, frame)
    finish(world)
    assert members(world.nodes[1]) == keys(world.nodes)
