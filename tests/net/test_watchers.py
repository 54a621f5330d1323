from net.simulation.world import TICK, Node
from tests.net.worlds import goes_on, table


def test_a_watcher_gets_each_step_without_waiting_for_a_tick():
    world = table(3, steps=200)
    player = world.nodes[0]
    world.add(watcher := Node(bytes(32), player.scenario))
    assert goes_on(world, world.nodes, within=4)
    delays = []
    for _ in range(20):
        step = player.peer.step + 1
        assert world.run(10, until=lambda step=step: player.peer.step >= step)
        final_at = world.now
        assert world.run(10, until=lambda step=step: watcher.peer.step >= step)
        delays.append(world.now - final_at)
    assert max(delays) < TICK / 10
