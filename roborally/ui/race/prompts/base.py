"""What the ways of answering a prompt have in common."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from roborally.engine.geometry import Square
from roborally.engine.questions import Choice
from roborally.engine.view import View
from roborally.ui.board.camera import Camera
from roborally.ui.common.cards import Note
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, switch
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.standing_orders import StandingOrders
from roborally.ui.race.tips import explain
from roborally.words import _


class Task:
    """One person's work on one question."""

    secret = False  # on a shared screen it waits for a hand-over
    keeps_title = False  # even once the others are waiting

    def __init__(
        self, show: Show, view: View, answer: Callable[[Choice], None], orders: StandingOrders
    ) -> None:
        self.show = show
        self.view = view
        self.robot = view.robot
        self.answer = answer
        self.orders = orders

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def draft(self) -> Choice:
        """The answer as it stands, which is given if time runs out."""
        raise NotImplementedError

    def filled_in(self) -> str:
        """What became of the question, now that time has run out."""
        return _("Your choice was sent as it stood.")

    def orders_button(self) -> list[Button]:
        return [self.orders.button()] if self.robot.options else []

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

    def look_ahead(self, ui: Ui, layout: Layout, camera: Camera) -> None:
        """Adds to `Ui.spare_work`."""

    def draw_on_top(self, ui: Ui) -> None:
        """Draws what may be anywhere in the window."""

    def update(self, elapsed_ms: int) -> bool:
        """Returns whether there is anything new to draw."""
        return False


def switch_row(panel: Rect) -> Rect:
    return Rect(panel.x + PAD, panel.y + 10, panel.w - 2 * PAD, 28)


def power_switch(label: str, flip: Action) -> Button:
    return Button("power", label, flip, pygame.K_p)


def draw_actions(
    ui: Ui,
    show: Show,
    panel: Rect,
    power: Button | None,
    on: bool,
    main: Button,
    *others: Button,
    advice: str = "",
) -> None:
    """The power-down switch with any `advice` about it, over the buttons."""
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -20)
    row = switch_row(panel)
    cut(inner, "top", row.h, GAP + 2)
    if power and advice:
        row.y -= 7
        ui.text(advice, (row.x, row.bottom + 6), bold(12), theme.DAMAGE, width=row.w)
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
        width = 108 if len(others) == 1 else inner.w * 46 // 100
        room = cut(inner, "top", 36, GAP) if inner.h > 80 else cut(inner, "left", width, GAP)
        for cell, other in zip(columns(room, len(others), GAP), others, strict=True):
            draw_button(ui, cell, other)
    draw_button(ui, cut(inner, "bottom", min(inner.h, 48)), main, 18)
