"""The menu of a race. It opens in place of the cards, so that the board stays in view."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import pygame
from pygame import Rect

from roborally.engine.state import Seat
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.messages import MessageBox, draw_panel
from roborally.ui.kit.widgets import Button
from roborally.ui.race.context import Show
from roborally.ui.race.panels.table_settings import draw_house_rules, settings_button
from roborally.ui.race.panels.waiting import seat_requests
from roborally.ui.settings import SettingsScreen
from roborally.words import _

Page = Literal["choices", "drivers", "seats", "settings", "leaving"]


class TableMenu:
    def __init__(self, show: Show, leave: Callable[[bool], None], on_network: bool) -> None:
        self.page: Page | None = None
        self._show = show
        self._leave = leave
        self._on_network = on_network

    def turn_to(self, page: Page | None) -> None:
        self.page = page

    def button(self) -> Button:
        toggle = partial(self.turn_to, None if self.page else "choices")
        return Button("menu", _("Menu: pause, leave and more"), toggle, pygame.K_ESCAPE, icon="icon-menu")

    def settings_button(self) -> Button:
        return settings_button(partial(self.turn_to, None if self.page == "settings" else "settings"))

    def draw(self, ui: Ui, panel: Rect) -> None:
        back = Button("back", _("Back to the race"), partial(self.turn_to, None), pygame.K_ESCAPE, "main")
        if self.page == "settings":
            draw_house_rules(ui, panel, self._show, back)
        else:
            draw_panel(ui, panel, self._message(back))

    def _message(self, back: Button) -> MessageBox:
        if self.page == "leaving":
            return self._leaving(back)
        if self.page == "drivers":
            people = [
                self._hand_to_bot(seat, "{name}", _("Back to {name}")) for seat in self._show.racing_people
            ]
            return MessageBox(_("Let a bot drive for…"), "", (*people, back), "icon-bot")
        if self.page == "seats":
            asks = [self._closing(each.name, each.label, each.action) for each in seat_requests(self._show)]
            return MessageBox(_("Ask for a seat"), "", (*asks, back), "icon-person")
        leave = Button("leave-race", _("Leave the race…"), partial(self.turn_to, "leaving"), pygame.K_l)
        return MessageBox(
            self._show.race.course.name, "", (back, *self._choices(), leave), "icon-menu", theme.MUTED
        )

    def _choices(self) -> list[Button]:
        show, table, race = self._show, self._show.table, self._show.race
        buttons = []
        if self._on_network and show.people:
            label = _("End the pause") if race.paused_by else _("Pause the table")
            buttons.append(self._closing("pause-table", label, partial(table.pause, not race.paused_by)))
        if len(show.people) > 1 and show.racing_people:
            buttons.append(Button("drivers", _("Let a bot drive…"), partial(self.turn_to, "drivers")))
        elif show.racing_people:
            buttons.append(
                self._hand_to_bot(show.racing_people[0], _("Let a bot drive for me"), _("Take my robot back"))
            )
        if show.people and not show.state.last_round:
            wanted = any(race.seats[seat].wants_last_round for seat in show.people)
            label = _("Withdraw “last round”") if wanted else _("Make this the last round")
            buttons.append(self._closing("last-round", label, partial(table.want_last_round, not wanted)))
        if race.open_seats:
            buttons.append(Button("ask-for-seat", _("Ask for a seat…"), partial(self.turn_to, "seats")))
        buttons.append(
            Button("settings", _("Settings"), lambda: show.app_state.show(SettingsScreen(show.app_state)))
        )
        return buttons

    def _hand_to_bot(self, seat: Seat, to_hand: str, to_take_back: str) -> Button:
        handed = self._show.race.seats[seat].stand_in
        label = (to_take_back if handed else to_hand).format(name=self._show.name(seat))
        return self._closing(
            f"hand-to-bot:{seat}", label, partial(self._show.table.hand_to_bot, seat, not handed)
        )

    def _leaving(self, back: Button) -> MessageBox:
        leave = partial(self._leave, False)
        if not self._show.racing_people:
            text, buttons = "", [Button("leave", _("Leave"), leave, look="danger")]
        elif self._on_network:
            text = _(
                "A bot can drive your robot until you return from the menu. A retired robot is out for good."
            )
            buttons = [
                Button("leave", _("Leave my robot to a bot"), leave),
                Button("retire", _("Retire my robot and leave"), partial(self._leave, True), look="danger"),
            ]
        else:
            text = _("The race is saved. Continue, in the menu, takes it up again.")
            buttons = [Button("leave", _("Leave"), leave, look="danger")]
        return MessageBox(_("Leave the race?"), text, (back, *buttons))

    def _closing(self, name: str, label: str, action: Action | None) -> Button:
        def act() -> None:
            self.turn_to(None)
            if action:
                action()

        return Button(name, label, act)
