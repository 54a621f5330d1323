"""The card of an Option that has just been drawn. It never covers the board or the roster."""

from pygame import Rect

from roborally.presenter.panels.drawn_options import DrawnOption
from roborally.ui.common.option_card import draw_option_card, least_height
from roborally.ui.kit.canvas import cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import draw_button
from roborally.ui.race.keys import button_for
from roborally.ui.race.layout import Layout

BESIDE_THE_BOARD = 236  # the width that it takes from the board, where the log's place will not do
LOW_ROW = 32  # of the roster, while it makes room
HEAD, FOOT, MARGIN = 34, 32, 6
FULL_PICTURE = 100  # more than the least


def make_room(ui: Ui, layout: Layout, board: Rect, drawn: DrawnOption) -> tuple[Rect, list[Rect]]:
    """The places of the card and of the roster's rows.

    The card takes the log's place, under lower rows if need be. Failing that, it takes room off `board`.
    """
    if not layout.tray:
        least, seats = _least(ui, drawn, layout.log.w), len(layout.roster)
        if layout.log.h >= least:
            return layout.log, layout.roster
        column = layout.log.unionall(layout.roster)
        roster = cut(column, "top", seats * LOW_ROW, GAP)
        if column.h >= least:
            return column, rows(roster, seats)
    return cut(board, "left", BESIDE_THE_BOARD, GAP), layout.roster


def draw_drawn_option(ui: Ui, panel: Rect, drawn: DrawnOption) -> None:
    ui.box(panel)
    inner = panel.inflate(-2 * MARGIN, 0)
    inner.h = min(inner.h, _least(ui, drawn, panel.w) + FULL_PICTURE) - MARGIN
    ui.text(drawn.title, cut(inner, "top", HEAD).move(4, 0).midleft, bold(16), width=inner.w - 4)
    foot = cut(inner, "bottom", FOOT, MARGIN)
    draw_option_card(ui, inner, drawn.card)
    draw_button(ui, foot, button_for(drawn.dismiss))


def _least(ui: Ui, drawn: DrawnOption, width: int) -> int:
    return HEAD + least_height(ui, drawn.card, width - 2 * MARGIN) + FOOT + 2 * MARGIN
