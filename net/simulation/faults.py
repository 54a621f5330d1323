"""The faults that the simulator injects, and how each of them ends."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import product

from net.identity import Key
from net.record.entries import Offence
from net.record.ledger import Ledger
from net.simulation.cheats import CHEATS, Cheat
from net.simulation.moving import forge_claims, move, replay_claims
from net.simulation.stopping import press_play_on, press_stop
from net.simulation.world import GRACE, Node, World


def partition(world: World, side: Collection[Key], seconds: float) -> None:
    _cut(world, [frozenset(pair) for pair in product(side, world.by_key) if pair[1] not in side], seconds)


def cut_link(world: World, one: Key, other: Key, seconds: float) -> None:
    _cut(world, [frozenset((one, other))], seconds)


def _cut(world: World, pairs: list[frozenset[Key]], seconds: float) -> None:
    def mend() -> None:
        world.cut.subtract(pairs)
        world.rewire()

    world.cut.update(pairs)
    world.rewire()
    world.after(seconds, mend)


def one_way_partition(world: World, unheard: Collection[Key], seconds: float) -> None:
    def mend() -> None:
        world.lossy.subtract(ways)
        partition(world, unheard, 0)  # a stream that has lost bytes does not go on, but is made anew

    ways = [(sender, to) for sender, to in product(unheard, world.by_key) if to not in unheard]
    world.lossy.update(ways)
    world.after(seconds, mend)


def cheat(world: World, node: Node, kind: Offence, step: int) -> None:
    dupe = world.random.choice([key for key in world.by_key if key != node.key])
    node.tamper = Cheat(kind, node.memory.secret_key, Ledger(world.founding).context, step, dupe)
    world.promises.cheats.add(node.key)


def press_continue(world: World, node: Node) -> bool:
    """Presses "Continue without them" at that computer. Returns whether it was on offer."""
    stall = node.peer and node.peer.stall()
    if not node.peer or not stall or not stall.can_go_on:
        return False
    world.promises.someone_chose_to_split = True
    node.peer.go_on_without_them()
    world.promises.note_play_on(node.peer)
    world.flush_soon(node)
    return True


class RandomFaults:
    """Injects random faults for a time. All end with it, except that a vanished peer or a cheat stays one."""

    def __init__(self, world: World, seconds: float) -> None:
        self._world, self._random, self._ends = world, world.random, world.now + seconds
        self.vanished: set[Key] = set()
        self._forgers: set[Key] = set()
        self._replayers: set[Key] = set()
        self._faults: dict[str, Callable[[Node], object]] = {
            "delay": self._delay,
            "cut_link": lambda node: cut_link(world, node.key, self._another(node), self._duration()),
            "partition": lambda node: partition(world, self._side(node), self._duration()),
            "one_way_partition": lambda node: one_way_partition(world, self._side(node), self._duration()),
            "partition_while_signing": self._partition_while_signing,
            "crash": self._crash,
            "sleep": self._sleep,
            "goodbye": self._goodbye,
        }
        # These let a person step in, so most games go without them and must mend by themselves.
        rarer = {"cheat": self._cheat, "vanish": self._vanish, "impatience": self._impatience}
        if self._random.random() < 0.45:
            kind = self._random.choice(list(rarer))
            self._faults[kind] = rarer[kind]
        if self._random.random() < 0.3:
            world.holds_roll_calls, world.on_stop = True, self._restart_later
            self._faults |= {"stop": partial(press_stop, world), "play_on": partial(press_play_on, world)}
        if self._random.random() < 0.6:
            self._faults |= {"claim": self._move, "rival_claims": self._move_twice}
            self._faults |= {"stale_claim": self._replay_claims, "forged_claim": self._forge_claims}
        world.after(self._random.uniform(0, 1), self._inject)

    def _inject(self) -> None:
        if self._world.now >= self._ends:
            return
        kind, node = self._random.choice(list(self._faults)), self._random.choice(self._world.nodes)
        awake = node.peer and node.asleep_until <= self._world.now and not node.on_crash
        if awake and self._faults[kind](node) is not False:
            self._world.faults[kind] += 1
        self._world.after(self._random.expovariate(self._random.choice((0.4, 1, 20))), self._inject)

    def _duration(self) -> float:
        longest = self._random.choice((0.3, GRACE, 3 * GRACE))
        return min(self._random.uniform(0, longest), max(0.0, self._ends - self._world.now))

    def _another(self, node: Node) -> Key:
        return self._random.choice([key for key in self._world.by_key if key != node.key] or [node.key])

    def _side(self, node: Node) -> list[Key]:
        return [key for key in self._world.by_key if key == node.key or self._random.random() < 0.35]

    def _delay(self, _node: Node) -> None:
        self._world.slowest_frame = self._random.uniform(0.05, 0.6)
        self._world.after(self._duration(), partial(setattr, self._world, "slowest_frame", 0.02))

    def _partition_while_signing(self, node: Node) -> None:
        """The charter may then hold for the others, while this peer never learns of it."""

        def cut_off() -> None:
            unheard = set(self._world.by_key) - set(self._side(node))
            one_way_partition(self._world, unheard, max(0.0, min(2 * GRACE, self._ends - self._world.now)))

        node.on_signing = cut_off

    def _crash(self, node: Node) -> None:
        node.on_crash = partial(self._restart_later, node)

    def _restart_later(self, node: Node) -> None:
        self._world.faults["restart"] += 1
        self._world.after(self._duration(), lambda: None if node.peer else self._world.start(node))

    def _sleep(self, node: Node) -> None:
        node.asleep_until = self._world.now + self._duration()

    def _goodbye(self, node: Node) -> None:
        self._world.quit(node)
        self._restart_later(node)

    def _move(self, node: Node) -> bool:
        return move(self._world, node, self._random.randrange(len(self._world.people)))

    def _move_twice(self, node: Node) -> bool:
        """A person shows up at two computers, maybe before the second has heard of the first."""
        world, seat = self._world, self._random.randrange(len(self._world.people))
        second, delay = world.by_key[self._another(node)], self._random.choice((0, 0.3, GRACE))
        world.after(self._random.uniform(0, delay), lambda: self._move_if_awake(second, seat))
        return move(world, node, seat)

    def _move_if_awake(self, node: Node, seat: int) -> None:
        if node.asleep_until <= self._world.now:
            move(self._world, node, seat)

    def _replay_claims(self, node: Node) -> bool:
        if is_new := node.key not in self._replayers and replay_claims(self._world, node):
            self._replayers.add(node.key)
        return is_new

    def _forge_claims(self, node: Node) -> bool:
        if is_first := not self._forgers:
            self._forgers.add(node.key)
            forge_claims(self._world, node)
        return is_first

    def _vanish(self, node: Node) -> bool:
        if len(self.vanished) + 1 == len(self._world.nodes):
            return False
        self.vanished.add(node.key)
        node.on_crash = lambda: None
        return True

    def _cheat(self, node: Node) -> bool:
        if not node.peer or self._world.promises.cheats or len(self._world.nodes) < 2:
            return False
        cheat(self._world, node, self._random.choice(CHEATS), node.peer.step + 1)
        return True

    def _impatience(self, _node: Node) -> bool:
        return any(
            press_continue(self._world, node) for node in self._world.nodes if self._random.random() < 0.5
        )
