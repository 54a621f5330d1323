"""The controls of a robot's Options, as small buttons in a row that sheds its labels when it is crowded."""

from collections.abc import Sequence

from pygame import Rect

from roborally.presenter.prompts.option_controls import OptionControl
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import keycap, pressable
from roborally.ui.race.keys import KEYS, button_for

ICON, KEY, SPACING = 26, 19, 3  # the widths of two parts, and the gap between two controls


def draw_option_bar(
    ui: Ui, row: Rect, controls: Sequence[OptionControl], extras: Sequence[OptionControl]
) -> None:
    """The last to come is the first to keep its label. `extras` come first, as many as there is room for."""
    room = row.w - sum(_bare(each) + SPACING for each in controls)
    controls = [*extras[: max(0, room // (ICON + SPACING))], *controls]
    row, widths = row.copy(), [_bare(each) for each in controls]
    for at in reversed(range(len(controls))):
        label = ui.measure(controls[at].action.label, bold(12)) + 8
        widths[at] += label if sum(widths) + label + SPACING * (len(controls) - 1) <= row.w else 0
    for control, width in zip(controls[:-1], widths, strict=False):
        draw_control(ui, cut(row, "left", width, SPACING), control)
    draw_control(ui, cut(row, "right", widths[-1]), controls[-1])


def draw_control(ui: Ui, rect: Rect, control: OptionControl) -> None:
    button = button_for(control.action)
    hovered = pressable(ui, rect, button)
    if button.action:
        ui.controls[button.name].drop = control.drop
    ui.explain(rect, control.tip, button.name)
    fill = theme.GOLD if control.lit else theme.mix(theme.PANEL, theme.GOOD, 0.16 if button.action else 0.04)
    ink = theme.INK if control.lit else theme.TEXT if button.action else theme.FAINT
    ui.box(rect, theme.mix(fill, theme.WHITE, 0.12 if hovered else 0), 7, theme.mix(fill, theme.GOOD, 0.3))
    icon = around((rect.x + 13, rect.centery), 19, 19)
    if control.card:
        draw_symbol(ui, icon, control.card)
    elif button.icon:
        ui.sprite(button.icon, icon.center, 18, theme.GOOD if ink == theme.TEXT else ink)
    if (spare := rect.w - _bare(control)) > 0:
        ui.text(button.label, (icon.right + 5, rect.centery), bold(12), ink, width=spare - 6)
    if button.key:
        keycap(ui, button.key, (rect.right - 3, rect.centery), on_gold=control.lit)


def _bare(control: OptionControl) -> int:
    """Its width with no label."""
    return ICON + KEY if control.action.name in KEYS else ICON
