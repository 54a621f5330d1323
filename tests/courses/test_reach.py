from random import Random

import pytest

from roborally.bots.atlas import Atlas, Pose
from roborally.courses.checks.docks import in_a_beam
from roborally.courses.checks.reach import PHASES, Reach
from roborally.courses.draft import Draft
from roborally.courses.drawing import SYMBOLS
from roborally.engine.board import Dock, Laser, Pusher
from roborally.engine.cards import PRIORITIES
from roborally.engine.geometry import Direction, Square


def jumble(seed):
    """A small board, crowded with every element in any order."""
    luck, draft, ways = Random(seed), Draft(5, 4), list(Direction)
    draft.add_dock(Square(0, 0), 1, Direction.E)
    draft.add_flag(Square(0, 0), 1)
    for square in [Square(x, y) for x in range(5) for y in range(4)][1:]:
        if luck.random() < 0.8:
            draft.lay(square, luck.choice(list(SYMBOLS)))
        for way in ways:
            if luck.random() < 0.05:
                draft.add_wall(square, way)
            if luck.random() < 0.12:
                draft.hang(Pusher(square, way, tuple(sorted(luck.sample(range(1, 6), 3)))))
            if luck.random() < 0.02:
                draft.hang(Laser(square, way))
    return draft.board()


@pytest.mark.parametrize("seed", range(12))
def test_every_move_is_the_engines(seed):
    board = jumble(seed)
    atlas, reach, lit = Atlas(board), Reach(board), in_a_beam(board)
    standing = [square for square in board.squares() if not board.is_fatal(square)]
    bits = {Pose(square, way): reach.docked(Dock(square, way)) for square in standing for way in Direction}

    for phase in PHASES:
        falling = 0
        for kind, cards in PRIORITIES.items():
            sources = dict.fromkeys(bits, 0)
            for pose, bit in bits.items():
                outcome = atlas.step(pose, cards[0], phase + 1)
                assert reach.played(bit, phase, [kind]) == (bits[outcome.pose] if outcome else 0)
                if outcome:
                    assert bool(outcome.damage) == (outcome.pose.square in lit)
                    sources[outcome.pose] |= bit
                else:
                    falling |= bit
            assert {pose: reach.sources(bit, phase, [kind]) for pose, bit in bits.items()} == sources
        assert reach.can_fall(phase) == falling
