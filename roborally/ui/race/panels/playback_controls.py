"""The buttons that set the pace of a playback."""

from collections.abc import Callable, Sequence
from functools import partial
from math import copysign

import pygame
from pygame import Rect

from roborally.presenter.messages import Action
from roborally.presenter.playback.player import SPEEDS
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import choice, icon_button, keycap, neighbour
from roborally.ui.race.keys import button_for

BUTTON_GAP = 5


def draw_playback_controls(
    ui: Ui, panel: Rect, actions: Sequence[Action], speed: float, set_speed: Callable[[float], object]
) -> None:
    buttons = [button_for(action) for action in actions]
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -14)
    if stacked := panel.h > 80:
        speeds = cut(inner, "bottom", 28)
    else:
        speeds = cut(inner, "right", 132, GAP)
        speeds.h = 30
    inner.h = 30
    for cell, button in zip(columns(inner, len(buttons), BUTTON_GAP), buttons, strict=True):
        icon_button(ui, cell, button, quarters=2 if button.name == "step-back" else 0)
    ui.reuse(_draw_keys, inner, tuple(button.key for button in buttons if button.key))
    for key, step in ((pygame.K_MINUS, -1), (pygame.K_PLUS, 1)):
        ui.shortcut(key, partial(set_speed, neighbour(SPEEDS, speed, step)))
        if stacked:
            keycap(ui, key, cut(speeds, "left" if step < 0 else "right", 18, 4).center, "center")
        else:
            keycap(ui, key, (speeds.centerx + 11 * step, speeds.bottom + 14), "center")
    choice(ui, "speed", speeds, [(each, f"{each:g}×") for each in SPEEDS], speed, set_speed)


def _draw_keys(ui: Ui, row: Rect, keys: tuple[int, ...]) -> None:
    """Under their buttons, but moved aside by a long name for the space bar."""
    cells, middle = columns(row, len(keys), BUTTON_GAP), keys.index(pygame.K_SPACE)
    space = keycap(ui, pygame.K_SPACE, (cells[middle].centerx, cells[middle].bottom + 14), "center")
    for at, (cell, key) in enumerate(zip(cells, keys, strict=True)):
        if away := at - middle:
            reach = max(abs(cell.centerx - space.centerx), space.w / 2 - 9 + 21 * abs(away))
            keycap(ui, key, (space.centerx + copysign(reach, away), space.centery), "center")
