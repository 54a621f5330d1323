"""While nothing moves: the clock, and whom the room is waiting for."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.big_screen.waiting import CrewRow, Waiting
from roborally.ui.big_screen.lettering import draw_name, draw_status, largest_style, status_width
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import draw_button
from roborally.ui.race.panels.timer import color_of_clock, ring

ROW, TALL_ROW, ROW_GAP = 26, 42, 3
BUTTON = 26


def draw_waiting(ui: Ui, rect: Rect, waiting: Waiting) -> None:
    ui.box(rect, theme.RAISED)
    inner = rect.inflate(-18, -10)
    dial = cut(inner, "left", min(inner.h - 2, 84) if waiting.clock else 40, 10)
    if face := waiting.clock:
        share = min(1, face.clock.seconds / face.clock.total)
        ui.place(ring(round(dial.w * ui.scale), share, color_of_clock(face)), dial.center)
        ui.text(
            str(face.clock.seconds), dial.center, bold(dial.w * 4 // 9), theme.TEXT, "center", dial.w * 0.7
        )
    else:
        ui.sprite("icon-thinking", dial.center, dial.w, theme.GOLD)
    advice = ui.paragraph_height(waiting.advice, plain(12), inner.w)
    style = largest_style(ui, waiting.title, inner.inflate(0, -advice), 20)
    inner.inflate_ip(0, min(0, ui.paragraph_height(waiting.title, style, inner.w) + advice - inner.h))
    top = ui.paragraph(waiting.title, inner, style, theme.TEXT)
    ui.paragraph(waiting.advice, inner.move_to(y=top, h=advice), plain(12))


def draw_notice(ui: Ui, area: Rect, message: MessageBox) -> None:
    """Takes the room that it needs off the top of a column."""
    width, color = area.w - 18, message.color or theme.GOLD
    title = ui.paragraph_height(message.title, bold(15), width - 24)
    text = ui.paragraph_height(message.text, plain(12), width)
    rect = cut(area, "top", min(area.h, title + text + (BUTTON + 5) * len(message.buttons) + 20), 6)
    ui.box(rect, theme.mix(theme.PANEL, color, 0.14), edge=color, line=1.5)
    inner = rect.inflate(-18, -16)
    for button in reversed(message.buttons):
        draw_button(ui, cut(inner, "bottom", BUTTON, 5), button, 13)
    head = cut(inner, "top", title, 4)
    ui.sprite(message.icon, (cut(head, "left", 18, 6).centerx, head.y + 11), 17, message.color)
    ui.paragraph(message.title, head, bold(15), color)
    ui.paragraph(message.text, inner, plain(12), theme.TEXT)


def draw_crew(ui: Ui, area: Rect, crew: Sequence[CrewRow], as_strip: bool) -> None:
    """Those who are awaited are drawn larger, as far as there is room."""
    if as_strip:
        for cell, row in zip(columns(area, MAX_ROBOTS, ROW_GAP), crew, strict=False):
            ui.reuse(_draw_cell, cell, row)
        return
    heights = [TALL_ROW if row.is_awaited else ROW for row in crew]
    share = min(1, (area.h - ROW_GAP * (len(crew) - 1)) / max(1, sum(heights)))
    for height, row in zip(heights, crew, strict=True):
        if area.h >= (height := max(16, int(height * share))):
            ui.reuse(_draw_row, cut(area, "top", height, ROW_GAP), row)


def _draw_ground(ui: Ui, rect: Rect, row: CrewRow) -> None:
    ui.box(rect, theme.mix(theme.PANEL, color_of(row.model), 0.3 * row.is_awaited), 7)


def _draw_row(ui: Ui, rect: Rect, row: CrewRow) -> None:
    _draw_ground(ui, rect, row)
    inner = rect.inflate(-12, -4)
    ui.sprite(f"robot-{row.model}", cut(inner, "left", 32, 5).center, min(inner.h, 36))
    status = cut(inner, "right", status_width(ui, row.status), 4)
    draw_status(ui, row.status, status, theme.TEXT if row.is_awaited else None)
    size, color = (min(18, rect.h * 2 // 3), theme.TEXT) if row.is_awaited else (13, theme.MUTED)
    draw_name(ui, row.name, inner.midleft, max(12, size), inner.w, color)


def _draw_cell(ui: Ui, rect: Rect, row: CrewRow) -> None:
    _draw_ground(ui, rect, row)
    inner = rect.inflate(-4, -6)
    color = theme.TEXT if row.is_awaited else theme.MUTED
    draw_name(ui, row.name, cut(inner, "top", 16).center, 12, rect.w - 2, color, "center")
    if row.status.icon:
        tint = theme.TEXT if row.is_awaited else color_of(row.status.tone)
        ui.sprite(row.status.icon, cut(inner, "bottom", 14).center, 15, tint)
    ui.sprite(f"robot-{row.model}", inner.center, min(inner.size))
