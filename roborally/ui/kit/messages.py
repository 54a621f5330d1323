"""Draws a message with its buttons: as a panel, a banner or a dialog."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import pygame
from pygame import Rect

from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, flow, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD, Color, mix
from roborally.ui.kit.widgets import Button, button_width, draw_button


@dataclass(frozen=True)
class MessageBox:
    """A message with its buttons, to be drawn as a panel, a banner or a dialog."""

    title: str
    text: str = ""
    buttons: Sequence[Button] = ()
    icon: str = "icon-warning"
    color: Color | None = theme.GOLD  # None leaves the icon its own colours


def draw_panel(ui: Ui, rect: Rect, message: MessageBox) -> None:
    """Fills a panel: from the top down if it is tall, and from the left if it is a tray."""
    ui.box(rect)
    if rect.h < 200:
        _draw_across(ui, rect.inflate(-2 * PAD, -2 * GAP), message)
    else:
        _draw_down(ui, rect.inflate(-2 * PAD, -2 * PAD), message)


def _draw_across(ui: Ui, inner: Rect, message: MessageBox) -> None:
    if buttons := message.buttons:
        down = 3 if len(buttons) > 6 else min(2, len(buttons))
        across = ceil(len(buttons) / down)
        width = max(button_width(ui, each) for each in buttons) + GAP
        grid = cut(inner, "right", min(across * width, inner.w * 7 // 10), PAD)
        grid.inflate_ip(0, min(0, 52 * down - 6 - grid.h))
        cells = [cell for column in columns(grid, across, GAP) for cell in rows(column, down, GAP)]
        for cell, button in zip(cells, buttons, strict=False):
            draw_button(ui, cell, button)
    ui.sprite(message.icon, cut(inner, "left", 56, PAD).center, 48, message.color)
    inner.inflate_ip(0, min(0, 30 + ui.paragraph_height(message.text, plain(14), inner.w) - inner.h))
    ui.text(message.title, cut(inner, "top", 30).midleft, bold(18), width=inner.w)
    ui.paragraph(message.text, inner, plain(14))


def _draw_down(ui: Ui, inner: Rect, message: MessageBox) -> None:
    title_height = ui.paragraph_height(message.title, bold(20), inner.w)
    text_height = ui.paragraph_height(message.text, plain(14), inner.w)
    button_height = 44 if len(message.buttons) < 8 else 38
    spare = inner.h - title_height - text_height - GAP - len(message.buttons) * (button_height + GAP) - PAD
    icon = min(56 if message.color else 96, spare - PAD)
    cut(inner, "top", max(0, spare - icon - PAD) // 2)
    if icon >= 28:
        ui.sprite(message.icon, cut(inner, "top", icon, PAD).center, icon, message.color)
    ui.paragraph(message.title, cut(inner, "top", title_height, GAP), bold(20), theme.TEXT, "center")
    ui.paragraph(message.text, cut(inner, "top", text_height, PAD), plain(14), anchor="center")
    for button in message.buttons:
        draw_button(ui, cut(inner, "top", button_height, GAP), button, 15)


def draw_banner(ui: Ui, area: Rect, message: MessageBox) -> None:
    """Takes the room that it needs off the top of `area`, and so covers nothing."""
    widths = [button_width(ui, each) for each in message.buttons]
    buttons_width = sum(widths) + GAP * len(widths)
    beside = area.w - buttons_width > 420
    text_width = area.w - 40 - PAD - (buttons_width if beside else 0)
    height = 20 + ui.paragraph_height(message.title, bold(15), text_width)
    height += ui.paragraph_height(message.text, plain(13), text_width)
    cells = flow(widths, buttons_width if beside else text_width, 32, GAP, 6)
    rect = cut(area, "top", max(50, height + (cells[-1].bottom + 6 if cells and not beside else 0)), GAP)
    color = message.color or theme.GOLD
    ui.box(rect, mix(theme.PANEL, color, 0.14), edge=mix(theme.PANEL, color, 0.5))
    ui.sprite(message.icon, (rect.x + 21, rect.y + 21), 19, message.color)
    words = Rect(rect.x + 40, rect.y + 10, text_width, height)
    words.y = ui.paragraph(message.title, words, bold(15), color)
    ui.paragraph(message.text, words, plain(13), theme.TEXT)
    corner = (rect.right - buttons_width - 2, rect.centery - 16) if beside else (words.x, rect.y + height - 4)
    for cell, button in zip(cells, message.buttons, strict=True):
        draw_button(ui, cell.move(corner), button)


def draw_dialog(ui: Ui, message: MessageBox, body_height: int = 0, width: int = 620) -> Rect:
    """Draws over a dimmed screen that takes no more input. Returns the room left for a body."""
    ui.begin_modal()
    ui.surface.fill((90, 90, 100), special_flags=pygame.BLEND_RGB_MULT)
    text_height = ui.paragraph_height(message.text, plain(15), width - 56)
    rect = around(ui.area.center, width, min(ui.area.h - 16, 160 + text_height + body_height))
    ui.box(rect, edge=theme.LINE, radius=14)
    inner = rect.inflate(-56, -48)
    heading, footer = cut(inner, "top", 34, PAD), cut(inner, "bottom", 44, 20)
    ui.sprite(message.icon, cut(heading, "left", 28, 12).center, 28, message.color)
    ui.text(message.title, heading.midleft, bold(24), width=heading.w)
    body = cut(inner, "bottom", body_height)
    ui.paragraph(message.text, inner, plain(15), mix(theme.MUTED, theme.TEXT, 0.5))
    widths = [max(120, button_width(ui, each)) for each in message.buttons]
    footer = cut(footer, "right", sum(widths) + GAP * (len(widths) - 1))
    for each, button in zip(widths, message.buttons, strict=True):
        draw_button(ui, cut(footer, "left", each, GAP), button)
    return body


class DialogScreen:
    """A screen that is only a dialog."""

    def __init__(self, message: MessageBox) -> None:
        self._message = message

    def update(self, elapsed_ms: int) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        draw_dialog(ui, self._message, width=760)
