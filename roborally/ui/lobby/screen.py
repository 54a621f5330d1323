"""The lobby: who plays, on which course and by which settings."""

from functools import partial

import pygame
from pygame import Rect

from roborally.courses.rules import rule_words
from roborally.engine.variants import COURSE_RULES
from roborally.table.table import Table
from roborally.table.views import LobbyView, TableView
from roborally.ui.common.log_view import Feed
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, mono, plain
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button, copy_text, draw_button
from roborally.ui.lobby.course import CoursePicker
from roborally.ui.lobby.seats import Seats
from roborally.ui.lobby.settings import SETTINGS_HEIGHT, SettingsPanel
from roborally.ui.state.app_state import AppState
from roborally.words import _, ngettext

GAP = 12


class Lobby:
    def __init__(self, app_state: AppState, table: Table, chat: Feed) -> None:
        self._app_state = app_state
        self._table = table
        self._chat = chat
        self._seats = Seats(app_state, table)
        self._courses = CoursePicker(app_state, table)
        self._settings = SettingsPanel(table)
        self._copied = False
        self._leaving = False

    def draw(self, ui: Ui, view: TableView, lobby: LobbyView) -> None:
        if self._courses.open:
            self._courses.draw_all(ui, lobby)
            return
        area = ui.area.inflate(-32, -28)
        side = 396 if ui.area.w >= 1280 else 348
        self._draw_head(ui, cut(area, "top", 46, GAP), side, view, lobby)
        self._seats.draw(ui, cut(area, "left", side, GAP), lobby)
        right = cut(area, "right", side, GAP)
        rule_is_shown = self._courses.draw(ui, area, lobby)
        self._settings.draw(ui, cut(right, "top", SETTINGS_HEIGHT, GAP), lobby, view.address is not None)
        start = cut(right, "bottom", 92, GAP)
        if view.address is None:
            _draw_primer(ui, right, lobby, rule_is_shown)
        else:
            self._chat.draw(ui, right)
        self._draw_start(ui, start, lobby)
        if self._leaving:
            stay = Button("stay", _("Stay"), partial(self._ask_to_leave, False), pygame.K_ESCAPE)
            close = Button("close-table", _("Close the table"), self._app_state.leave, look="danger")
            draw_dialog(
                ui, MessageBox(_("Leave the lobby?"), _("The table closes for everyone."), (stay, close))
            )

    def _draw_head(self, ui: Ui, head: Rect, side: int, view: TableView, lobby: LobbyView) -> None:
        guests = lobby.i_am_opener and any(not each.mine and not each.player.bot for each in lobby.seats)
        action = partial(self._ask_to_leave, True) if guests else self._app_state.leave
        draw_button(
            ui,
            cut(head, "left", 124, 18).inflate(0, -8),
            Button("leave", _("Leave"), action, pygame.K_ESCAPE),
        )
        if view.address:
            box = cut(head, "right", side, GAP)
            ui.box(box)
            ui.explain(box, _("A friend who cannot see this table in their menu can join by this address."))
            copy = Button(
                "copy", _("Copied") if self._copied else _("Copy"), partial(self._copy, view.address)
            )
            draw_button(ui, cut(box, "right", 92).inflate(-16, -16), copy)
            left = ui.caption(_("Address"), (box.x + 14, box.centery)).right + 10
            ui.text(view.address, (left, box.centery), mono(18), width=box.right - left)
        title, reach, icon = view.name, _("Open to everyone on this network"), "icon-network"
        if view.address is None:
            title, reach, icon = _("Play here"), _("A game on this computer"), "icon-person"
        x = ui.text(title, head.midleft, bold(24), width=head.w).right + 20
        if ui.measure(reach, plain(14)) + 24 < head.right - x:
            ui.sprite(icon, (x + 8, head.centery), 17, theme.GOOD)
            ui.text(reach, (x + 24, head.centery), plain(14), theme.MUTED)

    def _draw_start(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        mine = [each for each in lobby.seats if each.mine]
        if lobby.i_am_opener and (count := lobby.bots_wanted):
            label = ngettext("Fill up with {count} bot", "Fill up with {count} bots", count).format(
                count=count
            )
            button = Button("fill-up", label, self._table.fill_with_bots, pygame.K_f, icon="icon-bot")
        elif lobby.i_am_opener:
            action = None if lobby.obstacle else self._table.start
            button = Button("start", _("Start the race"), action, pygame.K_RETURN, "main")
        elif not mine:
            button = Button("ready", _("You are watching"), None)
        elif all(each.ready for each in mine):
            button = Button(
                "ready", _("Not ready after all"), partial(self._table.set_ready, False), pygame.K_RETURN
            )
        else:
            button = Button(
                "ready", _("I am ready"), partial(self._table.set_ready, True), pygame.K_RETURN, "main"
            )
        draw_button(ui, cut(rect, "top", 50, 6), button, 20)
        color = theme.DAMAGE if lobby.obstacle else theme.MUTED
        ui.paragraph(lobby.obstacle or _start_note(lobby), rect, plain(13), color, "center")
        ui.explain(rect, lobby.obstacle or "")

    def _ask_to_leave(self, asking: bool) -> None:
        self._leaving = asking

    def _copy(self, address: str) -> None:
        self._copied = copy_text(address)


def _draw_primer(ui: Ui, rect: Rect, lobby: LobbyView, rule_is_shown: bool) -> None:
    """In place of the chat, which one screen has no use for."""
    ui.box(rect)
    inner = rect.inflate(-2 * theme.PAD, 0)
    ui.caption(_("How to play"), cut(inner, "top", 40).midleft)
    flags = _("Touch the flags in order, by ending a phase on each.")
    cards = _(
        "Every round you pick five cards; then all robots play theirs at once. "
        "Belts, gears, lasers and the others will spoil your plan."
    )
    goals = (
        cards if rule_is_shown else rule_words()[rule].description
        for rule in lobby.course.board.rules
        if COURSE_RULES[rule].decides_winner
    )
    ui.paragraph(next(goals, f"{flags} {cards}"), inner, plain(13))


def _start_note(lobby: LobbyView) -> str:
    if not lobby.i_am_opener:
        opener = next((each.player.name for each in lobby.seats if each.opener), None)
        return (
            _("{name} starts the race.").format(name=opener) if opener else _("The opener starts the race.")
        )
    unready = [each.player.name for each in lobby.seats if not (each.ready or each.opener or each.player.bot)]
    if len(unready) == 1:
        return _("{name} is not ready yet. You can start anyway.").format(name=unready[0])
    if unready:
        several = ngettext(
            "{count} player is not ready yet. You can start anyway.",
            "{count} players are not ready yet. You can start anyway.",
            len(unready),
        )
        return several.format(count=len(unready))
    return _("Everyone is ready.")
