"""The QR code and the address by which guests reach the page."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from roborally.presenter.text.page import page_words
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, mono, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.web import qr
from roborally.web.host import PageHost


def draw_invitation(ui: Ui, area: Rect, side: Literal["top", "bottom"], page: PageHost | None) -> None:
    """Takes its room off the top or the bottom of `area`, if a page is being served."""
    if not page or not (url := page.url) or not (address := page.address):
        return
    panel = cut(area, side, min(area.h // 4, area.w * 2 // 5, 220), 12)
    ui.box(panel)
    inner, words = panel.inflate(-2 * GAP, -2 * GAP), page_words()
    code = cut(inner, "left", inner.h, PAD)
    ui.place(code_picture(url, round(code.h * ui.scale)), code.center)
    title = ui.paragraph_height(words.scan_to_play, bold(15), inner.w)
    advice = ui.paragraph_height(words.same_network, plain(13), inner.w)
    has_room = title + 28 + advice <= inner.h
    inner.inflate_ip(0, title + 28 + advice * has_room - inner.h)
    ui.paragraph(words.scan_to_play, cut(inner, "top", title), bold(15), theme.TEXT)
    size = next((size for size in (20, 16, 14) if ui.measure(address, mono(size)) <= inner.w), 12)
    ui.text(address, cut(inner, "top", 28).midleft, mono(size), theme.GOLD, width=inner.w)
    if has_room:
        ui.paragraph(words.same_network, inner, plain(13))


@lru_cache(4)
def code_picture(url: str, pixels: int) -> Surface:
    """Each module is a whole number of pixels, or a camera would have trouble."""
    rows = qr.modules(url)
    shades = b"".join(b"\0\0\0" if is_dark else b"\xff\xff\xff" for row in rows for is_dark in row)
    small = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(small, max(1, pixels // len(rows)))
