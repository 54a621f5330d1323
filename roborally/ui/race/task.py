"""What the ways of answering a prompt have in common."""

from collections.abc import Callable

import pygame
from pygame import Rect

from roborally.engine.geometry import Square
from roborally.engine.questions import Choice
from roborally.engine.state import Robot
from roborally.ui.board.camera import Camera
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, switch
from roborally.ui.race.layout import Layout
from roborally.ui.race.show import Show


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

    def draw(self, ui: Ui, layout: Layout) -> None:
        raise NotImplementedError

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        """Adds to the board's picture."""

    def update(self, elapsed_ms: int) -> bool:
        """Returns whether there is anything new to draw."""
        return False


def power_switch(label: str, flip: Action) -> Button:
    return Button("power", label, flip, pygame.K_p)


def draw_actions(
    ui: Ui, panel: Rect, power: Button | None, on: bool, main: Button, other: Button | None = None
) -> None:
    """The power-down switch, over one or two buttons."""
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -20)
    row = cut(inner, "top", 28, GAP + 2)
    if power:
        switch(ui, row, power, on)
    if other:
        draw_button(ui, cut(inner, "top", 36, GAP) if inner.h > 80 else cut(inner, "left", 108, GAP), other)
    draw_button(ui, cut(inner, "bottom", min(inner.h, 48)), main, 18)
