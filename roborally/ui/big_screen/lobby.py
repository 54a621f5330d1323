"""The lobby on the big screen: the code to scan, who has come, and the course."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.course import Course
from roborally.courses.floorings import flooring_of
from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.big_screen.lobby import Invitation, next_step, race_facts, seat_mark, seats_taken
from roborally.presenter.big_screen.words import big_screen_words
from roborally.presenter.lobby.course import CoursePicker
from roborally.presenter.lobby.heading import LeavePrompt
from roborally.presenter.lobby.seats import SeatList, SeatRow, open_seats
from roborally.presenter.lobby.start import start_action
from roborally.presenter.messages import Action, Message
from roborally.presenter.text.courses import description_of
from roborally.table.link import TableLink
from roborally.table.people import PersonKey
from roborally.table.views import LobbySeat, LobbyView
from roborally.ui.big_screen.corner_button import draw_corner_button
from roborally.ui.big_screen.invitation import draw_poster
from roborally.ui.big_screen.lettering import draw_name, draw_status, magnify, status_width
from roborally.ui.board.floor import thumbnail
from roborally.ui.common.presenting import as_box, as_button, color_of
from roborally.ui.common.teams import draw_sign
from roborally.ui.gallery.screen import Gallery
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import draw_banner, draw_dialog
from roborally.ui.kit.widgets import Button, button_width, draw_button, icon_button
from roborally.ui.lobby.screen import KEYS
from roborally.ui.state.app_state import AppState

GAP = 9
LOGO = 150


class BigLobby:
    """Its buttons are for someone at the laptop. The first guest has the same on their own screen."""

    def __init__(
        self, app_state: AppState, table: TableLink, is_new: Callable[[PersonKey | None], bool]
    ) -> None:
        self._app_state, self._table, self._is_new = app_state, table, is_new
        self._seats = SeatList(table, app_state.remember)
        self._leaving = LeavePrompt(app_state.leave)
        self._gallery = Gallery(app_state, self._choose, partial(self._show_gallery, None))
        self.gallery_is_open = False
        app_state.library.refresh()

    def draw(self, ui: Ui, lobby: LobbyView, invitation: Invitation, banner: Message | None) -> None:
        if self.gallery_is_open:
            self._gallery.draw(ui)
            return
        magnify(ui)
        area = ui.area.copy()
        draw_poster(ui, cut(area, "left", min(area.w - 448, area.h * 4 // 5)), invitation)
        area = around(area.center, min(area.w - 36, 520), min(area.h - 24, 480))
        self._draw_head(ui, cut(area, "top", 46, 10), lobby)
        below = cut(area, "bottom", 156, 10)
        self._draw_seats(ui, area, lobby)
        if banner:
            draw_banner(ui, below.move_to(bottom=ui.area.bottom), as_box(banner))
        else:
            self._draw_course(ui, below, lobby)
        draw_corner_button(
            ui, as_button(replace(self._leaving.action(lobby), icon="icon-close"), pygame.K_ESCAPE)
        )
        if question := self._leaving.question():
            draw_dialog(ui, as_box(question, KEYS))

    def _draw_head(self, ui: Ui, head: Rect, lobby: LobbyView) -> None:
        logo = cut(head, "left", LOGO, GAP).move(0, 4)
        ui.surface.blit(art.sprite("logo", ui.pixels(logo).w), ui.pixels(logo))
        ui.text(seats_taken(lobby), head.midright, plain(20), theme.MUTED, "midright", head.w)

    def _draw_seats(self, ui: Ui, area: Rect, lobby: LobbyView) -> None:
        places = [place for row in rows(area, 2, GAP + 2) for place in columns(row, MAX_ROBOTS // 2, GAP)]
        seated = sorted(self._seats.rows(lobby), key=lambda row: lobby.seats[row.seat].team or 0)
        for place, row in zip(places, seated, strict=False):
            seat = lobby.seats[row.seat]
            _draw_seat(ui, place, seat, row, self._is_new(seat.person))
        for number, place in enumerate(places[len(seated) :][: open_seats(lobby)], len(seated) + 1):
            ui.box(place, None, edge=theme.LINE, line=1.5, dash=5)
            ui.sprite("dock", (place.centerx, place.centery - 11), 52, theme.MUTED)
            ui.text(str(number), (place.centerx, place.centery - 6), bold(20), theme.MUTED, "center")
            label = (place.centerx, place.bottom - 16)
            ui.text(big_screen_words().free_seat, label, plain(13), theme.MUTED, "center", place.w - 6)

    def _draw_course(self, ui: Ui, area: Rect, lobby: LobbyView) -> None:
        course, step = lobby.course, next_step(lobby)
        foot = cut(area, "bottom", 50 if lobby.i_am_opener else 34, 2)
        picture = thumbnail(course.board, ui.pixels(area.move_to(w=120)).size, flooring_of(course))
        ui.place(picture, cut(area, "left", round(picture.width / ui.scale), 12).center)
        draw_name(ui, course.name, cut(area, "top", 24, 2).midleft, 22, area.w)
        _draw_facts(ui, area, lobby)
        if area.h >= 17:
            ui.paragraph(description_of(course), area, plain(12))
        if lobby.i_am_opener:
            self._draw_buttons(ui, cut(foot, "bottom", 28, 2), lobby)
        ui.paragraph(step.text, foot, bold(12), color_of(step.tone))

    def _draw_buttons(self, ui: Ui, row: Rect, lobby: LobbyView) -> None:
        words, start = big_screen_words(), start_action(self._table, lobby)
        add_bot = self._seats.add_actions(lobby)[-1].perform if open_seats(lobby) else None
        buttons = (
            Button("all-courses", words.course, partial(self._show_gallery, lobby.course), pygame.K_c),
            Button("add-bot", words.add_bot, add_bot, pygame.K_b),
        )
        for button in buttons:
            draw_button(ui, cut(row, "left", button_width(ui, button), 6), button)
        if start.name == "start" or not lobby.seats:
            start = Action("start", words.start, start.perform if lobby.seats else None, "main")
        draw_button(ui, row, as_button(start, KEYS[start.name]))

    def _show_gallery(self, course: Course | None) -> None:
        self.gallery_is_open, self._gallery.chosen = course is not None, course
        if course:
            self._app_state.library.refresh()
            self._gallery.turn_to_chosen()

    def _choose(self, course: Course) -> None:
        CoursePicker(self._table).choose(course)
        self.gallery_is_open = False


def _draw_seat(ui: Ui, rect: Rect, seat: LobbySeat, row: SeatRow, is_new: bool) -> None:
    color = color_of(seat.player.model)
    ui.box(rect, color)
    ui.box(rect.move_to(h=rect.h - 3), theme.mix(theme.PANEL, color, 0.28))
    ui.sprite(f"robot-{seat.player.model}", (rect.centerx, rect.centery - 12), min(rect.h - 34, rect.w - 30))
    draw_name(ui, seat.player.name, (rect.centerx, rect.bottom - 17), 16, rect.w - 6, anchor="center")
    if seat.team is not None:
        draw_sign(ui, seat.team, (rect.x + 13, rect.y + 14), 15)
    if row.points:
        ui.box(badge := around((rect.x + 15, rect.bottom - 38), 24, 18), theme.INK, 9, theme.GOLD)
        ui.text(str(row.points.number), badge.center, bold(12), theme.GOLD, "center")
    if is_new:
        words = big_screen_words().just_joined
        ui.box(rect.inflate(6, 6), None, theme.RADIUS + 3, theme.GOLD, 2.5)
        ui.box(tab := around(rect.midtop, ui.measure(words, bold(12)) + 14, 17), theme.GOLD, 9)
        ui.text(words, tab.center, bold(12), theme.INK, "center")
    elif row.remove and ui.hovers(rect):
        icon_button(ui, around((rect.right - 13, rect.y + 13), 22, 22), as_button(row.remove))
    elif (mark := seat_mark(seat)) and mark.icon:
        ui.disc(corner := (rect.right - 8, rect.y + 8), 24, color_of(mark.tone), theme.INK)
        ui.sprite(mark.icon, corner, 13, theme.INK)


def _draw_facts(ui: Ui, area: Rect, lobby: LobbyView) -> None:
    """Takes the lines that it needs off the bottom of `area`."""
    placed, x, line = [], 0, 0
    for fact in race_facts(lobby):
        width = status_width(ui, fact)
        if x and x + width > area.w:
            x, line = 0, line + 1
        placed.append((fact, Rect(x, 18 * line, width, 18)))
        x += width + 10
    room = cut(area, "bottom", min(area.h, 18 * (line + 1)))
    for fact, place in placed:
        if place.bottom <= room.h:
            draw_status(ui, fact, place.move(room.topleft))
