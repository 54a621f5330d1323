"""The editor's tools, and the choices for the one in hand."""

from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from roborally.engine.cards import REGISTERS
from roborally.engine.geometry import Direction
from roborally.ui.board.floor import quarters
from roborally.ui.editor.tools import Brush, Tool
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.keyboard import key_name
from roborally.ui.kit.widgets import Button, keycap, pressable
from roborally.words import _

ACROSS, DOWN = 3, 5
ICONS = {"panel": "icon-panel", "erase": "icon-erase", "move": "icon-move"}
DIRECTED = ("belt", "express", "wall", "laser", "pusher", "dock")
MOST_BEAMS = 3


class ToolInfo(NamedTuple):
    key: int
    name: str
    hint: str


def _tools() -> dict[Tool, ToolInfo]:
    belt = _("Drag, and it follows your stroke. Click one to turn it.")
    paint = _("Click a square, or drag over several.")
    hang = _("Click near the edge that it hangs on. The same click takes it down.")
    return {
        "belt": ToolInfo(pygame.K_b, _("Belt"), belt),
        "express": ToolInfo(pygame.K_e, _("Express belt"), belt),
        "pit": ToolInfo(pygame.K_p, _("Pit"), paint),
        "wall": ToolInfo(pygame.K_w, _("Wall"), _("Click an edge, or drag along it. Again takes it away.")),
        "laser": ToolInfo(pygame.K_l, _("Laser"), hang),
        "pusher": ToolInfo(pygame.K_k, _("Pusher"), hang),
        "gear-left": ToolInfo(pygame.K_g, _("Gear, turning left"), paint),
        "gear-right": ToolInfo(pygame.K_h, _("Gear, turning right"), paint),
        "repair": ToolInfo(pygame.K_i, _("Repair site"), paint),
        "flag": ToolInfo(
            pygame.K_f, _("Flag"), _("Click to add the next, up to eight. Drag one to move it.")
        ),
        "dock": ToolInfo(
            pygame.K_d, _("Dock"), _("Click to add, up to eight. Click one to turn it, or drag it.")
        ),
        "upgrade": ToolInfo(pygame.K_u, _("Upgrade site"), paint),
        "erase": ToolInfo(
            pygame.K_x, _("Eraser"), _("Takes everything off a square. So does the Delete key.")
        ),
        "move": ToolInfo(
            pygame.K_m, _("Move the view"), _("Zoom in with the wheel, and drag the board about.")
        ),
        "panel": ToolInfo(
            pygame.K_a,
            _("Mark out a board"),
            _("For rotating boards and capture the flag. Drag from corner to corner; click to remove."),
        ),
    }


def draw_palette(ui: Ui, rect: Rect, brush: Brush) -> None:
    ui.box(rect)
    inner, tools = rect.inflate(-24, -24), _tools()
    grid = cut(inner, "top", min(DOWN * inner.w // ACROSS, inner.h - 214), 10)
    cells = [cell for row in rows(grid, DOWN, 6) for cell in columns(row, ACROSS, 6)]
    for cell, (tool, info) in zip(cells, tools.items(), strict=True):
        button = Button(f"tool:{tool}", info.name, partial(setattr, brush, "tool", tool), info.key)
        _draw_cell(ui, cell, button, tool == brush.tool)
        size = min(cell.size) - 12
        if tool in ICONS:
            ui.sprite(ICONS[tool], cell.center, size * 0.62, theme.TEXT)
        else:
            ui.sprite("floor", cell.center, size)
            ui.place(tool_picture(tool, round(size * ui.scale), Direction.N, 1, 1), cell.center)
        keycap(ui, info.key, (cell.right - 2, cell.bottom - 11))
        ui.explain(cell, f"{info.name} ({key_name(info.key)})", button.name)
    info = tools[brush.tool]
    ui.text(info.name, cut(inner, "top", 24, 2).midleft, bold(16), theme.GOLD, width=inner.w)
    inner.top = ui.paragraph(info.hint, inner, plain(13)) + 4
    if brush.tool in DIRECTED:
        _draw_facings(ui, inner, brush)
    if brush.tool == "laser":
        for number, cell in _numbers(ui, inner, _("Beams"), MOST_BEAMS):
            _draw_number(ui, cell, number, partial(setattr, brush, "beams", number), number == brush.beams)
    if brush.tool == "pusher":
        for number, cell in _numbers(ui, inner, _("Phases"), REGISTERS):
            phases = tuple(sorted({*brush.phases} ^ {number})) or brush.phases
            _draw_number(ui, cell, number, partial(setattr, brush, "phases", phases), number in brush.phases)


@lru_cache(64)
def tool_picture(tool: Tool, size: int, facing: Direction, beams: int, opacity: float) -> Surface:
    """What a click would put on a square."""
    layers = {
        "laser": [(f"beam-{beams}", 0), (f"laser-{beams}", 0), ("wall", 2)],
        "pusher": [("pusher", 0), ("wall", 2)],
        "pit": [("pit", 0), *(("pit-rim", side) for side in range(4))],
    }.get(tool, [] if tool in ICONS else [(tool, 0)])
    turns = quarters(facing) if tool in DIRECTED else 0
    picture = Surface((size, size), pygame.SRCALPHA)
    for name, own_turns in layers:
        picture.blit(art.sprite(name, size, None, own_turns + turns))
    return art.faded(picture, opacity)


def _draw_cell(ui: Ui, cell: Rect, button: Button, chosen: bool) -> None:
    hovered = pressable(ui, cell, button)
    fill = theme.CHOSEN if chosen else theme.BUTTON if hovered else theme.RAISED
    ui.box(cell, fill, 8, theme.GOLD if chosen else None, 2)


def _draw_facings(ui: Ui, inner: Rect, brush: Brush) -> None:
    head = cut(inner, "top", 24)
    ui.caption(_("Direction"), head.midleft)
    keycap(ui, pygame.K_r, head.midright)
    ui.shortcut(pygame.K_r, partial(setattr, brush, "facing", brush.facing.turned(1)))
    for cell, facing in zip(columns(cut(inner, "top", 28, 4), 4, 4), Direction, strict=True):
        button = Button(f"facing:{facing}", "", partial(setattr, brush, "facing", facing))
        _draw_cell(ui, cell, button, facing == brush.facing)
        ui.sprite("icon-next", cell.center, 14, theme.TEXT, quarters(facing) - 1)


def _numbers(ui: Ui, inner: Rect, caption: str, count: int) -> list[tuple[int, Rect]]:
    ui.caption(caption, cut(inner, "top", 24).midleft)
    return list(enumerate(columns(cut(inner, "top", 28), count, 4), 1))


def _draw_number(ui: Ui, cell: Rect, number: int, action: partial[None], chosen: bool) -> None:
    _draw_cell(ui, cell, Button(f"number:{number}", "", action, pygame.K_0 + number), chosen)
    ui.text(str(number), cell.center, bold(14), theme.TEXT if chosen else theme.MUTED, "center")
