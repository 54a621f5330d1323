"""Draws the topics of the rules that are a list to browse: Options, course rules, team games and timers."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from roborally.presenter.text.rules import CatalogueItem
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD

ACROSS = 4


def draw_catalogue(
    ui: Ui, rect: Rect, items: dict[str, CatalogueItem], chosen: str, choose: Callable[[str], object]
) -> None:
    down = ceil(len(items) / ACROSS)
    grid = cut(rect, "top", min(rect.h - 72, down * 40), GAP)
    cells = (cell for row in rows(grid, down, 2) for cell in columns(row, ACROSS, 4))
    for cell, (key, item) in zip(cells, items.items(), strict=False):
        hovered = ui.add(Control(f"entry:{key}", cell.copy(), partial(choose, key), focusable=False))
        fill = theme.CHOSEN if key == chosen else theme.RAISED if hovered else theme.ROW
        ui.box(cell, fill, 6, theme.WHITE if key == chosen else None)
        ui.sprite(item.icon, cut(cell, "left", 32).center, 20, theme.GOOD)
        ui.text(item.name, cell.midleft, plain(14), width=cell.w - 2)
    icon, name, description = items[chosen]
    ui.sprite(icon, (cut(rect, "left", 56, PAD).centerx, rect.y + 32), 48, theme.GOOD)
    ui.text(name, cut(rect, "top", 24).midleft, bold(17), width=rect.w)
    ui.paragraph(description, rect, plain(14), theme.TEXT)
