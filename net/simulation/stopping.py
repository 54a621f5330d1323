"""What people do to stop a simulated game, and to take it up again."""

from functools import partial

from net.simulation.promises import require
from net.simulation.world import GRACE, Node, World


def press_stop(world: World, node: Node) -> bool:
    """Presses "Save and stop for everyone" at that computer. Returns whether it was on offer."""
    if not node.peer or not node.peer.can_stop:
        return False
    node.peer.stop()
    world.flush_soon(node)
    return True


def press_play_on(world: World, node: Node) -> bool:
    """Presses "Play on" at that computer's roll call. Returns whether it was on offer."""
    if not node.peer or not node.peer.at_roll_call or not node.peer.can_play_on():
        return False
    node.peer.play_on()
    world.promises.note_play_on(node.peer)
    world.flush_soon(node)
    return True


def stop_and_resume(world: World) -> None:
    """Stops a healthy game at any moment. Some majority must then be able to go on without the rest."""
    nodes, random = world.nodes, world.random
    world.run(2 * GRACE, until=lambda: all(peer.is_playing for peer in world.running()))
    world.run(random.uniform(0, 3))
    is_healthy = all(peer.is_playing and not peer.is_over for peer in world.running())
    if not is_healthy or not press_stop(world, random.choice(nodes)):
        return
    world.faults["stop"] += 1
    world.run(GRACE, until=lambda: not any(world.running()))
    require(world.is_over(), "stopping: a table stayed open")

    closed = [node for node in nodes if not node.peer]
    returning = random.sample(closed, min(len(closed), random.randint(len(nodes) // 2 + 1, len(nodes))))
    missing = [node for node in closed if node not in returning]
    _try_to_resume(world, missing)
    for node in returning:
        world.after(random.uniform(0, 1), partial(world.start, node))
    world.run(random.uniform(2, 2 * GRACE))
    if not world.is_over():
        step, presser = max(peer.step for peer in world.running()), random.choice(returning)
        went_on = press_play_on(world, presser) and world.run(
            GRACE / 2, until=lambda: all(peer.step > step for peer in world.running())
        )
        require(went_on, "stopping: a majority could not resume")
    for node in missing:
        world.start(node)


def _try_to_resume(world: World, minority: list[Node]) -> None:
    """Too few come back, press Play on if it is offered, and leave again."""
    for node in minority:
        world.start(node)
    world.run(1)
    any(press_play_on(world, node) for node in minority)
    world.run(2)
    for node in minority:
        world.quit(node)
