"""The lobby's seats: names, robots, bots and ready marks."""

from functools import partial

import pygame
from pygame import Rect

from roborally.bots import LEVELS
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.lobby.seating import capacity, level_among
from roborally.table.lobby.teams import robots_each
from roborally.table.players import MAX_NAME, MODELS, clean_text
from roborally.table.table import Table
from roborally.table.views import LobbyView
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import Button, choice, draw_button, icon_button, text_field
from roborally.ui.lobby.teams import HEADING, draw_heading, draw_move, members
from roborally.ui.state.app_state import AppState
from roborally.words import _

ROW_GAP = 6


class Seats:
    def __init__(self, app_state: AppState, table: Table) -> None:
        self._app_state = app_state
        self._table = table
        self._names: dict[int, TextInput] = {}

    def draw(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        ui.box(rect)
        inner = rect.inflate(-24, 0)
        head = cut(inner, "top", 40).inflate(-4, 0)
        cut(inner, "bottom", 12)
        taken, room = len(lobby.seats), capacity(lobby.course)
        left = ui.caption(_("Seats"), head.midleft).right + 12
        ui.text(_seats_note(lobby), head.midright, plain(12), theme.MUTED, "midright", head.right - left)
        if lobby.teams:
            self._draw_teams(ui, inner, lobby)
            return
        for seat, row in enumerate(rows(inner, MAX_ROBOTS, ROW_GAP)):
            if seat < taken:
                self._draw_seat(ui, row, lobby, seat)
            elif seat == taken < room:
                self._draw_open_seat(ui, row, lobby)
            elif seat < room:
                ui.box(row, None, edge=theme.RAISED)
                ui.text(_("Open seat"), row.center, plain(13), theme.FAINT, "center")

    def _draw_teams(self, ui: Ui, rect: Rect, lobby: LobbyView) -> None:
        height = (rect.h + ROW_GAP - HEADING * lobby.teams) // MAX_ROBOTS - ROW_GAP
        for team in range(lobby.teams):
            draw_heading(ui, cut(rect, "top", HEADING), self._table, lobby, team)
            for seat in members(lobby, team):
                self._draw_seat(ui, cut(rect, "top", height, ROW_GAP), lobby, seat)
        if len(lobby.seats) < capacity(lobby.course):
            self._draw_open_seat(ui, rect.move_to(h=height, bottom=rect.bottom), lobby)

    def _draw_seat(self, ui: Ui, row: Rect, lobby: LobbyView, seat: int) -> None:
        held, player = lobby.seats[seat], lobby.seats[seat].player
        mine = held.mine and not player.bot
        first = mine and not any(each.mine and not each.player.bot for each in lobby.seats[:seat])
        ui.box(
            row,
            theme.RAISED if mine else theme.ROW,
            edge=theme.ROBOT_COLORS[player.model] if mine else None,
            line=1.5,
        )
        inner = row.inflate(-12, -12)
        draw_portrait(ui, cut(inner, "left", inner.h, 10), player.model)
        may_change = mine or lobby.i_am_opener
        move = cut(inner, "right", 26, 2) if lobby.teams and may_change else None
        cross = cut(inner, "right", 26, 2) if may_change and not first else None
        if mine:
            self._draw_own(ui, inner, lobby, seat, first)
        elif player.bot:
            self._draw_bot(ui, inner, lobby, seat)
        else:
            ui.text(player.name, (inner.x, inner.centery - 11), bold(16), width=inner.w)
            ui.text(player.model.title(), (inner.x, inner.centery + 12), plain(13), theme.MUTED)
            if held.opener:
                _draw_mark(ui, inner, _("Starts the race"), "icon-play", theme.GOLD)
            elif held.ready:
                _draw_mark(ui, inner, _("Ready"), "icon-ready", theme.GOOD)
            else:
                _draw_mark(ui, inner, _("Not ready"), "icon-thinking", theme.MUTED)
        if cross:
            label = _("Remove {name}").format(name=player.name)
            remove = Button(f"remove:{seat}", label, partial(self._table.remove, seat), icon="icon-close")
            icon_button(ui, around(cross.center, 26, 28), remove, flat=True)
        if move:
            draw_move(ui, around(move.center, 26, 28), self._table, lobby, seat)

    def _draw_bot(self, ui: Ui, rect: Rect, lobby: LobbyView, seat: int) -> None:
        player, name = lobby.seats[seat].player, f"level:{seat}"
        width = min(162, rect.w - 56)
        levels = around(cut(rect, "right", width, 4).center, width, 28)
        ui.text(player.name, (rect.x, rect.centery - 11), bold(16), width=rect.w)
        ui.sprite("icon-bot", (rect.x + 8, rect.centery + 12), 15, theme.MUTED)
        ui.text(_("Bot"), (rect.x + 20, rect.centery + 12), plain(13), theme.MUTED)
        labels = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}
        choose = partial(self._table.choose_level, seat) if lobby.i_am_opener else None
        choice(ui, name, levels, [(each, labels[each]) for each in LEVELS], player.bot or "", choose)
        ui.explain(levels, _("How well this bot plays."), name)

    def _draw_own(self, ui: Ui, rect: Rect, lobby: LobbyView, seat: int, first: bool) -> None:
        player, name = lobby.seats[seat].player, f"name:{seat}"
        if ui.focus != name or seat not in self._names:
            self._names[seat] = TextInput(
                MAX_NAME, partial(self._rename, seat, first), submits_on_leaving=True
            )
            self._names[seat].show(player.name)
        robot = cut(rect, "right", 108, 6)
        text_field(ui, name, around(rect.center, rect.w, 34), self._names[seat], bold(15))
        for step, label, at in (
            (-1, _("Previous robot"), robot.x + 14),
            (1, _("Next robot"), robot.right - 14),
        ):
            button = Button(
                f"robot:{seat}:{step}", label, partial(self._change_robot, lobby, seat, first, step)
            )
            icon_button(ui, around((at, robot.centery), 28, 30), button, quarters=1 - step)
        ui.text(player.model.title(), robot.center, plain(13), theme.MUTED, "center")

    def _draw_open_seat(self, ui: Ui, row: Rect, lobby: LobbyView) -> None:
        ui.box(row, None, edge=theme.FAINT, line=1.5, dash=6)
        add_person = partial(self._table.add_person, _("Player"))
        buttons = [Button("add-person", _("Add a person here"), add_person, icon="icon-person")]
        if lobby.i_am_opener:
            add_bot = partial(self._table.add_bot, level_among(each.player for each in lobby.seats))
            buttons.append(Button("add-bot", _("Add a bot"), add_bot, pygame.K_b, icon="icon-bot"))
        for cell, button in zip(
            columns(around(row.center, row.w - 24, 34), len(buttons), 8), buttons, strict=True
        ):
            draw_button(ui, cell, button)

    def _rename(self, seat: int, first: bool, typed: str) -> None:
        if name := clean_text(typed, MAX_NAME):
            self._table.rename(seat, name)
            if first:
                self._app_state.remember(name=name)

    def _change_robot(self, lobby: LobbyView, seat: int, first: bool, step: int) -> None:
        at = MODELS.index(lobby.seats[seat].player.model)
        taken = {each.player.model for each in lobby.seats if not each.player.bot}
        in_turn = (MODELS[(at + step * distance) % len(MODELS)] for distance in range(1, len(MODELS)))
        if model := next((each for each in in_turn if each not in taken), None):
            self._table.choose_model(seat, model)
            if first:
                self._app_state.remember(model=model)


def _seats_note(lobby: LobbyView) -> str:
    board = lobby.course.board
    if robots_each(board) > 1:
        note = _("{taken} of {capacity} taken · two robots each")
    elif board.docks:
        note = _("{taken} of {capacity} taken · docks are drawn at the start")
    else:
        note = _("{taken} of {capacity} taken")
    return note.format(taken=len(lobby.seats), capacity=capacity(lobby.course))


def _draw_mark(ui: Ui, rect: Rect, label: str, icon: str, color: theme.Color) -> None:
    y = rect.centery + 12
    left = ui.text(label, (rect.right - 6, y), bold(13), color, "midright").x
    ui.sprite(icon, (left - 12, y), 15, color)
