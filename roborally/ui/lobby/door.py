"""The lobby's choice of who gets in."""

from dataclasses import replace
from math import ceil

import pygame
from pygame import Rect

from roborally.presenter.door import removals, setting_message
from roborally.presenter.lobby.heading import Heading
from roborally.presenter.messages import Action
from roborally.table.link import TableLink
from roborally.table.views import DoorView
from roborally.ui.common.presenting import as_box, as_button, color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.messages import draw_dialog
from roborally.ui.kit.widgets import Button, button_width, choice, draw_button, icon_button
from roborally.words import _

SMALLEST = 40  # the room that the button needs without its label
ACROSS = 3  # buttons that remove watchers
ROW = 38


class DoorSetting:
    """Says who can join. For the opener it is a button, which opens the choice."""

    def __init__(self, table: TableLink) -> None:
        self._table = table
        self._is_open = False

    def draw(self, ui: Ui, room: Rect, heading: Heading, door: DoorView) -> None:
        button = Button("door", heading.reach, self._toggle, pygame.K_w, icon=heading.icon)
        if not door.can_choose:
            ui.sprite(heading.icon, (room.x + 8, room.centery), 17, color_of(heading.tone))
            if ui.measure(heading.reach, plain(14)) + 24 < room.w:
                ui.text(heading.reach, (room.x + 24, room.centery), plain(14), theme.MUTED)
            else:
                ui.explain(room, heading.reach)
        elif (width := button_width(ui, button)) <= room.w:
            draw_button(ui, cut(room, "left", width).inflate(0, -8), button)
        else:
            icon_button(ui, cut(room, "left", SMALLEST).inflate(0, -8), button)

    def draw_dialog(self, ui: Ui, door: DoorView) -> None:
        if not (self._is_open and door.can_choose):
            return
        message = setting_message(self._table, door)
        close = Action("close", _("Close"), self._toggle)
        box, watchers = (
            as_box(replace(message, actions=[close]), {"close": pygame.K_ESCAPE}),
            removals(self._table, door),
        )
        body = draw_dialog(ui, box, 56 + ceil(len(watchers) / ACROSS) * (ROW + theme.GAP))
        cut(body, "top", 12)

        def choose(is_private: bool) -> None:
            if perform := message.actions[is_private].perform:
                perform()

        options = [(bool(at), action.label) for at, action in enumerate(message.actions)]
        choice(ui, "who-gets-in", cut(body, "top", 44, theme.GAP), options, door.is_private, choose)
        for first in range(0, len(watchers), ACROSS):
            cells = columns(cut(body, "top", ROW, theme.GAP), ACROSS, theme.GAP)
            for cell, action in zip(cells, watchers[first:], strict=False):
                draw_button(ui, cell, as_button(action))

    def _toggle(self) -> None:
        self._is_open = not self._is_open
