"""Small buttons that can be lit, in a row that sheds its labels when it is crowded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from roborally.engine.cards import Card
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import Button, keycap, pressable

ICON, KEY, SPACING = 26, 19, 3  # the widths of two parts, and the gap between two chips


class Chip(NamedTuple):
    button: Button
    tip: str
    lit: bool = False
    card: Card | None = None  # shown in place of the icon
    drop: Callable[[Card], object] | None = None


def draw_chips(ui: Ui, row: Rect, chips: Sequence[Chip], extras: Sequence[Chip]) -> None:
    """The last to come is the first to keep its label. `extras` come first, as many as there is room for."""
    room = row.w - sum(_bare(chip) + SPACING for chip in chips)
    chips = [*extras[: max(0, room // (ICON + SPACING))], *chips]
    row, widths = row.copy(), [_bare(chip) for chip in chips]
    for at in reversed(range(len(chips))):
        label = ui.measure(chips[at].button.label, bold(12)) + 8
        widths[at] += label if sum(widths) + label + SPACING * (len(chips) - 1) <= row.w else 0
    for chip, width in zip(chips[:-1], widths, strict=False):
        draw_chip(ui, cut(row, "left", width, SPACING), chip)
    draw_chip(ui, cut(row, "right", widths[-1]), chips[-1])


def _bare(chip: Chip) -> int:
    """Its width with no label."""
    return ICON + KEY if chip.button.key else ICON


def draw_chip(ui: Ui, rect: Rect, chip: Chip) -> None:
    button = chip.button
    hovered = pressable(ui, rect, button)
    if button.action:
        ui.controls[button.name].drop = chip.drop
    ui.explain(rect, chip.tip, button.name)
    look = (button.label, bool(button.action), chip.lit, chip.card, hovered)
    ui.keep(f"chip:{button.name}", rect, look, partial(_draw_face, ui, rect, chip, hovered))


def _draw_face(ui: Ui, rect: Rect, chip: Chip, hovered: bool) -> None:
    button = chip.button
    fill = theme.GOLD if chip.lit else theme.mix(theme.PANEL, theme.GOOD, 0.16 if button.action else 0.04)
    ink = theme.INK if chip.lit else theme.TEXT if button.action else theme.FAINT
    ui.box(rect, theme.mix(fill, theme.WHITE, 0.12 if hovered else 0), 7, theme.mix(fill, theme.GOOD, 0.3))
    icon = around((rect.x + 13, rect.centery), 19, 19)
    if chip.card:
        draw_symbol(ui, icon, chip.card)
    elif button.icon:
        ui.sprite(button.icon, icon.center, 18, theme.GOOD if ink == theme.TEXT else ink)
    if rect.w > _bare(chip):
        ui.text(button.label, (icon.right + 5, rect.centery), bold(12), ink, width=rect.w - _bare(chip) - 6)
    if button.key:
        keycap(ui, button.key, (rect.right - 3, rect.centery), on_gold=chip.lit)
