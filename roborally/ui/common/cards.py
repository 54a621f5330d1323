"""Program cards, and the row of five registers."""

from pygame import Rect

from roborally.engine.cards import HIDDEN, KIND_OF, REGISTERS, Card, Kind
from roborally.engine.state import Pair, Robot
from roborally.presenter.text.cards import card_name
from roborally.presenter.text.labels import labels
from roborally.presenter.text.options import option_icon
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import PAD, Color, mix

CORNER = 7
ROOMY = 70  # a card of this width has room for longer words
NARROW = 50  # a card that is any narrower has no room for its name
LOOKS = {
    Kind.MOVE_1: ("card-move-1", "#1f6fb8"),
    Kind.MOVE_2: ("card-move-2", "#1f6fb8"),
    Kind.MOVE_3: ("card-move-3", "#1f6fb8"),
    Kind.BACK_UP: ("card-back", "#b23a52"),
    Kind.LEFT: ("card-left", "#17787f"),
    Kind.RIGHT: ("card-right", "#b0561c"),
    Kind.U_TURN: ("card-u-turn", "#6a49b8"),
}


def draw_symbol(ui: Ui, rect: Rect, card: Card, dimmed: float = 0) -> None:
    """The coloured middle of a card, which also stands for it where room is short."""
    if card == HIDDEN:
        ui.box(rect, theme.CHOSEN, rect.h / 10 + 1)
        return
    symbol, color = LOOKS[KIND_OF[card]]
    ui.box(rect, mix(color, theme.PANEL, dimmed), rect.h / 10 + 1)
    ui.sprite(symbol, rect.center, min(rect.size) * 0.92, mix(theme.WHITE, theme.PANEL, dimmed))


def draw_card(ui: Ui, rect: Rect, card: Card, key: str = "", spent: bool = False) -> None:
    ui.reuse(_draw_card, rect, card, key, spent)


def _draw_card(ui: Ui, rect: Rect, card: Card, key: str, spent: bool) -> None:
    if card == HIDDEN:
        ui.box(rect, theme.BUTTON, CORNER, theme.CHOSEN, 2)
        ui.sprite("icon-thinking", rect.center, 24, theme.FAINT)
        return
    dimmed = 0.55 if spent else 0
    ui.box(rect.move(0, 2), mix("#b9b19c", theme.PANEL, dimmed), CORNER)
    ui.box(rect, mix(theme.TEXT, theme.PANEL, dimmed), CORNER)
    band = rect.h * 21 // 100 + 1
    draw_symbol(ui, Rect(rect.x + 4, rect.y + band, rect.w - 8, rect.h - 2 * band - 2), card, dimmed)
    large, y = rect.w >= ROOMY, rect.y + band / 2 + 1
    ui.text(str(card), (rect.centerx + (8 if key else 0), y), bold(13 if large else 12), theme.LINE, "center")
    name_at = (rect.centerx, rect.bottom - band / 2 - 2)
    if rect.w >= NARROW:
        ui.text(card_name(card), name_at, bold(14 if large else 12), theme.INK, "center", rect.w)
    if key:
        ui.box(cap := around((rect.x + 11, y), 15, 15), theme.BUTTON, 4)
        ui.text(key, cap.center, bold(12), anchor="center")


def draw_outline(ui: Ui, card: Rect, color: Color = theme.GOLD) -> None:
    ui.box(card.inflate(6, 8).move(0, 1), None, 10, color, 2)


def draw_badge(ui: Ui, card: Rect, option: str) -> None:
    ui.disc(center := (card.x + 9, card.y + card.h * 0.33), 21, theme.GOOD, theme.INK)
    ui.sprite(option_icon(option), center, 15, theme.INK)


def draw_pair(ui: Ui, slot: Rect, pair: Pair) -> None:
    """The turn card and its Option, over the foot of the move card."""
    foot = Rect(slot.x, slot.bottom - 26, slot.w, 30)
    ui.box(foot, theme.GOOD, CORNER, theme.INK)
    option, turn = columns(foot.inflate(-4, -6), 2)
    ui.sprite(option_icon(pair.option), option.center, 19, theme.INK)
    draw_symbol(ui, turn, pair.card)


def draw_vacated_place(ui: Ui, rect: Rect, card: Card, label: str, color: Color, option: str | None) -> None:
    """Where a card lay in the hand, and the Option that has it."""
    ui.box(rect, theme.ROW, CORNER, theme.LINE)
    ui.text(str(card), (rect.centerx, rect.y + rect.h * 0.12), bold(12), theme.FAINT, "center")
    ui.sprite(LOOKS[KIND_OF[card]][0], (rect.centerx, rect.centery - 2), rect.w * 0.6, theme.FAINT)
    ui.text(label, (rect.centerx, rect.bottom - rect.h * 0.14), bold(12), color, "center", rect.w - 2)
    if option:
        draw_badge(ui, rect, option)


def card_row(panel: Rect, top: int, size: tuple[int, int], count: int) -> list[Rect]:
    """Places for cards, spread evenly across a panel."""
    margin = min(PAD, (panel.w - count * size[0]) // (count + 1) + 3)
    step = (panel.w - 2 * margin - size[0]) / (count - 1)
    return [Rect((round(panel.x + margin + index * step), top), size) for index in range(count)]


def register_slots(panel: Rect, size: tuple[int, int]) -> list[Rect]:
    return card_row(panel, panel.y + 56, size, REGISTERS)


def draw_register_panel(
    ui: Ui, panel: Rect, size: tuple[int, int], title: str, robot: Robot, colors: list[Color | None]
) -> list[Rect]:
    """Draws all but the cards, and returns their places. A register with a colour has its number lit."""
    ui.reuse(_draw_register_panel, panel, size, title, robot, tuple(colors))
    return register_slots(panel, size)


def _draw_register_panel(
    ui: Ui, panel: Rect, size: tuple[int, int], title: str, robot: Robot, colors: tuple[Color | None, ...]
) -> None:
    ui.box(panel)
    ui.caption(title, (panel.x + PAD, panel.y + 18), width=panel.w - 2 * PAD)
    for register, slot in enumerate(register_slots(panel, size)):
        if register in robot.locked:
            ui.box(Rect(slot.x, slot.y - 23, slot.w, 34), theme.DANGER, CORNER)
            label = labels().locked if slot.w >= ROOMY else str(register + 1)
            left = slot.centerx - (ui.measure(label, bold(12)) + 15) / 2
            ui.sprite(
                "icon-pin" if register in robot.pins else "icon-lock", (left + 6, slot.y - 12), 12, theme.INK
            )
            ui.text(label, (left + 15, slot.y - 11), bold(12), theme.INK)
        else:
            center, color = (slot.centerx, slot.y - 14), colors[register]
            ui.disc(center, 20, color or theme.LINE)
            ui.text(str(register + 1), center, bold(12), theme.INK if color else theme.MUTED, "center")


def draw_empty_register(ui: Ui, slot: Rect) -> None:
    ui.box(slot, theme.INK, CORNER, theme.RAISED)
