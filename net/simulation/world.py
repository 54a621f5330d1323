"""Simulated computers, and the wires between them."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from itertools import combinations, count
from random import Random
from typing import Any, NamedTuple

from net.hashing import digest
from net.identity import Identity, Key
from net.peer import Output, Peer
from net.record.entries import RECORD_FORMAT, Founding, RecordEntry
from net.record.ledger import Ledger
from net.record.private_state import PrivateState
from net.simulation.promises import Promises
from net.step.game_driver import NewGame, Shown

TICK = 0.5
GRACE = 5.0
Action = Callable[[], None]


class Scenario(NamedTuple):
    """The game to simulate, and how its seats answer."""

    seats: int
    new_game: NewGame[Any]
    answer: Callable[[Any, int, Random], str]  # from the latest checkpoint, or None at the start, and a seat


class Person(Identity):
    """Whoever has a seat at the start. All that they sign is noted for the promises."""

    def __init__(self, seat: int, promises: Promises) -> None:
        super().__init__(bytes.fromhex(digest("person", seat)))
        self._promises = promises

    def sign(self, statement: str) -> bytes:
        self._promises.signed_by_people.add((self.key, statement))
        return super().sign(statement)


class Node:
    """A computer. Its disk outlives its process."""

    def __init__(self, secret: bytes, scenario: Scenario) -> None:
        self.key, self.scenario = Identity(secret).key, scenario
        self.entries: list[RecordEntry] = []
        self.memory = PrivateState(secret)
        self.peer: Peer[Any] | None = None
        self.checkpoint: Any = None
        self.thinking: set[tuple[int, int]] = set()
        self.asleep_until = 0.0
        self.will_flush = False
        self.on_crash: Action | None = None  # if set, it crashes part of the way through its next output
        self.on_signing: Action | None = None  # happens once, as its signature on a charter goes out
        self.tamper: Callable[[Key, bytes], bytes] = lambda _to, frame: frame


class World:
    """The computers of one game and the network between them, run as a queue of timed events."""

    def __init__(self, scenario: Scenario, peers: int, seed: int) -> None:
        self.random = Random(seed)
        self.now = 0.0
        self.nodes = [Node(self.random.randbytes(32), scenario) for _ in range(peers)]
        self.by_key = {node.key: node for node in self.nodes}
        keys = tuple(self.by_key)
        holders = (*keys, *[None] * (scenario.seats - peers))
        self.founding = Founding(RECORD_FORMAT, "simulated", str(seed), keys, holders, {})
        self.promises = Promises(self.founding, GRACE)
        self.people = [Person(seat, self.promises) for seat in range(peers)]
        self.promises.people = [*(each.key for each in self.people), *holders[peers:]]
        self.faults: Counter[str] = Counter()
        self.slowest_frame = 0.02
        self.longest_thought = 0.3
        self.holds_roll_calls = False  # after every restart, and not only after a stop
        self.on_stop: Callable[[Node], None] = lambda _node: None  # once a stop has closed that computer
        self.cut: Counter[frozenset[Key]] = Counter()  # pairs that cannot connect
        self.lossy: Counter[tuple[Key, Key]] = Counter()  # directions in which frames are lost
        self._links: dict[frozenset[Key], object] = {}
        self._arrivals: dict[tuple[Key, Key], float] = {}
        self._events: list[tuple[float, int, Action]] = []
        self._order = count()

    def begin(self) -> None:
        for node in self.nodes:
            self._switch_on(node)

    def add(self, node: Node) -> None:
        """Adds a computer to a game that has begun."""
        self.nodes.append(node)
        self.by_key[node.key] = node
        self._switch_on(node)

    def _switch_on(self, node: Node) -> None:
        self.start(node)
        self.after(self.random.uniform(0, TICK), partial(self._tick, node))

    def after(self, delay: float, action: Action) -> None:
        heapq.heappush(self._events, (self.now + delay, next(self._order), action))

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        """Runs for so many simulated seconds, or until the condition is true. Returns whether it is."""
        deadline = self.now + seconds
        while not until():
            if self._events[0][0] > deadline:
                self.now = deadline
                return False
            self.now, _, action = heapq.heappop(self._events)
            action()
        return True

    def running(self) -> Iterator[Peer[Any]]:
        return (node.peer for node in self.nodes if node.peer)

    def is_over(self) -> bool:
        return all(peer.is_over for peer in self.running())

    # Processes

    def start(self, node: Node) -> None:
        ledger = Ledger(self.founding)
        for entry in node.entries:
            ledger.add(entry)
        people = self.promises.people
        node.peer = Peer(ledger, copy(node.memory), node.scenario.new_game, self._nonce, GRACE, people)
        if self.holds_roll_calls and node.memory.process:
            node.peer.begin_roll_call()
        node.thinking, node.checkpoint, node.asleep_until = set(), None, 0.0
        self.rewire()
        self.flush_soon(node)

    def kill(self, node: Node) -> None:
        node.peer = None
        self.rewire()

    def quit(self, node: Node) -> None:
        if node.peer:
            node.peer.leave()
            self._flush(node)
            self.kill(node)

    def _nonce(self, _step: int, _seat: int) -> str:
        return digest(self.random.randbytes(32))

    def _tick(self, node: Node) -> None:
        self.after(TICK, partial(self._tick, node))
        if node.peer and self.now >= node.asleep_until:
            node.peer.tick(self.now)
            self._flush(node)
            if node.peer:
                self.promises.check_waiting(node.peer)

    def flush_soon(self, node: Node) -> None:
        """Has the node act on what came in. Like a real one, it may take in more first."""
        if not node.will_flush:
            node.will_flush = True
            self.after(0.01, partial(self._flush, node))

    def _flush(self, node: Node) -> None:
        node.will_flush = False
        if not (peer := node.peer):
            return
        output = peer.flush()
        has_signed = output.memory and not set(output.memory.signed) <= set(node.memory.signed)
        actions = self._actions(node, output)
        if node.on_crash and actions:
            on_crash, node.on_crash = node.on_crash, None
            actions = [
                *actions[: self.random.randrange(len(actions) + 1)],
                partial(self.kill, node),
                on_crash,
            ]
        for action in actions:
            action()
        if node.on_signing and has_signed:
            on_signing, node.on_signing = node.on_signing, None
            on_signing()
        if peer.may_close and node.peer:
            self.promises.note_stop(node.key, peer.stop_count)
            self.kill(node)
            self.on_stop(node)
        for seat in peer.unsealed():
            if (task := (peer.step, seat)) not in node.thinking:
                node.thinking.add(task)
                self.after(
                    self.random.uniform(0, self.longest_thought), partial(self._answer, node, peer, task)
                )

    def _actions(self, node: Node, output: Output[Any]) -> list[Action]:
        actions: list[Action] = [partial(self._append, node, entry) for entry in output.entries]
        if output.memory:
            actions.append(partial(setattr, node, "memory", output.memory))
        actions += [partial(self._send, node, to, frame) for to, frame in output.sends]
        return actions + [partial(self._show, node, shown) for shown in output.shown]

    def _append(self, node: Node, entry: RecordEntry) -> None:
        self.promises.check_entry(node.key, node.entries, entry)
        node.entries.append(entry)

    def _show(self, node: Node, shown: Shown[Any]) -> None:
        self.promises.check_shown(node.key, node.entries, shown)
        node.checkpoint = shown.checkpoints[-1] if shown.checkpoints else None

    def _answer(self, node: Node, peer: Peer[Any], task: tuple[int, int]) -> None:
        if node.peer is not peer:
            return
        if self.now < node.asleep_until:
            return self.after(node.asleep_until - self.now, partial(self._answer, node, peer, task))
        node.thinking.discard(task)
        index, seat = task
        if index == peer.step and seat in peer.unsealed():
            peer.answer(seat, node.scenario.answer(node.checkpoint, seat, self.random))
            self.promises.check_answer(node.key, index, seat)
        self.flush_soon(node)

    # Wires

    def rewire(self) -> None:
        """Connects every two processes that can reach each other, and no others."""
        for ends in combinations(self.nodes, 2):
            pair = frozenset(node.key for node in ends)
            wanted = all(node.peer for node in ends) and not self.cut[pair]
            if wanted == (pair in self._links):
                continue
            if wanted:
                self._links[pair] = object()
            else:
                del self._links[pair]
            for node, other in (ends, ends[::-1]):
                if node.peer:
                    (node.peer.link if wanted else node.peer.unlink)(other.key)
                    self.flush_soon(node)

    def _send(self, node: Node, to: Key, frame: bytes) -> None:
        self.promises.check_frame(node.key, frame)
        way, delay = (node.key, to), self.random.uniform(0, self.slowest_frame)
        # One link keeps its order; frames on different links overtake each other.
        arrival = self._arrivals[way] = max(self.now + delay, self._arrivals.get(way, 0.0) + 1e-6)
        link = self._links.get(frozenset(way))
        self.after(arrival - self.now, partial(self._deliver, way, link, node.tamper(to, frame)))

    def _deliver(self, way: tuple[Key, Key], link: object, frame: bytes) -> None:
        sender, node = way[0], self.by_key[way[1]]
        # What a process sent before it ended still arrives, now and then.
        sent_before_the_end = not self.by_key[sender].peer and self.random.random() < 0.7
        if (
            not node.peer
            or self.lossy[way]
            or not (self._links.get(frozenset(way), self) is link or sent_before_the_end)
        ):
            return
        if self.now < node.asleep_until:
            return self.after(node.asleep_until - self.now + 1e-9, partial(self._deliver, way, link, frame))
        node.peer.receive(sender, frame)
        self.flush_soon(node)
