"""The QR code and the address, large in the lobby and small beside a race."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from roborally.presenter.big_screen.lobby import Invitation
from roborally.ui.big_screen.lettering import largest_style
from roborally.ui.common.invitation import code_picture
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold

STRIPES = 10


def draw_poster(ui: Ui, rect: Rect, invitation: Invitation) -> None:
    ui.surface.blit(_stripes(ui.pixels(edge := cut(rect, "right", STRIPES)).size), ui.pixels(edge))
    ui.fill(rect.inflate(2, 2), theme.GOLD)
    inner = around(rect.center, rect.w - 44, min(rect.h - 24, rect.w + 90))
    ui.text(invitation.title, cut(inner, "top", 46).center, bold(32), theme.INK, "center", inner.w)
    ui.box(address := cut(inner, "bottom", 42).move(0, -6), theme.INK, 8)
    ui.text(invitation.address, address.center, bold(28), theme.TEXT, "center", address.w - 20)
    height = ui.paragraph_height(invitation.advice, bold(13), inner.w + 24)
    advice = cut(inner, "bottom", height + 12, 6).inflate(24, 0)
    ui.paragraph(invitation.advice, advice, bold(13), theme.INK, "center")
    square = around(inner.center, min(inner.size), min(inner.size))
    if invitation.url:
        ui.box(square, theme.WHITE, 14, theme.INK, 3)
        ui.place(code_picture(invitation.url, round((square.w - 14) * ui.scale)), square.center)
    else:
        ui.sprite("icon-network", square.center, square.w * 0.6, theme.INK)


def draw_corner(ui: Ui, rect: Rect, invitation: Invitation) -> None:
    if invitation.url:
        _draw_code(ui, cut(rect, "left", rect.h, 7), invitation.url)
    ui.text(invitation.address, cut(rect, "bottom", 26).midleft, bold(13), theme.GOLD, width=rect.w + 6)
    cut(rect, "top", 10)
    ui.paragraph(invitation.title, rect, largest_style(ui, invitation.title, rect, 14), theme.TEXT)


def draw_strip_end(ui: Ui, strip: Rect, invitation: Invitation) -> None:
    """The code ends the strip, and the address ends its first line."""
    code = cut(strip, "right", strip.h, 8)
    if invitation.url:
        _draw_code(ui, code, invitation.url)
    left = ui.text(invitation.address, (strip.right, strip.y + 11), bold(13), theme.GOLD, "midright").x
    ui.text(invitation.title, (left - 10, strip.y + 11), bold(12), theme.MUTED, "midright")


def _draw_code(ui: Ui, rect: Rect, url: str) -> None:
    ui.box(rect, theme.WHITE, 4)
    ui.place(code_picture(url, round((rect.w - 2) * ui.scale)), rect.center)


@lru_cache(1)
def _stripes(size: tuple[int, int]) -> Surface:
    width, picture = size[0], Surface(size)
    picture.fill(theme.WINDOW)
    for y in range(0, size[1] + 2 * width, 2 * width):
        pygame.draw.polygon(picture, theme.GOLD, [(0, y - width), (width, y), (width, y + width), (0, y)])
    return picture
