"""Where a lone robot can get to, with any cards that it likes.

The engine moves one robot at a time, which takes seconds on a large board. This moves every possible robot at
once, and a test holds each of its moves to the engine's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import cycle
from operator import or_

from roborally.courses.checks.poses import BitGrid, Part, PoseMap, Poses
from roborally.engine.board import Belt, Board, Dock, Gear, Pit, Tile
from roborally.engine.cards import REGISTERS, Kind
from roborally.engine.geometry import Direction, Square

PHASES = range(REGISTERS)  # from 0
ByPhase = Sequence[Poses]  # as each phase begins


class Reach:
    """A search over the poses that a lone robot can get to on one board, forward or backward."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = grid = BitGrid(board.width, board.height)
        laid = defaultdict[Tile | None, list[Square]](list)
        for square in board.squares():
            laid[board.tile(square)].append(square)
        self._tiles = defaultdict(int, {tile: grid.on(squares) for tile, squares in laid.items()})
        self.ground = sum(self._tiles.values()) & ~self._tiles[Pit()]
        walls = {side: grid.on(w.square for w in board.walls if w.side == side) for side in Direction}
        self._open = {side: ~(walls[side] | grid.behind(walls[side.opposite], side)) for side in Direction}

        forward, back = self._step(quarters=0), self._step(quarters=2)
        self._cards = {
            kind: [self._motion([(self.ground, None, kind.quarters)])]
            if kind.quarters
            else [forward if kind.squares > 0 else back] * abs(kind.squares)
            for kind in Kind
        }
        self.belts = [self._belts(speeds=[True]), self._belts(speeds=[True, False])]
        gears = self._motion((self._tiles[Gear(quarters)], None, quarters) for quarters in (1, -1))
        self._floors = [[*self.belts, self._pushers(phase + 1), gears] for phase in PHASES]

    def docked(self, dock: Dock) -> Poses:
        return self.grid.on([dock.square]) & self.grid.facing[dock.facing]

    def idle(self, poses: Poses, phase: int) -> Poses:
        """Where the floor alone leaves them."""
        return after(self._floors[phase], poses)

    def played(self, poses: Poses, phase: int, kinds: Iterable[Kind] = Kind) -> Poses:
        """Where a phase can leave them."""
        return self.idle(joined(after(self._cards[kind], poses) for kind in kinds), phase)

    def sources(self, poses: Poses, phase: int, kinds: Iterable[Kind] = Kind) -> Poses:
        """Those that a phase can leave here."""
        carried = before(self._floors[phase], poses)
        return joined(before(self._cards[kind], carried) for kind in kinds)

    def can_fall(self, phase: int) -> Poses:
        return joined(self.ground & ~self.sources(self.ground, phase, [kind]) for kind in Kind)

    def survives(self, poses: Poses) -> bool:
        """Whether any cards at all get one of them through a round."""
        return bool(reduce(self.played, PHASES, poses))

    def onward(self, starts: ByPhase) -> ByPhase:
        """These, and all that they can lead to."""
        seen = [0] * REGISTERS
        for _ in _spread(seen, starts, PHASES, self.played):
            pass
        return seen

    def leading_to(self, ends: ByPhase) -> ByPhase:
        """These, and all that can lead to them."""
        seen = [0] * REGISTERS
        for _ in _spread(seen, ends, PHASES[::-1], lambda poses, phase: self.sources(poses, phase - 1)):
            pass
        return seen

    def can_stop_on(self, goal: Poses, starts: ByPhase) -> bool:
        """Whether any cards end a phase there. A way on foot is not enough, as a belt may carry it off."""
        return any(poses & goal for poses in _spread([0] * REGISTERS, starts, PHASES, self.played))

    def _motion(self, parts: Iterable[Part]) -> PoseMap:
        return self.grid.motion(self.ground, parts)

    def _step(self, quarters: int) -> PoseMap:
        ways = {facing: facing.turned(quarters) for facing in Direction}
        return self._motion((self.grid.facing[each] & self._open[way], way, 0) for each, way in ways.items())

    def _belts(self, speeds: Sequence[bool]) -> PoseMap:
        parts: list[Part] = []
        for way in Direction:
            riders = joined(self._tiles[Belt(way, express)] for express in speeds) & self._open[way]
            for bend in (1, -1):
                onto = joined(self._tiles[Belt(way.turned(bend), express)] for express in (True, False))
                turning = riders & self.grid.behind(onto, way)
                parts.append((turning, way, bend))
                riders &= ~turning
            parts.append((riders, way, 0))
        return self._motion(parts)

    def _pushers(self, number: int) -> PoseMap:
        """Two that push the same robot cancel."""
        active = [each for each in self.board.pushers if number in each.phases]
        pushed = {
            way: self.grid.on(each.square for each in active if each.toward == way) & self._open[way]
            for way in Direction
        }
        return self._motion(
            (pushed[way] & ~joined(pushed[other] for other in Direction if other != way), way, 0)
            for way in Direction
        )


def joined(sets: Iterable[Poses]) -> Poses:
    return reduce(or_, sets, 0)


def after(motions: Sequence[PoseMap], poses: Poses) -> Poses:
    for motion in motions:
        poses = motion.after(poses)
    return poses


def before(motions: Sequence[PoseMap], poses: Poses) -> Poses:
    for motion in reversed(motions):
        poses = motion.before(poses)
    return poses


def as_a_round_begins(poses: Poses) -> ByPhase:
    return [poses] + [0] * (REGISTERS - 1)


def in_any_phase(poses: Poses) -> ByPhase:
    return [poses] * REGISTERS


def _spread(
    seen: list[Poses], starts: ByPhase, order: range, step: Callable[[Poses, int], Poses]
) -> Iterator[Poses]:
    """Fills in `seen` phase by phase, and yields what each step arrives at."""
    front = 0
    for count, phase in enumerate(cycle(order)):
        front = (front | starts[phase]) & ~seen[phase]
        if not front and count >= REGISTERS:
            return
        seen[phase] |= front
        yield (front := step(front, phase))
