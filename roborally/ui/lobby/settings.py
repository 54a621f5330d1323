"""Draws the table's settings in the lobby."""

from pygame import Rect

from roborally.presenter.lobby.settings import SettingsForm
from roborally.table.views import LobbyView
from roborally.ui.common.presenting import as_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import choice, link
from roborally.words import _

ROW = 32
SETTINGS_HEIGHT = 50 + 8 * ROW
PRESET_GAP = 18


def draw_settings(ui: Ui, rect: Rect, form: SettingsForm, lobby: LobbyView, on_network: bool) -> None:
    ui.box(rect)
    inner = rect.inflate(-2 * theme.PAD, 0)
    head = cut(inner, "top", 40)
    ui.caption(_("Settings"), head.midleft)
    presets = form.presets(lobby, on_network)
    x = head.right - sum(ui.measure(each.action.label, bold(14)) + PRESET_GAP for each in presets)
    for action, meaning in presets:
        place = link(ui, (x + PRESET_GAP, head.centery), as_button(action))
        ui.explain(place, meaning, action.name)
        x = place.right
    choice(ui, "page", cut(inner, "top", ROW - 4, 8), form.pages(), form.page, form.turn_to)
    for setting, value, choose in form.rows(lobby):
        row = cut(inner, "top", ROW - 5, 5)
        ui.explain(row, setting.meaning, setting.field)
        options = cut(row, "right", 210 if row.w > 340 else 192, 4)
        ui.text(setting.label, row.midleft, plain(14), width=row.w)
        choice(ui, setting.field, options, setting.options, value, choose)
