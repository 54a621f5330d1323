"""The lobby: who plays, on which course and by which settings."""

import pygame
from pygame import Rect

from roborally.presenter.lobby.course import CoursePicker, primer
from roborally.presenter.lobby.heading import (
    AddressBox,
    LeavePrompt,
    address_hint,
    heading,
    others_hint,
    unadvertised_message,
)
from roborally.presenter.lobby.saved_settings import SavedSettings
from roborally.presenter.lobby.seats import SeatList
from roborally.presenter.lobby.settings import SettingsForm
from roborally.presenter.lobby.start import seat_action, start_action, start_note
from roborally.presenter.messages import Message
from roborally.table.link import TableLink
from roborally.table.views import LobbyView, TableView
from roborally.ui.common.invitation import draw_invitation
from roborally.ui.common.log_view import LogView
from roborally.ui.common.name_question import NameQuestion
from roborally.ui.common.presenting import as_box, as_button, color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, mono, plain
from roborally.ui.kit.messages import draw_banner, draw_dialog
from roborally.ui.kit.widgets import copy_text, draw_button
from roborally.ui.lobby.course import CoursePanel
from roborally.ui.lobby.door import SMALLEST, DoorSetting
from roborally.ui.lobby.saved_settings import SavedSettingsDialog
from roborally.ui.lobby.seats import SeatsPanel
from roborally.ui.lobby.settings import SETTINGS_HEIGHT, draw_settings
from roborally.ui.state.app_state import AppState
from roborally.words import _

GAP = 12
ADDRESS_ROW = 38
CAPTION_ROOM = 76
KEYS = {
    "leave": pygame.K_ESCAPE,
    "stay": pygame.K_ESCAPE,
    "close": pygame.K_ESCAPE,
    "fill-up": pygame.K_f,
    "start": pygame.K_RETURN,
    "ready": pygame.K_RETURN,
}


class Lobby:
    """The lobby's screen. It lays out what `presenter.lobby` says, and gives each action its key."""

    def __init__(self, app_state: AppState, table: TableLink, chat: LogView) -> None:
        self._app_state = app_state
        self._table = table
        self._chat = chat
        self._seats = SeatsPanel(SeatList(table, app_state.remember))
        self._course = CoursePanel(app_state, CoursePicker(table))
        self._settings = SettingsForm(table)
        saved = app_state.preferences.saved_settings
        self._saved = SavedSettingsDialog(
            SavedSettings(table, saved, lambda changed: app_state.remember(saved_settings=changed))
        )
        self._leaving = LeavePrompt(app_state.leave)
        self._addresses = AddressBox(copy_text)
        self._name = NameQuestion(app_state)
        self._door = DoorSetting(table)

    def draw(self, ui: Ui, view: TableView, lobby: LobbyView, banner: Message | None) -> None:
        if self._course.gallery_is_open:
            self._course.gallery.draw(ui)
            return
        on_network = view.address is not None
        area = ui.area.inflate(-32, -28)
        side = 396 if ui.area.w >= 1280 else 348
        self._draw_head(ui, cut(area, "top", 46, GAP), side, view, lobby)
        seats, seat = cut(area, "left", side, GAP), seat_action(self._table, lobby, self._app_state.name)
        # For any other watcher, it is the main action.
        if on_network and (lobby.i_am_opener or any(each.mine for each in lobby.seats)):
            draw_button(ui, cut(seats, "bottom", 30, theme.GAP), as_button(seat))
        self._seats.draw(ui, seats, lobby)
        right = cut(area, "right", side, GAP)
        if banner := banner or (unadvertised_message(view.unadvertised) if view.unadvertised else None):
            draw_banner(ui, area, as_box(banner))
        else:
            self._name.draw(ui, area, takes_focus=on_network)
        draw_invitation(ui, area, "bottom", self._app_state.page)
        rule_is_shown = self._course.draw(ui, area, lobby)
        settings = cut(right, "top", SETTINGS_HEIGHT, GAP)
        draw_settings(ui, settings, self._settings, lobby, on_network, self._saved.open_button(ui))
        start = cut(right, "bottom", 92, GAP)
        if on_network:
            self._chat.draw(ui, right)
        else:
            _draw_primer(ui, right, primer(lobby.course, rule_is_shown))
        self._draw_start(ui, start, lobby)
        self._saved.draw(ui, lobby)
        self._door.draw_dialog(ui, view.door)
        if question := self._leaving.question():
            draw_dialog(ui, as_box(question, KEYS))
        elif view.address and (message := self._addresses.others_message(view)):
            self._draw_all_addresses(ui, message, (view.address, *view.other_addresses))

    def _draw_head(self, ui: Ui, head: Rect, side: int, view: TableView, lobby: LobbyView) -> None:
        leave = self._leaving.action(lobby)
        draw_button(ui, cut(head, "left", 124, 18).inflate(0, -8), as_button(leave, KEYS[leave.name]))
        if view.address:
            self._draw_address(ui, cut(head, "right", side, GAP), view, view.address)
        words = heading(view)
        title = ui.text(words.title, head.midleft, bold(24), width=head.w - SMALLEST - 20)
        cut(head, "left", title.w, 20)
        self._door.draw(ui, head, words, view.door)

    def _draw_address(self, ui: Ui, box: Rect, view: TableView, address: str) -> None:
        ui.box(box)
        draw_button(
            ui, cut(box, "right", 92).inflate(-16, -16), as_button(self._addresses.copy_action(address))
        )
        left = box.x + 14
        if others := self._addresses.others_action(view):
            draw_button(ui, button := cut(box, "right", 36, 6).inflate(0, -16), as_button(others))
            ui.explain(button, others_hint(), others.name)
        ui.explain(box, address_hint())
        # The address must never be cut short, so the caption gives way first, and then the size.
        size = next((each for each in (18, 16) if ui.measure(address, mono(each)) <= box.right - left), 15)
        if ui.measure(address, mono(size)) + CAPTION_ROOM <= box.right - left:
            left = ui.caption(_("Address"), (left, box.centery)).right + 10
        ui.text(address, (left, box.centery), mono(size), width=box.right - left)

    def _draw_all_addresses(self, ui: Ui, message: Message, addresses: tuple[str, ...]) -> None:
        body = draw_dialog(ui, as_box(message, KEYS), ADDRESS_ROW * len(addresses) + 8)
        cut(body, "top", 8)
        for address in addresses:
            ui.box(row := cut(body, "top", ADDRESS_ROW - 4, 4), theme.ROW, 8)
            copy = self._addresses.copy_action(address, f"copy:{address}")
            draw_button(ui, cut(row, "right", 92).inflate(-8, -8), as_button(copy))
            ui.text(address, (row.x + 14, row.centery), mono(18), width=row.w - 14)

    def _draw_start(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        action, note = start_action(self._table, lobby, self._app_state.name), start_note(lobby)
        draw_button(ui, cut(rect, "top", 50, 6), as_button(action, KEYS.get(action.name)), 20)
        ui.paragraph(note.text, rect, plain(13), color_of(note.tone), "center")
        ui.explain(rect, lobby.obstacle or "")


def _draw_primer(ui: Ui, rect: Rect, text: str) -> None:
    """It takes the place of the chat, which a game at one computer does not need."""
    ui.box(rect)
    inner = rect.inflate(-2 * theme.PAD, 0)
    ui.caption(_("How to play"), cut(inner, "top", 40).midleft)
    ui.paragraph(text, inner, plain(13))
