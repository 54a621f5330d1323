from random import Random

import pytest

from roborally.bots.move_table import MoveTable, Pose
from roborally.courses.builder import BoardBuilder
from roborally.courses.checks.docks import in_a_beam
from roborally.courses.checks.reach import PHASES, Reach
from roborally.courses.drawing import SYMBOLS
from roborally.engine.board import Dock, Laser, Pusher
from roborally.engine.cards import PRIORITIES
from roborally.engine.geometry import Direction, Square


def jumble(seed):
    """A small board, crowded with every element in any order."""
    rng, builder, ways = Random(seed), BoardBuilder(5, 4), list(Direction)
    builder.add_dock(Square(0, 0), 1, Direction.E)
    builder.add_flag(Square(0, 0), 1)
    for square in [Square(x, y) for x in range(5) for y in range(4)][1:]:
        if rng.random() < 0.8:
            builder.lay(square, rng.choice(list(SYMBOLS)))
        for way in ways:
            if rng.random() < 0.05:
                builder.add_wall(square, way)
            if rng.random() < 0.12:
                builder.hang(Pusher(square, way, tuple(sorted(rng.sample(range(1, 6), 3)))))
            if rng.random() < 0.02:
                builder.hang(Laser(square, way))
    return builder.board()


@pytest.mark.parametrize("seed", range(12))
def test_every_move_is_the_engines(seed):
    board = jumble(seed)
    move_table, reach, lit = MoveTable(board), Reach(board), in_a_beam(board)
    standing = [square for square in board.squares() if not board.is_fatal(square)]
    bits = {Pose(square, way): reach.docked(Dock(square, way)) for square in standing for way in Direction}

    for phase in PHASES:
        falling = 0
        for kind, cards in PRIORITIES.items():
            sources = dict.fromkeys(bits, 0)
            for pose, bit in bits.items():
                outcome = move_table.step(pose, cards[0], phase + 1)
                assert reach.played(bit, phase, [kind]) == (bits[outcome.pose] if outcome else 0)
                if outcome:
                    assert bool(outcome.damage) == (outcome.pose.square in lit)
                    sources[outcome.pose] |= bit
                else:
                    falling |= bit
            assert {pose: reach.sources(bit, phase, [kind]) for pose, bit in bits.items()} == sources
        assert reach.can_fall(phase) == falling
