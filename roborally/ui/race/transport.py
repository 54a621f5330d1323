"""The buttons that set the pace of a playback."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, choice, icon_button, keycap, neighbour
from roborally.ui.race.playback import SPEEDS, Playback
from roborally.ui.race.show import Footage
from roborally.words import _

STEP_BACK = "step-back"


def step_back_button(playback: Playback) -> Button:
    return Button(STEP_BACK, _("One step back"), playback.step_back, pygame.K_COMMA)


def draw_transport(ui: Ui, panel: Rect, show: Footage, backward: Sequence[Button], skip: Button) -> None:
    playback = show.playback
    toggle = Button("pause-playback", _("Pause"), playback.toggle_pause, pygame.K_SPACE, icon="icon-pause")
    buttons = (
        *backward,
        replace(toggle, label=_("Play"), look="main", icon="icon-play") if playback.paused else toggle,
        Button("step", _("One step on"), playback.step, pygame.K_PERIOD),
        skip,
    )
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -14)
    if stacked := panel.h > 80:
        speeds = cut(inner, "bottom", 28)
    else:
        speeds = cut(inner, "right", 132, GAP)
        speeds.h = 30
    inner.h = 30
    for cell, button in zip(columns(inner, len(buttons), 5), buttons, strict=True):
        icon_button(ui, cell, button, quarters=2 if button.name == STEP_BACK else 0)
        if button.key:
            keycap(ui, button.key, (cell.centerx, cell.bottom + 14), "center")
    for key, step in ((pygame.K_MINUS, -1), (pygame.K_PLUS, 1)):
        ui.shortcut(key, partial(show.set_speed, neighbour(SPEEDS, playback.speed, step)))
        if stacked:
            keycap(ui, key, cut(speeds, "left" if step < 0 else "right", 18, 4).center, "center")
        else:
            keycap(ui, key, (speeds.centerx + 11 * step, speeds.bottom + 14), "center")
    choice(ui, "speed", speeds, [(each, f"{each:g}×") for each in SPEEDS], playback.speed, show.set_speed)
