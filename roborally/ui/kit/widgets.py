"""The few widgets from which every screen is made."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Literal, TypeVar

import pygame
from pygame import Rect
from pygame.typing import Point

from roborally.ui.kit import theme
from roborally.ui.kit.canvas import Anchor, around, columns, cut
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import Style, bold, plain
from roborally.ui.kit.keyboard import key_name
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.theme import Color, mix
from roborally.words import _

Value = TypeVar("Value")


@dataclass(frozen=True)
class Button:
    """What a button says and does. The functions below draw it in different shapes."""

    name: str
    label: str
    action: Action | None  # None greys it out
    key: int | None = None
    look: Literal["plain", "main", "danger"] = "plain"
    icon: str | None = None


def keycap_width(ui: Ui, key: int) -> int:
    return max(18, ui.measure(key_name(key), bold(12)) + 10)


def keycap(ui: Ui, key: int, at: Point, anchor: Anchor = "midright", on_gold: bool = False) -> Rect:
    rect = Rect(0, 0, keycap_width(ui, key), 18).move_to(**{anchor: at})
    ui.reuse(_draw_keycap, rect, key, on_gold)
    return rect


def _draw_keycap(ui: Ui, rect: Rect, key: int, on_gold: bool) -> None:
    if on_gold:
        ui.box(rect, mix(theme.GOLD, theme.INK, 0.14), 4, mix(theme.GOLD, theme.INK, 0.35))
    else:
        ui.box(rect, theme.INK, 4, theme.CHOSEN)
    ui.text(key_name(key), rect.center, bold(12), theme.INK if on_gold else theme.MUTED, "center")


def focus_ring(ui: Ui, name: str, rect: Rect, radius: int = theme.RADIUS) -> None:
    if ui.focus == name:
        ui.box(rect.inflate(6, 6), None, radius + 3, theme.WHITE, 2)


def pressable(ui: Ui, rect: Rect, button: Button) -> bool:
    """Makes `rect` act as the button, and returns whether the pointer is on it."""
    if not button.action:
        return False
    if button.key:
        ui.shortcut(button.key, button.action)
    focus_ring(ui, button.name, rect)
    return ui.add(Control(button.name, rect, button.action))


def button_face(ui: Ui, rect: Rect, button: Button) -> Color:
    """Draws a button with nothing on it, and returns the colour for its label."""
    fill, ink = {
        "plain": (theme.BUTTON, theme.TEXT),
        "main": (theme.GOLD, theme.INK),
        "danger": (mix(theme.PANEL, theme.DANGER, 0.3), theme.TEXT),
    }[button.look]
    if not button.action:
        ui.box(rect, theme.ROW, edge=mix(theme.ROW, fill, 0.5))
        return mix(theme.MUTED, fill, 0.35)
    ui.box(rect.move(0, 2), mix(fill, theme.WINDOW, 0.35 if button.look == "main" else 0.9))
    hovered = pressable(ui, rect, button)
    ui.box(rect, mix(fill, theme.WHITE, 0.12 if hovered else 0), edge=mix(fill, theme.WHITE, 0.1))
    return ink


def button_width(ui: Ui, button: Button) -> int:
    key = keycap_width(ui, button.key) + 8 if button.key else 0
    return ui.measure(button.label, bold(14)) + 28 + key + (22 if button.icon else 0)


def draw_button(ui: Ui, rect: Rect, button: Button, size: int = 14) -> None:
    ink = button_face(ui, rect, button)
    inner = rect.inflate(-12, 0)
    if button.key and button_width(ui, button) <= rect.w:
        on_gold = button.look == "main" and bool(button.action)
        inner.w = keycap(ui, button.key, (rect.right - 12, rect.centery), on_gold=on_gold).left - inner.x
    icon_room = 22 if button.icon else 0
    width = min(ui.measure(button.label, bold(size)), inner.w - icon_room)
    x = inner.centerx - (width + icon_room) / 2
    if button.icon:
        ui.sprite(button.icon, (x + 8, rect.centery), 16, ink)
    ui.text(button.label, (x + icon_room, rect.centery), bold(size), ink, width=width)


def icon_button(ui: Ui, rect: Rect, button: Button, quarters: int = 0, flat: bool = False) -> None:
    """The label is its tooltip."""
    if flat:
        ink = theme.TEXT if pressable(ui, rect, button) else theme.MUTED
    else:
        ink = button_face(ui, rect, button)
    ui.sprite(button.icon or "icon-next", rect.center, 16 if flat else 14, ink, quarters)
    tip = f"{button.label} ({key_name(button.key)})" if button.key else button.label
    ui.explain(rect, tip, button.name)


def link(ui: Ui, at: Point, button: Button, anchor: Anchor = "midleft") -> Rect:
    key_room = keycap_width(ui, button.key) + 7 if button.key else 0
    rect = Rect(0, 0, ui.measure(button.label, bold(14)) + key_room, 24).move_to(**{anchor: at})
    if button.key:
        keycap(ui, button.key, rect.midright)
    color = theme.GOLD if button.look == "main" else theme.MUTED
    hovered = pressable(ui, rect.inflate(10, 0), button)
    ui.text(button.label, rect.midleft, bold(14), theme.TEXT if hovered else color)
    return rect


def choice(
    ui: Ui,
    name: str,
    rect: Rect,
    options: Sequence[tuple[Value, str]],
    current: Value,
    choose: Callable[[Value], object] | None,
) -> None:
    """A row of options, one of them chosen. With no `choose` it is only shown."""
    values = [value for value, _label in options]
    ui.box(rect, theme.INK, 7)
    if choose:
        ui.add(Control(name, rect, adjust=lambda step: choose(neighbour(values, current, step))))
        focus_ring(ui, name, rect, 7)
    for cell, (value, label) in zip(columns(rect.inflate(-4, -4), len(options)), options, strict=True):
        hovered = choose and ui.add(Control(f"{name}:{value}", cell, partial(choose, value), focusable=False))
        if value == current:
            ui.box(cell, theme.CHOSEN if choose else theme.BUTTON, 6)
        color = theme.TEXT if value == current or hovered else theme.MUTED if choose else theme.FAINT
        ui.text(label, cell.center, bold(13) if value == current else plain(13), color, "center", cell.w - 2)


def neighbour(values: Sequence[Value], current: Value, step: int) -> Value:
    """The next value or the one before, stopping at the ends."""
    at = values.index(current) + step if current in values else 0
    return values[max(0, min(len(values) - 1, at))]


def switch(ui: Ui, rect: Rect, button: Button, on: bool) -> None:
    """A whole row that flips a switch."""
    pressable(ui, rect, button)
    track = Rect(rect.right - 42, rect.centery - 11, 42, 22)
    ui.box(track, theme.GOLD if on else theme.INK, 11, None if on else theme.CHOSEN)
    knob = track.x + 11 + ui.glide(button.name, 20 * on, 80)
    ui.disc((knob, track.centery), 16, theme.INK if on else theme.MUTED)
    right = keycap(ui, button.key, (track.x - 8, rect.centery)).x if button.key and button.action else track.x
    color = theme.GOLD if on else theme.TEXT if button.action else theme.MUTED
    ui.sprite("icon-power", (rect.x + 9, rect.centery), 17, color)
    ui.text(button.label, (rect.x + 24, rect.centery), bold(14), color, width=right - rect.x - 28)


def text_field(ui: Ui, name: str, rect: Rect, text_input: TextInput, style: Style, hint: str = "") -> None:
    focused = ui.focus == name
    hovered = ui.add(Control(name, rect, entry=text_input))
    ui.box(rect, theme.INK, 7, theme.GOLD if focused else theme.FAINT if hovered else theme.LINE)
    inner = rect.inflate(-16, -6)
    if not focused:
        color = theme.TEXT if text_input.text else theme.MUTED
        ui.text(text_input.text or hint, inner.midleft, style, color, width=inner.w)
        return
    before_caret = ui.measure(text_input.text[: text_input.caret], style)
    x = inner.x - max(0, before_caret + 2 - inner.w)
    ui.surface.set_clip(ui.pixels(inner))
    if text_input.selected:
        ui.fill(
            Rect(x, inner.y + 2, ui.measure(text_input.text, style), inner.h - 4).clip(inner), theme.CHOSEN
        )
    ui.text(text_input.text, (x, inner.centery), style)
    ui.fill(around((x + before_caret, inner.centery), 2, style.size + 4), theme.GOLD)
    ui.surface.set_clip(None)


def copy_text(text: str) -> bool:
    """Returns whether it reached the clipboard, which another program may be holding."""
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def draw_page(ui: Ui, title: str, back: Action, width: int | None = None) -> Rect:
    """Draws a title and the way back, and returns the room below them."""
    area = ui.area.inflate(width - ui.area.w if width else -32, -28)
    head = cut(area, "top", 46, 12)
    button = Button("back", _("Back"), back, pygame.K_ESCAPE)
    draw_button(ui, cut(head, "left", 124, 18).inflate(0, -8), button)
    ui.text(title, head.midleft, bold(24))
    return area


class Pager:
    """Shows a long list a page at a time. The wheel turns the pages, wherever the pointer is."""

    WIDTH = 104
    WHEEL_MS = 200  # between two turns, since one stroke on a touchpad sends many notches

    def __init__(self, name: str) -> None:
        self._name = name
        self._page = 0
        self._wheeled_at = -self.WHEEL_MS

    def page(self, ui: Ui, items: Sequence[Value], size: int, midright: Point) -> Sequence[Value]:
        pages = max(1, ceil(len(items) / size))
        self._page %= pages
        if pages > 1:
            x, y = midright[0], midright[1]
            wheel = partial(self._wheel, ui, pages)
            ui.add(Control(f"{self._name}:wheel", ui.area, scroll=wheel, focusable=False))
            back = Button(f"{self._name}:back", _("Previous page"), partial(self._turn, -1), pygame.K_PAGEUP)
            on = Button(f"{self._name}:on", _("Next page"), partial(self._turn, 1), pygame.K_PAGEDOWN)
            icon_button(ui, around((x - self.WIDTH + 14, y), 28, 26), back, quarters=2)
            ui.text(f"{self._page + 1}/{pages}", (x - 52, y), plain(13), theme.MUTED, "center")
            icon_button(ui, around((x - 14, y), 28, 26), on)
        return items[self._page * size :][:size]

    def turn_to(self, page: int) -> None:
        self._page = page

    def _turn(self, step: int) -> None:
        self._page += step

    def _wheel(self, ui: Ui, pages: int, notches: int) -> None:
        """Unlike the buttons, it stops at the ends."""
        if notches and ui.now - self._wheeled_at >= self.WHEEL_MS:
            self._page = neighbour(range(pages), self._page, 1 if notches < 0 else -1)
            self._wheeled_at = ui.now


def draw_tip(ui: Ui) -> None:
    """Under what it explains, or above it at the foot of the window."""
    if ui.tip and ui.dragged is None:
        about, text = ui.tip
        width = max(ui.measure(line, plain(13)) for line in ui.wrap(text, plain(13), 340))
        rect = Rect(about.x, about.bottom + 4, width + 20, ui.paragraph_height(text, plain(13), width) + 12)
        if rect.bottom > ui.area.bottom:
            rect.bottom = about.y - 4
        ui.box(rect := rect.clamp(ui.area), theme.INK, 6, theme.CHOSEN)
        ui.paragraph(text, rect.inflate(-20, -12), plain(13), theme.TEXT)
