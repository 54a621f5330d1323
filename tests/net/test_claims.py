"""People take their seats along to other peers."""

from net.identity import Identity
from net.membership.claims import MOVE_INTERVAL
from net.simulation.faults import press_continue
from net.simulation.moving import forge_claims, move, replay_claims
from net.simulation.world import GRACE, Node
from tests.net.worlds import finish, goes_on, keys, members, table


def holder(node, seat=0):
    return node.peer.charter.seats[seat].holder


def thinking(peers):
    """A table at which nobody answers any more."""
    world = table(peers)
    world.longest_thought = 10**6
    world.run(1)
    return world


def test_a_claim_waits_for_the_grace_time_and_its_old_holder_may_come_back():
    world = thinking(3)
    old, new, third = world.nodes
    world.kill(old)
    move(world, new, 0)
    world.run(GRACE - 2)
    assert holder(third) == old.key and third.peer.holders()[0] == new.key
    assert 0 in new.peer.owed() and 0 not in new.peer.unsealed()
    world.run(4)
    assert holder(third) == new.key and 0 in new.peer.unsealed()
    world.start(old)
    assert world.run(GRACE, until=lambda: members(old) == keys(world.nodes) and old.peer.is_playing)
    assert holder(old) == new.key


def test_a_claim_makes_no_majority():
    world = table(2)
    old, new = world.nodes
    world.kill(old)
    move(world, new, 0)
    world.run(3 * GRACE)
    assert holder(new) == old.key and press_continue(world, new)
    finish(world)
    assert holder(new) == new.key


def test_a_seat_that_keeps_moving_brings_a_charter_only_now_and_then():
    world = thinking(3)
    first, second, third = world.nodes
    move(world, second, 0)
    assert world.run(1, until=lambda: holder(first) == holder(third) == second.key)
    move(world, third, 0)
    world.run(MOVE_INTERVAL - 2)
    assert holder(first) == second.key
    assert world.run(4, until=lambda: holder(first) == third.key)


def test_of_two_claims_the_later_wins_and_else_the_one_for_the_lower_key():
    for has_heard in (True, False):
        world = table(4)
        lower, higher = sorted(world.nodes[1:3], key=lambda node: node.key)
        world.kill(world.nodes[0])
        move(world, lower, 0)
        world.run(has_heard)
        move(world, higher, 0)
        world.run(2 * GRACE)
        assert holder(lower) == (higher if has_heard else lower).key


def test_someone_who_comes_back_before_the_charter_stays():
    world = thinking(3)
    old, new, third = world.nodes
    world.kill(third)
    world.run(3)
    for node in (new, old):
        move(world, node, 0)
        world.run(0.3)
    world.run(2 * GRACE)
    assert members(old) == keys([old, new]) and holder(new) == new.peer.holders()[0] == old.key


def test_forged_and_stale_claims_move_nothing():
    world = table(3, steps=100)
    first, second, third = world.nodes
    for node in (second, first):
        move(world, node, 0)
        assert world.run(2 * MOVE_INTERVAL, until=lambda node=node: holder(third) == node.key)
    assert replay_claims(world, second) and not third.peer.claim(0, Identity(bytes(32)))
    forge_claims(world, third)
    world.kill(second)
    world.start(second)
    assert goes_on(world, world.nodes, GRACE)
    assert [holder(first, seat) for seat in range(3)] == [node.key for node in world.nodes]


def test_a_watcher_cannot_claim():
    world = table(2)
    world.add(watcher := Node(bytes(32), world.nodes[0].scenario))
    world.run(1)
    assert not move(world, watcher, 0)


def test_what_cannot_be_undone_follows_the_seat_and_nobody_else_can_mark_it():
    world = thinking(3)
    old, new, third = world.nodes
    old.peer.mark_irrevocable(step := old.peer.step, 0)
    third.peer.mark_irrevocable(step, 1)
    world.run(1)
    world.kill(old)
    assert new.peer.is_irrevocable(step, 0) and not new.peer.is_irrevocable(step, 1)


def test_a_spared_seat_does_not_retire_with_its_peer():
    world = thinking(3)
    leaver, _, stayer = world.nodes
    move(world, leaver, 1)
    world.run(1)
    leaver.peer.leave(retire=True, spared=(1,))
    world.run(2)
    assert [seat.retired for seat in stayer.peer.charter.seats] == [True, False, False]
