"""The answers to a question, as tiles that say as much as there is room for."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from math import ceil

import pygame
from pygame import Rect

from roborally.engine.questions import Pick
from roborally.presenter.prompts.option_outcomes import Alternative
from roborally.presenter.text.labels import labels
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import fonts, theme
from roborally.ui.kit.canvas import around, columns, cut, line_height, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import PAD
from roborally.ui.kit.widgets import Button, keycap, pressable

FEW = 6  # so many are always named
TALL = 52  # a tile with room for its key under its picture
LOWEST = 26  # that a tile with a name may be
NAME = bold(12)


def draw_tiles(
    ui: Ui,
    panel: Rect,
    caption: str,
    alternatives: Sequence[Alternative],
    chosen: Collection[Pick | None],
    default: Collection[Pick | None],
    choose: Callable[[Pick | None], None],
) -> None:
    ui.box(panel)
    inner, digits = panel.inflate(-PAD, 0), _digits(alternatives)
    head = cut(inner, "top", 28).inflate(-PAD, 0)
    legend = ui.text(labels().default, head.midright, plain(12), theme.MUTED, "midright")
    _draw_default_mark(ui, (legend.x - 9, head.centery))
    ui.caption(caption, head.midleft, width=legend.x - head.x - 20)
    cut(inner, "bottom", 7)
    across, names = _arrange(inner.size, tuple(each.label for each in alternatives), ui.scale)
    cells = _cells(inner, len(names), across)
    width, height = _name_width(cells[0]), cells[0].h - 22
    explained = len(names) <= FEW and all(
        0 < ui.paragraph_height(each.outcome, plain(12), width) <= height for each in alternatives
    )
    for at, (cell, each) in enumerate(zip(cells, alternatives, strict=False)):
        key = None if (digit := digits[at]) is None else pygame.K_0 + digit
        hovered = pressable(ui, cell, Button(f"pick:{at}", each.label, partial(choose, each.pick), key))
        if not explained and each.pick not in chosen:
            ui.explain(cell, f"{each.label}\n{each.outcome}".strip(), f"pick:{at}")
        shown = each._replace(label=names[at], outcome=each.outcome if explained else "")
        _draw_tile(ui, cell, shown, key, each.pick in chosen, each.pick in default, hovered)


def _digits(alternatives: Sequence[Alternative]) -> list[int | None]:
    if alternatives[0].digit is not None:
        return [each.digit for each in alternatives]
    return [at if at < 10 else None for at in range(1, len(alternatives) + 1)]


@lru_cache(8)
def _arrange(size: tuple[int, int], names: tuple[str, ...], scale: float) -> tuple[int, tuple[str, ...]]:
    """How many go in a row so that the most are named, and the names that then fit."""
    room, count = Rect((0, 0), size), len(names)
    if count <= 3:
        return count if room.h < 120 else 1, names
    if count <= FEW:
        return 3 if room.h < 120 else 2, names
    cells = {across: _cells(room, count, across)[0] for across in range(1, count + 1)}
    named = {
        across: tuple(label if _fits(label, cell, scale) else "" for label in names)
        for across, cell in cells.items()
    }
    best = max(cells, key=lambda each: (-named[each].count(""), min(cells[each].size)))
    return best, named[best]


def _fits(label: str, cell: Rect, scale: float) -> bool:
    width, words = _name_width(cell), label.replace("-", "- ").split()
    return (
        cell.h >= LOWEST
        and all(fonts.measure(word, NAME, scale) <= width for word in words)
        and len(fonts.wrap(label, NAME, scale, width)) * line_height(NAME) <= cell.h
    )


def _cells(room: Rect, count: int, across: int) -> list[Rect]:
    return [cell for row in rows(room, ceil(count / across), 4) for cell in columns(row, across, 4)]


def _name_width(cell: Rect) -> int:
    return cell.w - (44 if cell.h >= TALL else 50)


def _draw_tile(
    ui: Ui, cell: Rect, shown: Alternative, key: int | None, chosen: bool, default: bool, hovered: bool
) -> None:
    fill = theme.mix(theme.RAISED, theme.GOLD, 0.18 if chosen else 0)
    ui.box(cell, theme.mix(fill, theme.WHITE, 0.08 * hovered), 8, theme.GOLD if chosen else None, 2.5)
    words = cell.copy()
    left = cut(words, "left", cell.w - _name_width(cell) - 4 if shown.label else cell.w)
    key_below = bool(key) and cell.h >= TALL
    key_beside = bool(key) and not key_below and left.w >= 46
    if key and key_beside:
        keycap(ui, key, cut(left, "left", 22).move(3, 0).center, "center")
    size = min(30, left.w - 6, left.h - 8)
    icon = around((left.centerx, left.centery - 10 * key_below), size, size)
    if isinstance(shown.picture, str):
        ui.sprite(shown.picture, icon.center, size - 2, theme.GOOD if shown.pick else theme.DAMAGE)
    else:
        draw_symbol(ui, icon, shown.picture)
    if shown.pick and shown.pick.register is not None and not (key_below or key_beside):
        ui.disc(corner := (cell.x + 9, cell.y + 9), 16, theme.DANGER, theme.INK)
        ui.text(str(shown.pick.register + 1), corner, bold(12), theme.INK, "center")
    if key and key_below:
        keycap(ui, key, (left.centerx, icon.bottom + 11), "center")
    if default:
        _draw_default_mark(ui, (cell.right - 7, cell.y + 7))
    if shown.label:
        words.w -= 4
        style = bold(14) if shown.outcome or (cell.h > 70 and words.w > 110) else NAME
        label_height = ui.paragraph_height(shown.label, style, words.w)
        height = label_height + ui.paragraph_height(shown.outcome, plain(12), words.w)
        words.inflate_ip(0, min(0, height - words.h))
        words.y = ui.paragraph(shown.label, words, style, theme.GOLD if chosen else theme.TEXT)
        ui.paragraph(shown.outcome, words, plain(12))


def _draw_default_mark(ui: Ui, center: tuple[int, int]) -> None:
    ui.disc(center, 11, theme.TEXT, theme.INK)
