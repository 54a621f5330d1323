"""One simulated game, from the start to a verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from net.hashing import Hash
from net.simulation.faults import RandomFaults, press_continue
from net.simulation.moving import move_from_a_dead_computer
from net.simulation.promises import Violation, require
from net.simulation.stopping import press_play_on, stop_and_resume
from net.simulation.world import GRACE, Scenario, World

FAULT_TIME = 25.0  # simulated seconds
LONGEST_STANDSTILL = 4 * GRACE  # how long a table may wait once the faults have ended


class Verdict(NamedTuple):
    """How a simulated game went."""

    finished: bool
    violation: str | None
    steps: Sequence[Sequence[Hash]]  # the hashes that the peers agreed on
    faults: dict[str, int]


def simulate(scenario: Scenario, peers: int, seed: int, faults: bool) -> Verdict:
    world, violation = World(scenario, peers, seed), None
    try:
        world.begin()
        vanished: set[str] = set()
        if faults:
            if world.random.random() < 0.25:
                stop_and_resume(world)
            elif world.random.random() < 0.3:
                move_from_a_dead_computer(world)
            vanished = RandomFaults(world, FAULT_TIME).vanished
            world.run(
                FAULT_TIME + 1, until=lambda: all(node.peer for node in world.nodes) and world.is_over()
            )
        _finish(world, lost=vanished | world.promises.cheats)
    except Violation as broken:
        violation = str(broken)
    steps = list(world.promises.history.values())
    return Verdict(
        any(peer.is_over for peer in world.running()) and not violation,
        violation,
        steps,
        dict(world.faults),
    )


def _finish(world: World, lost: set[str]) -> None:
    """Once faults stop, the race must end. It may need Play on, but more only if someone is lost for good."""

    def progress() -> list[int]:
        return [peer.step for peer in world.running()]

    def is_done() -> bool:
        return all(node.peer.is_over if node.peer else node.key in lost for node in world.nodes)

    presses = roll_calls = 0
    while not is_done():
        before = progress()
        if world.run(LONGEST_STANDSTILL, until=is_done) or progress() != before:
            continue
        if roll_calls < len(world.nodes) and any(press_play_on(world, node) for node in world.nodes):
            roll_calls += 1
            continue
        require(lost or world.promises.someone_chose_to_split, "no special peer: the race did not go on")
        stuck = [node for node in world.nodes if node.peer and not node.peer.is_over and node.key not in lost]
        if not stuck:
            return
        presses += 1
        went_on = any(press_continue(world, node) for node in stuck)
        require(went_on and presses <= 2 * len(world.nodes), "never stuck in silence: there was no way on")
    heads = {peer.ledger.head for peer in world.running()}
    require(len(heads) == 1 or world.promises.someone_chose_to_split, "agreement: the results differ")
