"""The question that closing the window asks, in the middle of a race."""

import pygame

from roborally.presenter.panels.menu import guests_lose_their_page
from roborally.presenter.statistics.scores import result_of
from roborally.table.people import OWN_SCREEN
from roborally.table.views import TableView
from roborally.ui.kit.controls import Action
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.words import _


def closing_question(view: TableView, stay: Action, close: Action, stop: Action) -> MessageBox | None:
    """None if nobody at this computer would walk out of a race. `stop` stops it for everyone, and closes."""
    race = view.race
    if view.closed or not race or result_of(race):
        return None
    has_guests = any(person.screen not in (None, OWN_SCREEN) for person in race.people)
    if not (has_guests or any(each.mine for each in race.seats)):
        return None
    if view.address is None or race.roll_call:
        text = _("The race is saved. Continue, in the menu, takes it up again.")
    elif has_guests:
        text = guests_lose_their_page()
    else:
        text = _("A bot drives your robot until you return from the menu.")
    buttons = [
        Button("stay", _("Back to the race"), stay, pygame.K_ESCAPE, "main"),
        Button("close-window", _("Leave and close"), close, pygame.K_l, "danger"),
    ]
    if view.address is not None and race.can_stop and not race.roll_call:
        buttons.insert(1, Button("stop", _("Save and stop for everyone"), stop, pygame.K_s))
    return MessageBox(_("Leave the race?"), text, buttons)
