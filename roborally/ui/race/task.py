"""What the ways of answering a prompt have in common."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from roborally.engine.geometry import Square
from roborally.engine.questions import Choice
from roborally.engine.state import Robot
from roborally.ui.board.camera import Camera
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, switch
from roborally.ui.race.cards import Note
from roborally.ui.race.layout import Layout
from roborally.ui.race.show import Show
from roborally.ui.race.tips import explain
from roborally.words import _


class Task:
    """One person's work on one question."""

    secret = False  # on a shared screen it waits for a hand-over

    def __init__(self, show: Show, robot: Robot, answer: Callable[[Choice], None]) -> None:
        self.show = show
        self.robot = robot
        self.answer = answer

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def spot(self) -> Square:
        """What a board too large to show whole keeps in view."""
        return self.robot.square

    @property
    def note(self) -> Note | None:
        """What a tray shows in place of the latest line of the log."""
        return None

    def draw(self, ui: Ui, layout: Layout) -> None:
        raise NotImplementedError

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        """Adds to the board's picture."""

    def draw_on_top(self, ui: Ui) -> None:
        """Draws what may be anywhere in the window."""

    def update(self, elapsed_ms: int) -> bool:
        """Returns whether there is anything new to draw."""
        return False


def power_switch(label: str, flip: Action) -> Button:
    return Button("power", label, flip, pygame.K_p)


def draw_actions(
    ui: Ui, show: Show, panel: Rect, power: Button | None, on: bool, main: Button, *others: Button
) -> None:
    """The power-down switch, over the buttons."""
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -20)
    row = cut(inner, "top", 28, GAP + 2)
    if power:
        switch(ui, row, power, on)
        explain(
            ui,
            show,
            power.name,
            row,
            partial(str, _("A robot that is powered down sheds all its damage, but sits that round out.")),
        )
    if others:
        room = cut(inner, "top", 36, GAP) if inner.h > 80 else cut(inner, "left", 108, GAP)
        for cell, other in zip(columns(room, len(others), GAP), others, strict=True):
            draw_button(ui, cell, other)
    draw_button(ui, cut(inner, "bottom", min(inner.h, 48)), main, 18)
