"""Simulated tables for tests that choose their own faults."""

from net.simulation.world import World
from tests.net.toy import tally


def table(peers, bots=0, steps=40, seed=0, at_step=3, **options):
    """A toy game in full swing."""
    world = World(tally(peers + bots, steps, **options), peers, seed)
    world.begin()
    assert world.run(30, until=lambda: min(steps_of(world)) >= at_step)
    return world


def steps_of(world, nodes=None):
    return [node.peer.step for node in nodes or world.nodes if node.peer]


def goes_on(world, nodes, within):
    """Whether all of these see a step that cannot have been played already."""
    target = max(steps_of(world, nodes)) + 2
    return world.run(within, until=lambda: min(steps_of(world, nodes)) >= target)


def members(node):
    return set(node.peer.charter.members)


def keys(nodes):
    return {node.key for node in nodes}


def finish(world):
    assert world.run(120, until=world.is_over)
    assert len({peer.ledger.head for peer in world.running()}) == 1
