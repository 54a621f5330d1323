"""Where the parts of a race go on the big screen."""

from typing import NamedTuple

from pygame import Rect

from roborally.engine.board import Board
from roborally.ui.kit.canvas import cut

GAP = 6
NARROWEST_COLUMN, WIDEST_COLUMN = 216, 250
WORTH_STRIPS = 1.15
LINE = 26  # of a heading


class Layout(NamedTuple):
    """The standings and the console stand beside the board, or as strips above and below a wide one."""

    is_wide: bool
    title: Rect | None
    standings: Rect
    invitation: Rect
    heading: Rect
    console: Rect
    board: Rect


def lay_out(area: Rect, board: Board) -> Layout:
    """In columns, unless strips make the squares much larger."""
    in_columns, in_strips = _in_columns(area.inflate(-16, -8), board), _in_strips(area.inflate(-12, -8))
    return (
        in_strips
        if _square(in_strips.board, board) > WORTH_STRIPS * _square(in_columns.board, board)
        else in_columns
    )


def _square(room: Rect, board: Board) -> float:
    return min(room.w / board.width, room.h / board.height)


def _in_columns(area: Rect, board: Board) -> Layout:
    spare = area.w - 2 * GAP - round(_square(area, board) * board.width)
    width = max(NARROWEST_COLUMN, min(WIDEST_COLUMN, spare // 2 - 2))
    left, right = (cut(area, side, width, GAP + 2).inflate(0, -6) for side in ("left", "right"))
    title, invitation, heading = (
        cut(left, "top", LINE, 4),
        cut(left, "bottom", 80, GAP),
        cut(right, "top", LINE, 4),
    )
    return Layout(False, title, left, invitation, heading, right, area)


def _in_strips(area: Rect) -> Layout:
    standings, below = cut(area, "top", 54, GAP), cut(area, "bottom", 92, GAP)
    invitation = below.copy()
    cut(below, "right", below.h, GAP)
    heading = cut(below, "top", 22, 2).move_to(w=300)
    return Layout(True, None, standings, invitation, heading, below, area)
