"""Draws the dialog in which settings are saved under a name, and picked again."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.lobby.saved_settings import MAX_SETTINGS_NAME, SavedSettings
from roborally.table.views import LobbyView
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import draw_dialog
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, Pager, draw_button, text_field

ROW, ROWS, BUTTON = 44, 5, 108
NAME_FIELD = "settings-name"


class SavedSettingsDialog:
    """A field for the name, over the list of the settings that are saved."""

    def __init__(self, saved: SavedSettings) -> None:
        self._saved = saved
        self._name = TextInput(MAX_SETTINGS_NAME, lambda text: None, cancel=saved.close)
        self._pager = Pager("saved")

    def open_button(self, ui: Ui) -> Button:
        return replace(as_button(self._saved.open_action()), action=partial(self._open, ui))

    def _open(self, ui: Ui) -> None:
        self._saved.open()
        ui.move_focus(NAME_FIELD)

    def draw(self, ui: Ui, lobby: LobbyView) -> None:
        if not self._saved.is_open:
            return
        rows, message = self._saved.rows(lobby), self._saved.message(lobby)
        height = PAD + (1 + min(ROWS, len(rows))) * ROW
        body = draw_dialog(ui, as_box(message, {"close-saved": pygame.K_ESCAPE}), height)
        cut(body, "top", PAD)
        self._draw_name(ui, cut(body, "top", ROW - GAP, GAP), lobby)
        for name, use, delete in self._pager.page(ui, rows, ROWS, (body.x + Pager.WIDTH, body.bottom + 42)):
            ui.box(row := cut(body, "top", ROW - 4, 4), theme.ROW, 7)
            row.inflate_ip(-GAP, -GAP)
            last = cut(row, "right", BUTTON, 4)
            draw_button(ui, cut(row, "right", BUTTON, 4), as_button(use))
            draw_button(ui, last, as_button(delete))
            ui.text(name, row.move(GAP, 0).midleft, bold(15), width=row.w - GAP)

    def _draw_name(self, ui: Ui, row: Rect, lobby: LobbyView) -> None:
        self._name.submit = save = partial(self._save, lobby)
        place = cut(row, "right", BUTTON, GAP)
        text_field(ui, NAME_FIELD, row, self._name, plain(15), self._saved.name_hint())
        button = as_button(self._saved.save_action(lobby, self._name.text))
        draw_button(
            ui, place, replace(button, action=partial(save, self._name.text)) if button.action else button
        )

    def _save(self, lobby: LobbyView, name: str) -> None:
        if save := self._saved.save_action(lobby, name).perform:
            save()
            self._name.show("")
