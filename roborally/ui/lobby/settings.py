"""Draws the table's settings in the lobby."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from roborally.presenter.lobby.settings import DeckCard, SettingsForm
from roborally.table.views import LobbyView
from roborally.ui.common.presenting import as_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, choice, link, pressable
from roborally.words import _

ROW = 32
SETTINGS_HEIGHT = 50 + 8 * ROW
ACROSS = 7  # Options in a row


def draw_settings(
    ui: Ui, rect: Rect, form: SettingsForm, lobby: LobbyView, on_network: bool, saved: Button
) -> None:
    ui.box(rect)
    inner = rect.inflate(-2 * theme.PAD, 0)
    links = [(as_button(action), meaning) for action, meaning in form.presets(lobby, on_network)]
    _draw_head(ui, cut(inner, "top", 40), [*links, (saved, "")])
    choice(ui, "page", cut(inner, "top", ROW - 4, 8), form.pages(), form.page, form.turn_to)
    for setting, value, choose in form.rows(lobby):
        row = cut(inner, "top", ROW - 5, 5)
        ui.explain(row, setting.meaning, setting.field)
        options = cut(row, "right", 210 if row.w > 340 else 192, 4)
        ui.text(setting.label, row.midleft, plain(14), width=row.w)
        choice(ui, setting.field, options, setting.options, value, choose)
    if deck := form.deck(lobby):
        _draw_deck(ui, inner, deck, form.deck_note(lobby))


def _draw_head(ui: Ui, head: Rect, links: Sequence[tuple[Button, str]]) -> None:
    """A lone link leaves room for the caption. Several are spread over the whole width."""
    widths = [ui.measure(button.label, bold(14)) for button, _tip in links]
    if len(links) == 1:
        ui.caption(_("Settings"), head.midleft)
        cut(head, "left", head.w - widths[0])
    gap = (head.w - sum(widths)) // max(1, len(links) - 1)
    for (button, tip), width in zip(links, widths, strict=True):
        ui.explain(link(ui, cut(head, "left", width, gap).midleft, button), tip, button.name)


def _draw_deck(ui: Ui, rect: Rect, deck: Sequence[DeckCard], note: str) -> None:
    ui.paragraph(note, cut(rect, "bottom", 44, 4), plain(13))
    cells = (cell for row in rows(rect, ceil(len(deck) / ACROSS), 4) for cell in columns(row, ACROSS, 4))
    for cell, (action, is_in, tip) in zip(cells, deck, strict=False):
        hovered = pressable(ui, cell, as_button(action))
        ui.explain(cell, tip, action.name)
        ui.box(cell, theme.mix(theme.RAISED if is_in else theme.INK, theme.WHITE, 0.1 * hovered), 6)
        ui.sprite(action.icon or "icon-option", cell.center, 24, theme.GOOD if is_in else theme.FAINT)
        if not is_in:
            ui.sprite("icon-close", (cell.right - 8, cell.y + 8), 10, theme.DANGER)
