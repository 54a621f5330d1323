"""Docks that give their robot a bad start."""

from collections.abc import Iterator

from roborally.courses.checks.problem import Problem
from roborally.courses.checks.reach import Reach
from roborally.engine.board import Board
from roborally.engine.geometry import Square
from roborally.words import _


def dock_problems(reach: Reach) -> Iterator[Problem]:
    board = reach.board
    lit = reach.grid.on(in_a_beam(board))
    names = {dock.square: dock_name(number, dock.square) for number, dock in enumerate(board.docks, 1)}
    for dock in board.docks:
        square, name, docked = dock.square, names[dock.square], reach.docked(dock)
        if not reach.survives(docked):
            yield Problem(square, _("Every program falls from {dock}.").format(dock=name))
        if reach.idle(docked, phase=0) & lit:
            yield Problem(square, _("A laser fires at {dock}.").format(dock=name))
        if target := next((each for each in board.line_of_sight(square, dock.facing) if each in names), None):
            text = _("The robot at {dock} starts with its laser aimed at {target}.")
            yield Problem(square, text.format(dock=name, target=names[target]))


def dock_name(number: int, square: Square) -> str:
    return _("dock {number} on {square}").format(number=number, square=square)


def in_a_beam(board: Board) -> set[Square]:
    return {
        square
        for laser in board.lasers
        for square in (laser.square, *board.line_of_sight(laser.square, laser.toward))
    }
