"""The console at a roll call: each person, here or not, and the way on."""

from math import ceil

from pygame import Rect

from roborally.presenter.panels.roll_call import RollCallPanel, RollCallRow
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import draw_panel
from roborally.ui.kit.theme import GAP
from roborally.ui.race.keys import box_for
from roborally.ui.race.layout import Layout

ROW = 42
ROWS_IN_A_TRAY = 3


def draw_roll_call(ui: Ui, layout: Layout, panel: RollCallPanel) -> None:
    console, count = layout.console.copy(), len(panel.rows)
    if count:
        if layout.tray:
            across = ceil(count / ROWS_IN_A_TRAY)
            area = cut(console, "left", min(across * 200, console.w * 4 // 10), GAP)
        else:
            across = 1 if count <= 4 else 2
            area = cut(console, "top", ceil(count / across) * ROW + 2 * GAP, GAP)
        ui.box(area)
        lines = rows(area.inflate(-2 * GAP, -2 * GAP), ceil(count / across), 0)
        cells = (cell for line in lines for cell in columns(line, across, GAP))
        for cell, row in zip(cells, panel.rows, strict=False):
            _draw_row(ui, cell, row)
    draw_panel(ui, console, box_for(panel.message))


def _draw_row(ui: Ui, cell: Rect, row: RollCallRow) -> None:
    ui.sprite(f"robot-{row.model}", cut(cell, "left", 32, GAP).center, 30)
    color = color_of(row.status.tone)
    ui.text(row.name, (cell.x, cell.centery - 8), bold(15), theme.TEXT, width=cell.w)
    ui.sprite(row.status.icon or "icon-person", (cell.x + 6, cell.centery + 9), 12, color)
    ui.text(row.status.text, (cell.x + 17, cell.centery + 9), plain(12), color, width=cell.w - 17)
