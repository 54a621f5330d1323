import pytest
from msgspec.structs import replace

from net.hashing import decode, digest
from net.identity import Signed
from net.messages import MemberList, Message
from net.record.entries import Epoch, Opening
from net.simulation.cheats import CHEATS
from net.simulation.faults import cheat, partition, press_continue
from net.simulation.world import GRACE, World
from net.step.game_driver import GameDriver
from tests.net.toy import Tally, tally
from tests.net.worlds import finish, goes_on, keys, members, steps_of, table


@pytest.mark.parametrize("peers", range(1, 9))
def test_peers_agree_on_every_hash_however_frames_overtake_each_other(peers):
    world = World(tally(peers + 1), peers, seed=peers)
    world.slowest_frame = 0.4
    world.begin()
    finish(world)
    first, *others = ([step.hashes for step in peer.ledger.steps] for peer in world.running())
    assert len(first) == 12
    assert all(each == first for each in others)


def test_no_answer_is_on_the_wire_before_the_last_seal():
    world = table(4)
    wire = []
    for node in world.nodes:
        node.tamper = lambda _to, frame: wire.append(frame) or frame
    ditherer, *quick = world.nodes
    honest_answer, ditherer.peer.answer = ditherer.peer.answer, lambda *_: None
    world.run(3)
    step = ditherer.peer.step
    secrets = [secret.opening for node in quick for secret in node.memory.secrets if secret.index == step]
    assert len(secrets) == 3

    def leaked():
        messages = [decode(frame, Message) for frame in wire]
        text = b"".join([*wire, *(each.body for each in messages if isinstance(each, Signed))]).decode()
        return [each for each in secrets if each.nonce in text or f'"{each.answer}"' in text]

    assert leaked() == []
    ditherer.peer.answer = honest_answer
    world.run(2)
    assert leaked() == secrets


def test_every_nonce_changes_the_seed_and_a_forfeited_seat_adds_none():
    def seed_from(*nonces):
        seeds = []

        class Spy(Tally):
            def advance(self, answers, seed):
                seeds.append(seed)
                return super().advance(answers, seed)

        GameDriver(Spy).attempt(tuple(nonce and Opening("1", nonce) for nonce in nonces))
        return seeds[0]

    assert len({seed_from(*nonces) for nonces in ("abc", "xbc", "axc", "abx", "cba")}) == 5
    assert seed_from("a", None, "c") == seed_from("a", "c")


@pytest.mark.parametrize("kind", CHEATS)
@pytest.mark.parametrize("cheater", range(4))
def test_a_cheat_is_named_and_play_goes_on_without_it(kind, cheater):
    world = table(4, seed=cheater)
    honest = list(world.nodes)
    culprit = honest.pop(cheater)
    cheat(world, culprit, kind, step=6)
    assert world.run(4 * GRACE, until=lambda: min(steps_of(world, honest)) > 8)
    for node in honest:
        assert node.peer.offences() == {culprit.key: kind}
        assert members(node) == keys(honest)
        opening = node.peer.ledger.steps[6].openings[cheater]
        assert opening is None or opening.answer  # the false opening is the empty answer
    assert culprit.peer.stall().reason == "barred"


def test_the_victim_of_a_cheat_at_a_table_of_two_is_told_and_can_go_on():
    world = table(2)
    culprit, victim = world.nodes
    cheat(world, culprit, "withheld_opening", step=5)
    world.run(3 * GRACE)
    assert victim.peer.stall().keys == (culprit.key,)
    assert victim.peer.offences() == {culprit.key: "withheld_opening"}
    assert press_continue(world, victim)
    assert goes_on(world, [victim], within=3)


def test_a_peer_that_has_restarted_and_may_not_play_yet_is_not_named():
    world = table(2)
    ditherer, restarter = world.nodes
    answer, ditherer.peer.answer = ditherer.peer.answer, lambda *_: None
    world.run(3)
    world.kill(restarter)
    # It has signed a charter that may hold elsewhere, so the next one needs a person's choice.
    elsewhere = MemberList(Epoch(9, restarter.key), (restarter.key, digest("one"), digest("another")))
    restarter.memory = replace(restarter.memory, signed=(elsewhere,))
    world.start(restarter)
    ditherer.peer.answer = answer
    world.run(4 * GRACE)
    assert ditherer.peer._core.step.unopened() == {restarter.key}
    assert ditherer.peer.offences() == {}
    assert press_continue(world, restarter)
    assert goes_on(world, world.nodes, within=3)


class Miscounting(Tally):
    def add(self, amount):
        return super().add(amount + (self.step == 5 and amount == 1))  # the last checkpoint of step 5


def test_a_mismatch_stops_play_at_its_checkpoint_and_those_who_agree_can_go_on():
    world = World(tally(3), 3, seed=1)
    odd, *sound = world.nodes
    odd.scenario = tally(3, game=Miscounting)
    shown = []
    world.promises.check_shown = lambda key, _, each: shown.append((key, each.step, len(each.hashes)))
    world.begin()
    world.run(20)
    assert steps_of(world) == [5, 5, 5]
    assert sorted(each for each in shown if each[1] == 5) == sorted((key, 5, 2) for key in world.by_key)
    assert [node.peer.stall()[:2] for node in sound] == [("mismatch", (odd.key,))] * 2
    assert set(odd.peer.stall().keys) == keys(sound)

    assert press_continue(world, sound[0])
    assert goes_on(world, sound, within=3)
    assert [count for key, step, count in shown if (key, step) == (sound[1].key, 5)] == [2, 1]
    assert odd.peer.stall().reason == "barred"


def test_the_odd_one_out_cannot_bar_those_who_agree():
    world = World(tally(4), 4, seed=1)
    odd, *sound = world.nodes
    odd.scenario = tally(4, game=Miscounting)
    world.promises.check_shown = lambda *_: None
    world.begin()
    world.run(20)
    assert press_continue(world, odd)
    assert goes_on(world, sound, within=4)
    assert all(members(node) == keys(sound) for node in sound)


def test_a_charter_that_only_a_known_cheat_has_signed_is_taken_on_an_honest_peers_word():
    world = table(3, steps=200)
    culprit, witness, sleeper = world.nodes
    trusts = sleeper.peer._core.view_change.trusts
    sleeper.peer._core.view_change.trusts = lambda key: key != culprit.key and trusts(key)
    sleeper.asleep_until = world.now + 3 * GRACE
    partition(world, {sleeper.key}, 3 * GRACE)
    world.run(2 * GRACE)
    witness.peer.step_back()
    assert world.run(3, until=lambda: members(culprit) == {culprit.key})
    witness.peer._core.watching = False
    target = max(steps_of(world)) + 2
    assert world.run(3 * GRACE, until=lambda: min(steps_of(world)) > target)


def test_a_heartbeat_is_no_news_and_a_note_is():
    finish(world := table(2))
    world.run(2)
    first, second = world.running()
    results, receive = [], second.receive
    second.receive = lambda *frame: results.append(receive(*frame))
    world.run(5)
    assert set(results) == {False}

    first.set_note("Well driven")
    world.run(2)
    assert results.count(True) == 1
