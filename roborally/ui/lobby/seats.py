"""Draws the lobby's seats, by team in a team game."""

import pygame
from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.lobby.seats import (
    BotSeat,
    OtherSeat,
    OwnSeat,
    SeatList,
    SeatRow,
    TeamGroup,
    open_seats,
    seats_note,
)
from roborally.table.players import MAX_NAME
from roborally.table.views import LobbyView
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import as_button, color_of
from roborally.ui.common.teams import TEAM_COLORS, draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import choice, draw_button, icon_button, link, text_field
from roborally.words import _

ROW_GAP = 6
TEAM_HEADING = 26
KEYS = {"add-bot": pygame.K_b}


class SeatsPanel:
    """The panel of seats. It holds the text of a name while that is being typed."""

    def __init__(self, seats: SeatList) -> None:
        self._seats = seats
        self._names: dict[int, TextInput] = {}

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        ui.box(rect)
        inner = rect.inflate(-24, 0)
        head = cut(inner, "top", 40).inflate(-4, 0)
        cut(inner, "bottom", 12)
        left = ui.caption(_("Seats"), head.midleft).right + 12
        ui.text(seats_note(lobby), head.midright, plain(12), theme.MUTED, "midright", head.right - left)
        if lobby.teams:
            self._draw_teams(ui, inner, lobby)
        else:
            self._draw_list(ui, inner, lobby)

    def _draw_list(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        places = rows(rect, MAX_ROBOTS, ROW_GAP)
        for place, row in zip(places, self._seats.rows(lobby), strict=False):
            self._draw_row(ui, place, row)
        for index, place in enumerate(places[len(lobby.seats) :][: open_seats(lobby)]):
            if index == 0:
                self._draw_add_buttons(ui, place, lobby)
            else:
                ui.box(place, None, edge=theme.RAISED)
                ui.text(_("Open seat"), place.center, plain(13), theme.FAINT, "center")

    def _draw_teams(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        height = (rect.h + ROW_GAP - TEAM_HEADING * lobby.teams) // MAX_ROBOTS - ROW_GAP
        teams = self._seats.teams(lobby)
        for team in teams:
            _draw_team_heading(ui, cut(rect, "top", TEAM_HEADING), team)
            for row in team.rows:
                self._draw_row(ui, cut(rect, "top", height, ROW_GAP), row, in_last_team=team is teams[-1])
        if open_seats(lobby):
            self._draw_add_buttons(ui, rect.move_to(h=height, bottom=rect.bottom), lobby)

    def _draw_row(self, ui: Ui, rect: Rect, row: SeatRow, in_last_team: bool = False) -> None:
        mine = isinstance(row.occupant, OwnSeat)
        edge = theme.ROBOT_COLORS[row.player.model] if mine else None
        ui.box(rect, theme.RAISED if mine else theme.ROW, edge=edge, line=1.5)
        inner = rect.inflate(-12, -12)
        draw_portrait(ui, portrait := cut(inner, "left", inner.h, 10), row.player.model)
        if row.points:
            badge = around((portrait.right - 4, portrait.bottom - 6), 24, 16)
            ui.box(badge, theme.INK, 8, theme.GOLD)
            ui.text(str(row.points.number), badge.center, bold(12), theme.GOLD, "center")
            ui.explain(portrait.union(badge), row.points.meaning)
        move = cut(inner, "right", 26, 2) if row.move else inner
        cross = cut(inner, "right", 26, 2) if row.remove else inner
        match row.occupant:
            case OwnSeat() as own:
                self._draw_own(ui, inner, row, own)
            case BotSeat() as bot:
                _draw_bot(ui, inner, row, bot)
            case OtherSeat() as other:
                _draw_other(ui, inner, row, other)
        if row.remove:
            icon_button(ui, around(cross.center, 26, 28), as_button(row.remove), flat=True)
        if row.move:
            icon_button(ui, around(move.center, 26, 28), as_button(row.move), 3 if in_last_team else 1)

    def _draw_own(self, ui: Ui, rect: Rect, row: SeatRow, own: OwnSeat) -> None:
        name = f"name:{row.seat}"
        if ui.focus != name or row.seat not in self._names:
            self._names[row.seat] = TextInput(MAX_NAME, own.rename, submits_on_leaving=True)
            self._names[row.seat].show(row.player.name)
        robot = cut(rect, "right", 108, 6)
        text_field(ui, name, around(rect.center, rect.w, 34), self._names[row.seat], bold(15))
        icon_button(ui, around((robot.x + 14, robot.centery), 28, 30), as_button(own.previous_robot), 2)
        icon_button(ui, around((robot.right - 14, robot.centery), 28, 30), as_button(own.next_robot))
        ui.text(row.player.model.title(), robot.center, plain(13), theme.MUTED, "center")

    def _draw_add_buttons(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        ui.box(rect, None, edge=theme.FAINT, line=1.5, dash=6)
        actions = self._seats.add_actions(lobby)
        cells = columns(around(rect.center, rect.w - 24, 34), len(actions), 8)
        for cell, action in zip(cells, actions, strict=True):
            draw_button(ui, cell, as_button(action, KEYS.get(action.name)))


def _draw_team_heading(ui: Ui, rect: Rect, team: TeamGroup) -> None:
    y = rect.centery - 2
    draw_sign(ui, team.number, (rect.x + 12, y), 16)
    x = ui.text(team.name, (rect.x + 28, y), bold(14), TEAM_COLORS[team.number]).right + 10
    ui.text(team.size.text, (x, y), plain(13), color_of(team.size.tone))
    if team.join:
        link(ui, (rect.right - 6, y), as_button(team.join), "midright")


def _draw_bot(ui: Ui, rect: Rect, row: SeatRow, bot: BotSeat) -> None:
    name, width = f"level:{row.seat}", min(162, rect.w - 56)
    levels = around(cut(rect, "right", width, 4).center, width, 28)
    ui.text(row.player.name, (rect.x, rect.centery - 11), bold(16), width=rect.w)
    ui.sprite("icon-bot", (rect.x + 8, rect.centery + 12), 15, theme.MUTED)
    ui.text(bot.level.label, (rect.x + 20, rect.centery + 12), plain(13), theme.MUTED)
    choice(ui, name, levels, bot.level.options, row.player.bot or "", bot.choose_level)
    ui.explain(levels, bot.level.meaning, name)


def _draw_other(ui: Ui, rect: Rect, row: SeatRow, other: OtherSeat) -> None:
    y, color = rect.centery + 12, color_of(other.mark.tone)
    ui.text(row.player.name, (rect.x, rect.centery - 11), bold(16), width=rect.w)
    ui.text(row.player.model.title(), (rect.x, y), plain(13), theme.MUTED)
    left = ui.text(other.mark.text, (rect.right - 6, y), bold(13), color, "midright").x
    if other.mark.icon:
        ui.sprite(other.mark.icon, (left - 12, y), 15, color)
