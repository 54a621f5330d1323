"""The card of an Option that has just been drawn. It takes the log's place, and never covers the board."""

from pygame import Rect

from roborally.presenter.panels.drawn_options import DrawnOption
from roborally.ui.common.option_card import draw_option_card, least_height
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import draw_button
from roborally.ui.race.keys import button_for
from roborally.ui.race.layout import Layout

BESIDE_THE_BOARD = 236  # the width that it takes from the board, where the log is in a tray
HEAD, FOOT, MARGIN = 34, 32, 6
FULL_PICTURE = 100  # more than the least


def place_for(ui: Ui, layout: Layout, board: Rect, drawn: DrawnOption) -> Rect:
    """It takes room off `board` in a tray. Elsewhere it hides as few rows of the roster as it can."""
    if layout.tray:
        return cut(board, "left", BESIDE_THE_BOARD, GAP)
    log, tops = layout.log, [layout.log.y, *(row.y for row in reversed(layout.roster))]
    top = next((y for y in tops if log.bottom - y >= _least(ui, drawn, log.w)), tops[-1])
    return Rect(log.x, top, log.w, log.bottom - top)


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
