"""The answers to a question, as tiles that say as much as there is room for."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import pygame
from pygame import Rect

from roborally.engine.questions import Pick
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import PAD
from roborally.ui.kit.widgets import Button, keycap, pressable
from roborally.ui.race.cards import draw_symbol
from roborally.ui.race.stakes import Alternative
from roborally.words import _

KEYED = 9  # so many have a number key
LABELLED = 6  # any more are only pictures
ICON_ROOM = 40


def draw_tiles(
    ui: Ui,
    panel: Rect,
    caption: str,
    alternatives: Sequence[Alternative],
    chosen: Collection[Pick | None],
    default: Collection[Pick | None],
    choose: Callable[[Pick | None], None],
) -> Alternative | None:
    """Returns the one that the pointer or the focus is on."""
    ui.box(panel)
    inner, pointed = panel.inflate(-PAD, 0), None
    head = cut(inner, "top", 28).inflate(-PAD, 0)
    legend = ui.text(_("Default"), head.midright, plain(12), theme.MUTED, "midright")
    _draw_default_mark(ui, (legend.x - 9, head.centery))
    ui.caption(f"{caption} · 1–{min(KEYED, len(alternatives))}", head.midleft, width=legend.x - head.x - 20)
    cut(inner, "bottom", 7)
    cells = _cells(inner, len(alternatives))
    width, height = cells[0].w - ICON_ROOM - 4, cells[0].h - 22
    labelled = len(alternatives) <= LABELLED
    explained = labelled and all(
        0 < ui.paragraph_height(each.outcome, plain(12), width) <= height for each in alternatives
    )
    for at, (cell, each) in enumerate(zip(cells, alternatives, strict=False)):
        key = pygame.K_1 + at if at < KEYED else None
        hovered = pressable(ui, cell, Button(f"pick:{at}", each.label, partial(choose, each.pick), key))
        pointed = each if hovered or ui.focus == f"pick:{at}" else pointed
        shown = each._replace(label=each.label if labelled else "", outcome=each.outcome if explained else "")
        look = (shown, key, each.pick in chosen, each.pick in default, hovered)
        ui.keep(f"tile:{at}", cell, look, partial(_draw_tile, ui, cell, *look))
    return pointed


def _cells(room: Rect, count: int) -> list[Rect]:
    is_low = room.h < 120
    if count <= 3:
        across = count if is_low else 1
    elif count <= LABELLED:
        across = 3 if is_low else 2
    else:
        across = max(range(1, count + 1), key=lambda each: min(room.w / each, room.h / -(-count // each)))
    return [cell for row in rows(room, -(-count // across), 4) for cell in columns(row, across, 4)]


def _draw_tile(
    ui: Ui, cell: Rect, shown: Alternative, key: int | None, chosen: bool, default: bool, hovered: bool
) -> None:
    fill = theme.mix(theme.RAISED, theme.GOLD, 0.18 if chosen else 0)
    ui.box(cell, theme.mix(fill, theme.WHITE, 0.08 * hovered), 8, theme.GOLD if chosen else None, 2.5)
    words = cell.copy()
    left = cut(words, "left", ICON_ROOM if shown.label else cell.w)
    has_key = bool(key) and cell.h >= 52
    size = min(30, min(left.size) - 8)
    icon = around((left.centerx, left.centery - 10 * has_key), size, size)
    if isinstance(shown.picture, str):
        ui.sprite(shown.picture, icon.center, size - 2, theme.GOOD if shown.pick else theme.DAMAGE)
    else:
        draw_symbol(ui, icon, shown.picture)
    if shown.pick and shown.pick.register is not None and not shown.label:
        ui.disc(corner := (cell.x + 9, cell.y + 9), 16, theme.DANGER, theme.INK)
        ui.text(str(shown.pick.register + 1), corner, bold(12), theme.INK, "center")
    if key and has_key:
        keycap(ui, key, (left.centerx, icon.bottom + 11), "center")
    if default:
        _draw_default_mark(ui, (cell.right - 7, cell.y + 7))
    if shown.label:
        words.w -= 4
        style = bold(14 if shown.outcome or cell.h > 70 else 12)
        label_height = ui.paragraph_height(shown.label, style, words.w)
        height = label_height + ui.paragraph_height(shown.outcome, plain(12), words.w)
        words.inflate_ip(0, min(0, height - words.h))
        words.y = ui.paragraph(shown.label, words, style, theme.GOLD if chosen else theme.TEXT)
        ui.paragraph(shown.outcome, words, plain(12))


def _draw_default_mark(ui: Ui, center: tuple[int, int]) -> None:
    ui.disc(center, 11, theme.TEXT, theme.INK)
