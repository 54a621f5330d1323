import pytest

from net.hashing import encode
from net.membership.view_change import Intent
from net.messages import CatchUp
from net.peer import Stall
from net.simulation.faults import cut_link, one_way_partition, partition, press_continue
from net.simulation.world import GRACE, TICK, Node, World
from tests.net.toy import tally
from tests.net.worlds import finish, goes_on, keys, members, steps_of, table


@pytest.mark.parametrize("victim", range(3))
def test_whoever_dies_the_rest_wait_the_grace_time_and_play_on(victim):
    world = table(3, bots=2)
    rest = list(world.nodes)
    world.kill(dead := rest.pop(victim))
    world.run(GRACE - 1.5)
    for node in rest:
        reason, missing, seconds, _, automatic = node.peer.stall()
        assert (reason, missing, automatic) == ("missing", (dead.key,), True)
        assert 0 < seconds <= 1.5 + TICK
    assert world.run(1.5 + 2 * TICK, until=lambda: members(rest[0]) == keys(rest))
    assert {seat.owner for seat in rest[0].peer.charter.seats} == keys(rest)
    finish(world)


def test_after_a_goodbye_play_goes_on_at_once_even_with_one_left():
    world = table(2)
    leaver, stayer = world.nodes
    world.random.random = lambda: 0.5  # the goodbye arrives
    world.quit(leaver)
    assert world.run(0.1, until=lambda: members(stayer) == {stayer.key})
    finish(world)


def test_a_new_process_catches_up_and_gets_its_seat_back(monkeypatch):
    monkeypatch.setattr("net.record.ledger.BYTES_AT_ONCE", 30_000)  # so that it takes several messages
    world = table(3, steps=200)
    returner = world.nodes[1]
    world.kill(returner)
    assert world.run(60, until=lambda: min(steps_of(world)) > 110)
    world.start(returner)
    assert world.run(3, until=lambda: returner.peer.is_playing)
    assert returner.peer.charter.seats[1].owner == returner.key
    finish(world)


def test_a_sealed_answer_survives_a_restart():
    world = table(2)
    node, other = world.nodes
    answer, other.peer.answer = other.peer.answer, lambda *_: None
    world.run(2)
    step, sealed = node.peer.step, node.memory.secrets[-1].opening
    world.kill(node)
    world.start(node)
    other.peer.answer = answer
    finish(world)
    assert other.peer.ledger.steps[step].openings[0] == sealed


@pytest.mark.parametrize("split", [partition, one_way_partition])
def test_the_majority_plays_on_and_the_minority_rejoins_unasked(split):
    world = table(5, steps=100)
    few, many = world.nodes[:2], world.nodes[2:]
    split(world, keys(few), 3 * GRACE)
    world.run(2 * GRACE + 1)
    stalled = steps_of(world, few)
    assert goes_on(world, many, within=2)
    assert all(node.peer.stall().reason in ("minority", "regrouping") for node in few)
    assert few[0].peer.charter.epoch <= many[0].peer.charter.epoch
    assert split is one_way_partition or steps_of(world, few) == stalled
    assert world.run(GRACE + 3, until=lambda: all(peer.is_playing for peer in world.running()))
    assert members(few[0]) == keys(world.nodes)
    finish(world)


def test_half_a_table_waits_for_a_person():
    world = table(4)
    for node in world.nodes[2:]:
        world.kill(node)
    rest = world.nodes[:2]
    assert not goes_on(world, rest, within=10 * GRACE)
    assert rest[1].peer.stall() == ("minority", tuple(sorted(keys(world.nodes[2:]))), None, True, False)
    assert press_continue(world, rest[1])
    finish(world)


def test_games_that_people_have_split_are_never_merged():
    world = table(3, steps=200)
    loner, *pair = world.nodes
    partition(world, {loner.key}, 3 * GRACE)
    world.run(2 * GRACE)
    assert press_continue(world, loner)
    world.run(2 * GRACE)
    assert set(loner.peer.diverged()) == keys(pair)
    assert (members(loner), members(pair[0])) == ({loner.key}, keys(pair))
    assert goes_on(world, world.nodes[1:], within=2)


@pytest.mark.parametrize("through_a_relay", [False, True])
def test_a_split_is_seen_though_no_step_has_been_played_on_one_side(through_a_relay):
    world = table(3, steps=200)
    loner, *pair = world.nodes
    loner.peer.answer = lambda *_: None
    world.run(1)
    partition(world, {loner.key}, 4 * GRACE)
    cut_link(world, loner.key, pair[1].key, 1000 * through_a_relay)
    assert world.run(2 * GRACE, until=lambda: members(pair[0]) == keys(pair))
    loner.peer.receive(pair[0].key, encode(CatchUp(tuple(pair[0].peer.ledger.entries))))
    assert members(loner) == keys(pair)  # it has their charter, and gets none of their steps
    world.run(GRACE + 1)
    assert press_continue(world, loner)
    world.run(3 * GRACE)
    assert pair[0].peer.ledger.contains(loner.peer.step, loner.peer.ledger.head)
    assert set(loner.peer.diverged()) == keys(pair)
    assert goes_on(world, pair, within=2)


def test_another_game_in_sight_does_not_hide_who_holds_up_this_one():
    world = table(4, steps=1000)
    loner, blocker, *pair = sorted(world.nodes, key=lambda node: node.key, reverse=True)
    partition(world, {loner.key}, 3 * GRACE)
    world.run(2 * GRACE)
    assert press_continue(world, loner)
    world.run(2 * GRACE)
    blocker.peer._core.view_change.advance = lambda _report: None  # it promises, and never signs
    blocker.peer._core.view_change.withdraw()
    world.run(2 * GRACE)
    assert pair[0].peer.stall()[:2] == ("diverged", (loner.key,))
    assert press_continue(world, pair[0])
    world.run(GRACE)
    assert pair[0].peer.stall()[:2] == ("slow", (blocker.key,))
    assert press_continue(world, pair[0])
    assert goes_on(world, pair, within=2 * GRACE)


def test_asking_for_charter_after_charter_buys_no_time():
    world = table(3)
    staller, *pair = world.nodes
    staller.peer.answer = lambda *_: None
    for _ in range(3):
        staller.peer._core.view_change.withdraw()
        world.run(GRACE - 1)
    assert pair[0].peer.charter.epoch.number > 3
    assert pair[0].peer.stall() == Stall("slow", (staller.key,))
    assert press_continue(world, pair[0])
    assert goes_on(world, pair, within=3)


def test_a_charter_that_may_hold_elsewhere_counts_against_a_majority():
    world = table(5, steps=200)
    *pair, signer = sorted(world.nodes[:3], key=lambda node: node.key)
    for node in world.nodes[3:]:
        world.kill(node)
    signer.on_signing = lambda: one_way_partition(world, keys(pair), 1000)
    assert world.run(2 * GRACE, until=lambda: len(members(pair[0])) == 3)
    assert len(members(signer)) == 5  # it signed, and never learnt that the charter held
    partition(world, keys(pair), 1000)
    for node in world.nodes[3:]:
        world.start(node)
    assert goes_on(world, pair, within=3 * GRACE)
    assert not goes_on(world, world.nodes[3:], within=3 * GRACE)
    assert signer.peer.stall().reason == "minority"


def test_one_persons_impatience_does_not_end_the_majoritys_game():
    world = table(3, steps=12)
    loner, *pair = world.nodes
    answer, pair[0].peer.answer = pair[0].peer.answer, lambda *_: None
    world.run(1)
    partition(world, {loner.key}, 4 * GRACE)
    world.run(2 * GRACE)
    assert press_continue(world, loner)
    world.run(3 * GRACE)
    assert loner.peer.is_over
    assert members(pair[1]) == keys(pair) and not pair[1].peer.is_over
    pair[0].peer.answer = answer
    assert goes_on(world, pair, within=3)


def test_of_two_the_one_who_was_left_behind_returns_unasked():
    world = table(2, steps=100)
    stayer, returner = world.nodes
    world.kill(returner)
    world.run(2 * GRACE)
    assert press_continue(world, stayer)
    assert goes_on(world, [stayer], within=3)
    world.start(returner)
    assert world.run(3, until=lambda: members(stayer) == keys(world.nodes))
    finish(world)


def test_a_returner_does_not_count_its_own_absence_against_the_others():
    world = table(4, steps=300)
    returner, *_, unlucky = sorted(world.nodes, key=lambda node: node.key)
    partition(world, {returner.key}, 3 * GRACE)
    world.run(3 * GRACE - 2.5)
    partition(world, {unlucky.key}, GRACE - 0.5)
    assert not world.run(2 * GRACE, until=lambda: unlucky.key not in members(returner))
    assert members(unlucky) == keys(world.nodes)


def test_a_retirement_is_written_into_the_charter():
    world = table(3)
    world.nodes[1].peer.step_back(retire=True)
    world.run(1)
    assert [seat.retired for seat in world.nodes[0].peer.charter.seats] == [False, True, False]


def test_two_peers_that_cannot_reach_each_other_play_through_a_third():
    world = table(3)
    epoch = world.nodes[0].peer.charter.epoch
    cut_link(world, world.nodes[0].key, world.nodes[1].key, 1000)
    finish(world)
    assert world.nodes[0].peer.charter.epoch == epoch


def test_a_laptop_that_wakes_drops_nobody():
    world = table(2)
    sleeper, other = world.nodes
    sleeper.asleep_until = world.now + 100
    world.run(100 + TICK)
    assert members(sleeper) == members(other) == keys(world.nodes)
    finish(world)


def test_during_a_break_a_sleeping_laptop_keeps_its_seat():
    world = table(3)
    sleeper, one, other = world.nodes
    one.peer.set_paused(True)
    world.run(1)
    sleeper.asleep_until = world.now + 1000
    world.run(20 * GRACE)
    assert members(one) == keys(world.nodes)
    other.peer.set_paused(False)
    assert goes_on(world, [one, other], within=GRACE + 3)


def test_a_saved_game_resumes_once_everyone_is_back():
    world = table(3)
    for node in world.nodes:
        world.kill(node)
    for node in world.nodes:
        world.start(node)
    finish(world)


def test_someone_who_wandered_off_returns_only_when_let_in():
    world = table(3, steps=100)
    wanderer, *rest = world.nodes
    answer, wanderer.peer.answer = wanderer.peer.answer, lambda *_: None
    world.run(GRACE - 1)
    assert rest[0].peer.stall() is None
    world.run(3)
    assert rest[0].peer.stall()[:2] == ("slow", (wanderer.key,))
    assert press_continue(world, rest[0])
    wanderer.peer.answer = answer
    world.run(GRACE)
    assert (members(rest[0]), wanderer.peer.stall().reason) == (keys(rest), "barred")

    wanderer.peer.ask_for_seat(0, "Back again")
    world.run(1)
    rest[1].peer.let_in(wanderer.key)
    assert world.run(3, until=lambda: wanderer.peer.is_playing)
    finish(world)


def latecomer(world):
    node = Node(world.random.randbytes(32), world.nodes[0].scenario)
    world.add(node)
    return node


def test_a_latecomer_watches_and_takes_a_bots_seat_only_when_let_in():
    world = table(2, bots=1, steps=100)
    guest = latecomer(world)
    guest.peer.ask_for_seat(2, "Late")
    assert goes_on(world, world.nodes, within=4)
    assert guest.key not in members(guest)
    world.nodes[0].peer.let_in(guest.key)
    assert world.run(3, until=lambda: guest.peer.is_playing)
    seat = guest.peer.charter.seats[2]
    assert (seat.holder, seat.owner, seat.name) == (guest.key, guest.key, "Late")
    finish(world)


def test_nobody_who_is_heard_through_a_relay_is_missed():
    world = table(3, steps=1000)
    ada, bo, cy = world.nodes
    watcher, missed = latecomer(world), set()
    assert goes_on(world, world.nodes, within=4)
    for node in (bo, watcher):
        world.lossy[node.key, cy.key] += 1
        world.lossy[cy.key, node.key] += 1

    def note_stalls():
        missed.update(key for peer in world.running() if (stall := peer.stall()) for key in stall.keys)

    world.run(10, until=note_stalls)
    assert not missed
    assert watcher.peer.present() >= keys([ada, bo, cy])


def test_nobody_is_let_into_the_seat_of_someone_who_is_present():
    world = table(2)
    guest = latecomer(world)
    guest.peer.ask_for_seat(1, "Thief")
    world.run(2)
    world.nodes[0].peer.let_in(guest.key)
    finish(world)
    assert guest.peer.charter.seats[1].holder == world.nodes[1].key


def test_a_stranger_cannot_take_over_the_table():
    world = table(2, steps=60)
    guest = latecomer(world)
    world.run(2)
    world.promises.someone_chose_to_split = True
    guest.peer._core.view_change.intent = Intent(forced=True)  # with the players in its charter
    world.run(3)
    guest.peer._core.view_change.group = dict  # and then with itself alone
    assert world.run(6, until=lambda: members(guest) == {guest.key})
    assert world.run(60, until=lambda: world.nodes[0].peer.is_over)
    assert all(
        charter.members == tuple(sorted(keys(world.nodes[:2])))
        for charter in world.nodes[0].peer.ledger.charters.values()
    )


def test_a_peer_that_steps_back_is_not_waited_for_and_still_sees_the_end():
    world = table(3)
    watcher, *rest = world.nodes
    watcher.peer.step_back()
    assert world.run(1, until=lambda: members(rest[0]) == keys(rest))
    finish(world)
    assert members(watcher) == keys(rest)


def test_a_game_that_was_stopped_before_its_first_charter_can_be_taken_up_alone():
    world = World(tally(2), 2, seed=0)
    world.begin()
    stopper, other = world.nodes
    world.kill(other)
    stopper.peer.stop()
    world.run(GRACE)
    world.start(stopper)
    world.run(GRACE)
    assert stopper.peer.at_roll_call and press_continue(world, stopper)
    finish(world)
