import random
from typing import get_args

from msgspec.structs import replace

from roborally.courses import editing, toml_format
from roborally.courses.course import Course
from roborally.engine.board import Belt, Dock, Laser, Panel
from roborally.engine.geometry import Direction, Square
from roborally.ui.editor.document import obstacle
from roborally.ui.editor.tools import Brush, Stroke, Tool

N, E, S, W = Direction
BLANK = editing.blank_board()


def drawn(board, tool, start, *onward, **choices):
    stroke = Stroke(board, Brush(tool, **choices), Square(*start))
    for square in onward:
        stroke.reach(Square(*square))
    return stroke.result()


def belts(board):
    return {at: tile.toward for at in board.squares() if isinstance(tile := board.tile(at), Belt)}


def test_a_belt_follows_its_stroke_round_a_loop():
    loop = drawn(BLANK, "belt", (0, 0), (2, 0), (2, 1), (0, 1), (0, 0))
    assert belts(loop) == {(0, 0): E, (1, 0): E, (2, 0): S, (2, 1): W, (1, 1): W, (0, 1): N}


def test_going_back_shortens_a_belt():
    assert belts(drawn(BLANK, "belt", (0, 0), (5, 0), (1, 0))) == {(0, 0): E, (1, 0): E}


def test_a_belt_joins_one_that_it_meets_and_reverses_one_that_it_runs_against():
    down = drawn(BLANK, "belt", (1, 0), (1, 1))
    assert belts(drawn(down, "belt", (0, 1), (1, 1))) == {(1, 0): S, (1, 1): S, (0, 1): E}
    assert belts(drawn(down, "belt", (1, 1), (1, 0))) == {(1, 0): N, (1, 1): N}


def test_a_click_turns_a_belt_or_a_dock_and_a_drag_moves_a_dock():
    assert belts(drawn(drawn(BLANK, "belt", (0, 0)), "belt", (0, 0))) == {(0, 0): E}
    assert drawn(BLANK, "dock", (5, 14)).docks[0] == Dock(Square(5, 14), E)
    assert drawn(BLANK, "dock", (6, 14), (0, 0)).docks[1] == Dock(Square(0, 0), N)


def test_a_laser_comes_down_with_its_wall_from_either_side():
    hung = drawn(BLANK, "laser", (3, 3), facing=E, beams=2)
    assert hung.lasers == (Laser(Square(3, 3), E, 2),)
    assert hung.has_wall(Square(2, 3), E)
    assert drawn(hung, "wall", (2, 3), facing=E) == BLANK


def test_a_board_is_square_and_stays_inside_the_course():
    assert drawn(BLANK, "panel", (11, 15), (0, -1)).panels == (Panel(0, 4, 12),)


def test_a_row_at_the_top_moves_everything_down():
    taller = editing.move_edge(BLANK, N, 1)
    assert (taller.height, taller.flags) == (17, (Square(6, 3),))
    assert editing.move_edge(taller, N, -1) == BLANK


def test_whatever_is_drawn_reads_back_from_its_file():
    dice, board, saved = random.Random(1), BLANK, 0
    for _ in range(600):
        path = [
            (dice.randrange(board.width), dice.randrange(board.height)) for _ in range(dice.randint(1, 3))
        ]
        board = drawn(board, dice.choice(get_args(Tool)[:-1]), *path, facing=dice.choice([*Direction]))
        board = editing.move_edge(
            board, dice.choice([*Direction]), -1 if board.width + board.height > 16 else 1
        )
        if not obstacle(board):
            read = toml_format.parse(toml_format.dumps(Course("Scribble", board))).board
            ours = replace(board, lasers=tuple(sorted(board.lasers)), pushers=tuple(sorted(board.pushers)))
            assert replace(read, walls=()) == replace(ours, walls=())
            assert all(
                read.has_wall(at, side) == board.has_wall(at, side)
                for at in board.squares()
                for side in Direction
            )
            saved += 1
    assert saved > 100
