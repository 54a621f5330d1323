"""What the panels of all prompts have in common."""

from abc import ABC, abstractmethod

import pygame
from pygame import Rect

from roborally.presenter.context import RaceContext
from roborally.presenter.prompts.base import Switch
from roborally.presenter.text.labels import labels
from roborally.ui.board.camera import Camera
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, switch
from roborally.ui.race.layout import Layout
from roborally.ui.race.tips import explain

WIDE = 300  # a panel of actions that has room for the switch's whole label


class PromptPanel(ABC):
    """Draws one of the presenter's prompts, and turns gestures into changes to it."""

    @abstractmethod
    def draw(self, ui: Ui, layout: Layout) -> None:
        """Fills the console."""

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:  # noqa: B027 (optional)
        """Adds to the board's picture."""

    def draw_on_top(self, ui: Ui) -> None:  # noqa: B027 (optional)
        """Draws what may be anywhere in the window."""


def switch_row(panel: Rect) -> Rect:
    return Rect(panel.x + PAD, panel.y + 10, panel.w - 2 * PAD, 28)


def draw_actions(
    ui: Ui, context: RaceContext, panel: Rect, power: Switch | None, main: Button, *others: Button
) -> None:
    """The power-down switch, over the buttons."""
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -20)
    row = switch_row(panel)
    cut(inner, "top", row.h, GAP + (8 if power and power.advice else 2))
    if power:
        if power.calls_attention:
            frame = Rect(panel.x + 4, panel.y + 2, panel.w - 8, row.h + 19)
            ui.box(frame, theme.mix(theme.PANEL, theme.DAMAGE, 0.16), 8, edge=theme.DAMAGE)
        if power.advice:
            row.y -= 7
            color = theme.DAMAGE if power.flip else theme.MUTED
            ui.text(power.advice, (row.x, row.bottom + 6), bold(12), color, width=row.w)
        label = power.label if panel.w >= WIDE else power.short_label
        switch(ui, row, Button("power", label, power.flip, pygame.K_p), power.on)
        explain(ui, context, "power", row, lambda: labels().about_power_down)
    if others:
        width = 108 if len(others) == 1 else inner.w * 46 // 100
        room = cut(inner, "top", 36, GAP) if inner.h > 80 else cut(inner, "left", width, GAP)
        for cell, other in zip(columns(room, len(others), GAP), others, strict=True):
            draw_button(ui, cell, other)
    draw_button(ui, cut(inner, "bottom", min(inner.h, 48)), main, 18)
