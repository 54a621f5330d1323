"""This player's own settings. Each takes effect at once, and is remembered."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.playback.player import SPEEDS
from roborally.presenter.text.settings import Setting, on_or_off
from roborally.table.players import MAX_NAME, clean_text
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import choice, draw_page, keycap, text_field
from roborally.ui.state.app_state import AppState
from roborally.words import LANGUAGES, _

VOLUMES = (0.2, 0.4, 0.6, 0.8, 1.0)


def _settings() -> Sequence[Setting]:
    return (
        Setting(
            "language",
            _("Language"),
            [(None, _("Automatic")), *LANGUAGES.items()],
            _("Automatic follows this computer’s language."),
        ),
        Setting(
            "speed",
            _("Speed"),
            [(each, f"{each:g}×") for each in SPEEDS],
            _("How fast a round is shown. A network table has its own."),
        ),
        Setting(
            "muted",
            _("Sound"),
            [(False, _("On")), (True, _("Muted"))],
            _("Everything that is heard is also shown."),
        ),
        Setting(
            "volume",
            _("Volume"),
            [(each, f"{each:.0%}") for each in VOLUMES],
            _("How loud the sounds are."),
        ),
        Setting(
            "reduced_motion",
            _("Reduced motion"),
            on_or_off(),
            _("Robots fade from square to square, and nothing flashes."),
        ),
        Setting("full_screen", _("Full screen"), on_or_off(), _("The game fills the whole display.")),
    )


class SettingsScreen:
    """The page of this player's own settings."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._name = TextInput(MAX_NAME, self._rename, submits_on_leaving=True)

    def update(self, elapsed_ms: int) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        stored, settings = self._app_state.preferences, _settings()
        area = draw_page(ui, _("Settings"), self._app_state.back, width=860)
        hint = _("Tab or Up and Down go to a setting. Left and Right change it.")
        area.h = min(area.h, 560)
        ui.text(hint, cut(area, "bottom", 24, 6).center, plain(13), theme.MUTED, "center")
        ui.box(area)
        first, *others = rows(area.inflate(-24, -24), 1 + len(settings), 6)
        if ui.focus != "name":
            self._name.show(stored.name)
        field = _draw_row(ui, first, _("Name"), _("What the others call you, from your next table on."))
        text_field(ui, "name", field, self._name, bold(15))
        for row, (name, label, options, meaning) in zip(others, settings, strict=True):
            field = _draw_row(ui, row, label, meaning)
            choice(ui, name, field, options, getattr(stored, name), partial(self._change, name))
            if name == "full_screen":
                keycap(ui, pygame.K_F11, (field.x - 10, field.centery))

    def _change(self, name: str, value: object) -> None:
        self._app_state.remember(**{name: value})
        if name in ("volume", "muted"):
            self._app_state.sounds.play("confirm")

    def _rename(self, typed: str) -> None:
        if name := clean_text(typed, MAX_NAME):
            self._app_state.remember(name=name)


def _draw_row(ui: Ui, row: Rect, label: str, meaning: str) -> Rect:
    """Returns the place for its control."""
    ui.box(row, theme.ROW, 8)
    inner = row.inflate(-28, 0)
    field = around(cut(inner, "right", 340, 12).center, 340, 36)
    ui.text(label, (inner.x, inner.centery - 11), bold(16), width=inner.w)
    ui.text(meaning, (inner.x, inner.centery + 12), plain(13), theme.MUTED, width=inner.w)
    return field
