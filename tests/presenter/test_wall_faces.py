"""A wall is drawn inside one of its two squares, so a run that changes sides has a kink."""

import pytest

from roborally.courses import drawing, editing, library
from roborally.engine.board import Wall
from roborally.engine.geometry import Direction, Square
from roborally.presenter.board.tiles import Art, layers_of
from roborally.ui.editor.tools import Brush, Stroke

BLANK = editing.blank_board()
FLAG = BLANK.flags[0]


def drawn(board):
    return {
        Wall(square, layer.toward)
        for square, layers in layers_of(board).items()
        for layer in layers
        if isinstance(layer, Art) and layer.name == "wall" and not layer.shadow
    }


def dragged(board, start, side, along):
    stroke = Stroke(board, Brush("wall", side), start)
    stroke.reach(start.step(along).step(along))
    return stroke.result()


@pytest.mark.parametrize("side", Direction)
def test_a_wall_that_is_dragged_past_a_flag_is_straight_and_leaves_the_flag_whole(side):
    along = side.turned(1)
    faces = drawn(dragged(BLANK, FLAG.step(along.opposite), side, along))
    assert [face.side for face in faces] == [side.opposite] * 3


def test_a_wall_that_is_drawn_on_from_its_other_side_is_straight():
    board = dragged(BLANK, Square(0, 5), Direction.S, Direction.E)
    board = dragged(board, Square(3, 6), Direction.N, Direction.E)
    assert len(drawn(board)) == 6
    assert len({face.square.y for face in drawn(board)}) == 1


def test_a_run_takes_the_side_of_the_laser_that_hangs_on_it():
    board = drawing.read("D1^ L1^ F1 \n +--+--+ + \n . . .")
    assert drawn(board) == {Wall(Square(0, 0), Direction.S), Wall(Square(1, 0), Direction.S)}


def test_a_run_between_two_flags_covers_neither():
    board = drawing.read("F1 . D1^ \n +--+--+--+ \n . . F2")
    assert len(drawn(board)) == 3
    assert not {face.square for face in drawn(board)} & {*board.flags}


def test_a_wall_with_a_laser_on_each_side_is_drawn_on_both():
    assert len(drawn(drawing.read("D1^ L1< L1> F1"))) == 2


def test_every_wall_of_the_built_in_courses_is_drawn_and_no_other():
    for course in library.built_in():
        edges = [
            {frozenset((each, each.other_face)) for each in walls}
            for walls in (drawn(course.board), course.board.walls)
        ]
        assert edges[0] == edges[1]
