"""Announcing a power down, and staying down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

import pygame
from pygame import Rect

from roborally.engine.dealing import may_power_down
from roborally.engine.game import Game
from roborally.engine.options.protection import CircuitBreaker
from roborally.engine.preview import Leg
from roborally.engine.questions import Choice, PowerDown
from roborally.engine.state import Robot
from roborally.engine.view import View
from roborally.presenter.text.options import option_icon
from roborally.ui.common.cards import Note
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_panel
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.phase import draw_registers
from roborally.ui.race.prompts.base import Task, draw_actions, power_switch
from roborally.ui.race.prompts.standing_orders import StandingOrders
from roborally.words import _, ngettext

SECOND_THOUGHTS_MS = 4000


@dataclass
class PowerSwitch:
    """One robot's switch, for one round."""

    on: bool = False
    settled: bool = False  # on a shared screen it is set with the program

    def flip(self) -> None:
        self.on = not self.on

    def button(self, show: Show, panel: Rect) -> Button | None:
        if not may_power_down(Game(show.race.board, show.race.settings, show.state)):
            return None
        label = _("Power down in round {round}") if panel.w >= 300 else _("Down in round {round}")
        return power_switch(label.format(round=show.state.round + 1), self.flip)


def power_advice(robot: Robot) -> str:
    return _("Power down to free your registers") if robot.locked else ""


def breaker_note(robot: Robot, legs: Sequence[Leg]) -> Note | None:
    last = legs[-1].robot if legs else robot
    if not (last.on_board and last.holds(CircuitBreaker.name) and last.damage >= CircuitBreaker.trips_at):
        return None
    text = _("At {damage} damage it powers you down").format(damage=CircuitBreaker.trips_at)
    return Note(text, theme.DAMAGE, option_icon(CircuitBreaker.name))


class Announcing(Task):
    """Once every program is in, a damaged player has a few seconds to change the switch."""

    def __init__(
        self,
        show: Show,
        view: View,
        answer: Callable[[Choice], None],
        orders: StandingOrders,
        power: PowerSwitch,
    ) -> None:
        super().__init__(show, view, answer, orders)
        self._power = power
        is_last = show.state.last_round or show.state.round == show.race.settings.max_rounds
        self._left_ms = SECOND_THOUGHTS_MS if view.robot.damage and not power.settled and not is_last else 0

    @property
    def title(self) -> str:
        return _("Power down next round?")

    @property
    def _seconds(self) -> int:
        return ceil(self._left_ms / 1000)

    def update(self, elapsed_ms: int) -> bool:
        before = self._seconds
        self._left_ms -= 0 if self.show.race.paused_by else elapsed_ms
        if self._left_ms <= 0:
            self._send()
        return self._seconds != before

    @property
    def draft(self) -> PowerDown:
        return PowerDown(self._power.on)

    def _send(self) -> None:
        self.answer(self.draft)

    def draw(self, ui: Ui, layout: Layout) -> None:
        draw_registers(ui, layout.registers, layout, self.show, self.show.state.robots[self.robot.seat])
        title = ngettext(
            "The round starts in {count} second", "The round starts in {count} seconds", self._seconds
        )
        text = _(
            "You have {damage} damage. Powering down clears it all, but you get no cards in round {round}."
        )
        text = text.format(damage=self.robot.damage, round=self.show.state.round + 1)
        draw_panel(ui, layout.hand, MessageBox(title.format(count=self._seconds), text, icon="icon-power"))
        go = Button("confirm", _("Start now"), self._send, pygame.K_RETURN, "main")
        power = self._power.button(self.show, layout.actions)
        draw_actions(
            ui, self.show, layout.actions, power, self._power.on, go, advice=power_advice(self.robot)
        )


class StayingDown(Task):
    @property
    def title(self) -> str:
        return _("Stay powered down?")

    @property
    def draft(self) -> PowerDown:
        return PowerDown(False)

    def filled_in(self) -> str:
        return _("The robot powers up.")

    def draw(self, ui: Ui, layout: Layout) -> None:
        details = {"name": self.show.name(self.robot.seat), "round": self.show.state.round + 1}
        title = _("Does {name} run in round {round}?").format(**details)
        if self.robot.damage:
            text = _("The robot has taken {damage} damage while it was down. Another round down clears that.")
        else:
            text = _("The robot has no damage.")
        buttons = (
            Button("confirm", _("Power up"), partial(self.answer, PowerDown(False)), pygame.K_RETURN, "main"),
            Button("stay-down", _("Stay down"), partial(self.answer, PowerDown(True)), pygame.K_p),
            *self.orders_button(),
        )
        draw_panel(
            ui,
            layout.console,
            MessageBox(title, text.format(damage=self.robot.damage), buttons, "icon-power"),
        )
