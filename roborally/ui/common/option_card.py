"""An Option as a card. Its type grows with its width, and its picture takes the height that is left."""

from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from roborally.presenter.prompts.option_cards import OptionCard
from roborally.presenter.text.options import Family
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import cut, line_height, rows
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import SMALLEST, Style, bold, plain
from roborally.ui.kit.theme import Color, mix
from roborally.ui.kit.widgets import focus_ring, keycap, neighbour

FAMILY_COLORS: dict[Family, Color] = {
    "programming": "#a98bff",
    "driving": "#4fb0ff",
    "laser": "#ff6f8e",
    "weapon": "#ff9a4a",
    "protection": "#5fd6a2",
}
USUAL_WIDTH = 256
LOWEST_PICTURE = 56
ORDER_ROW = 28


class _Sizes(NamedTuple):
    """Those of the parts of one card, at one width."""

    border: int
    title: Style
    body: Style
    small: Style
    head: int
    effect: int
    order_rows: int
    meaning: int

    @property
    def orders(self) -> int:
        return self.order_rows and line_height(self.small) + 8 + self.order_rows * ORDER_ROW + self.meaning

    @property
    def words(self) -> int:
        return 4 * self.border + line_height(self.small) + self.effect + self.orders


def least_height(ui: Ui, card: OptionCard, width: int) -> int:
    sizes = _sizes(ui, card, width)
    return sizes.head + LOWEST_PICTURE + sizes.words + sizes.border


def draw_option_card(ui: Ui, rect: Rect, card: OptionCard, key: int | None = None, words: int = 0) -> None:
    """`words` is the least height for what is under the picture, so that cards in a row line up."""
    sizes, color, inner = _sizes(ui, card, rect.w), FAMILY_COLORS[card.family], rect.copy()
    ui.box(rect, color, 2 * sizes.border)
    head = cut(inner, "top", sizes.head).inflate(-2 * sizes.border, 0)
    if key:
        cut(head, "left", keycap(ui, key, (head.x + 2, head.centery), "midleft").w + 4)
    ui.text(card.name, head.center, sizes.title, theme.INK, "center", head.w)
    cut(inner, "bottom", sizes.border)
    inner.inflate_ip(-2 * sizes.border, 0)
    ui.box(inner, theme.PANEL, sizes.border + 2)
    below = cut(inner, "bottom", max(words, sizes.words)).inflate(-2 * sizes.border, -2 * sizes.border)
    _draw_picture(ui, inner, card, color)
    kind = cut(below, "top", line_height(sizes.small), sizes.border // 2)
    ui.text(card.kind.upper(), kind.center, bold(sizes.small.size), color, "center", kind.w)
    if card.chosen:
        _draw_orders(ui, cut(below, "bottom", sizes.orders), card, sizes, color)
    ui.paragraph(card.effect, below, sizes.body, theme.TEXT, "center")


def words_height(ui: Ui, card: OptionCard, width: int) -> int:
    return _sizes(ui, card, width).words


def _sizes(ui: Ui, card: OptionCard, width: int) -> _Sizes:
    def grown(size: int, least: int = SMALLEST) -> int:
        return max(least, round(size * width / USUAL_WIDTH))

    border, body, small = grown(6, 4), plain(grown(14)), plain(grown(12))
    room = width - 4 * border
    in_a_row = sum(ui.measure(each.label, bold(12)) + 10 for each in card.choices) <= room
    return _Sizes(
        border,
        bold(grown(19, 15)),
        body,
        small,
        head=grown(38, 28),
        effect=ui.paragraph_height(card.effect, body, room),
        order_rows=(1 if in_a_row else 2) if card.choices else 0,
        # With room for the longest, so that nothing moves as the order changes
        meaning=max((ui.paragraph_height(each.meaning, small, room) for each in card.choices), default=0),
    )


def _draw_picture(ui: Ui, rect: Rect, card: OptionCard, color: Color) -> None:
    place = ui.pixels(rect)
    ui.surface.blit(_picture(card.icon, color, place.size), place)
    step = min(rect.w // 14, rect.h // (card.uses + 1))
    for use in range(card.uses):
        y = rect.centery + step * (use - (card.uses - 1) / 2)
        ui.disc((rect.right - rect.w // 16, y), step * 3 // 4, theme.TEXT, theme.INK)


@lru_cache(8)
def _picture(icon: str, color: Color, size: tuple[int, int]) -> Surface:
    picture, middle = Surface(size), Vector2(size) / 2

    def stamp(sprite: Surface, offset: Vector2) -> None:
        picture.blit(sprite, sprite.get_rect(center=middle + offset))

    picture.fill(mix(theme.INK, color, 0.2))
    stamp(art.faded(art.sprite("sunburst", round(middle.length() * 2), color), 0.55), Vector2())
    side = round(min(size[0] * 0.52, size[1] * 0.72))
    depth = Vector2(0, side / 24)
    for angle in range(0, 360, 30):
        for layer in (Vector2(), depth):
            stamp(art.sprite(icon, side, theme.INK), layer + Vector2(side / 28, 0).rotate(angle))
    stamp(art.sprite(icon, side, color), depth)
    stamp(art.sprite(icon, side, theme.TEXT), Vector2())
    return picture


def _draw_orders(ui: Ui, rect: Rect, card: OptionCard, sizes: _Sizes, color: Color) -> None:
    assert card.chosen and card.give
    give, chosen, name = card.give, card.chosen, f"card-order:{card.option}"
    title = cut(rect, "top", line_height(sizes.small) + 4)
    taken = ui.text(card.orders_title, title.center, bold(sizes.small.size), theme.MUTED, "center", title.w)
    for x in (title.x, taken.right + 6):
        ui.fill(Rect(x, title.centery, max(0, taken.x - title.x - 6), 1), theme.LINE)
    bar = cut(rect, "top", sizes.order_rows * ORDER_ROW, 4)
    ui.box(bar, theme.INK, 7, theme.LINE)
    ui.add(Control(name, bar, adjust=lambda step: give(neighbour(card.choices, chosen, step).order)))
    focus_ring(ui, name, bar, 7)
    for cell, each in zip(
        _cells(ui, bar.inflate(-4, -4), card, sizes.order_rows), card.choices, strict=False
    ):
        hovered = ui.add(Control(f"{name}:{each.order}", cell, partial(give, each.order), focusable=False))
        if each == chosen:
            ui.box(cell, color, 5)
        ink = theme.INK if each == chosen else theme.TEXT if hovered else theme.MUTED
        ui.text(each.label, cell.center, bold(12), ink, "center", cell.w - 2)
    ui.paragraph(chosen.meaning, rect, sizes.small, theme.MUTED, "center")


def _cells(ui: Ui, bar: Rect, card: OptionCard, count: int) -> list[Rect]:
    """In a row, each is as much wider than its label as the others."""
    across, cells = ceil(len(card.choices) / count), []
    for at, row in enumerate(rows(bar, count)):
        widths = [ui.measure(each.label, bold(12)) for each in card.choices[at * across :][:across]]
        spare = (row.w - sum(widths)) // len(widths)
        cells += [cut(row, "left", width + spare) for width in widths]
    return cells
