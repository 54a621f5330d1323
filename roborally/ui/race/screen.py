"""The race: the board in the middle, and round it whatever is going on."""

from functools import partial

import pygame
from pygame import Rect

from roborally.engine.events import PhaseBegan
from roborally.engine.race import Moment
from roborally.engine.state import Seat, State
from roborally.table.table import Table
from roborally.table.views import RaceView, TableView
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.feed import CHAT, Feed, draw_line
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.messages import draw_banner, draw_panel
from roborally.ui.kit.widgets import Button, keycap, pressable
from roborally.ui.race.desk import Desk
from roborally.ui.race.heading import draw_heading
from roborally.ui.race.layout import Layout, lay_out
from roborally.ui.race.narration import card_note, log_lines
from roborally.ui.race.notices import Notices
from roborally.ui.race.playback import Playback
from roborally.ui.race.roster import draw_roster
from roborally.ui.race.running import draw_running, running_title
from roborally.ui.race.scene import draw_scene
from roborally.ui.race.show import Show
from roborally.ui.race.table_menu import TableMenu
from roborally.ui.race.waiting import draw_waiting, waiting_title
from roborally.ui.shell import Shell
from roborally.ui.words import _


class RaceScreen:
    def __init__(self, shell: Shell, table: Table, view: TableView, race: RaceView, move_on: Action) -> None:
        self.show = Show(table, race, Playback(self._tell, shell.remembered.speed), Floor(race.board))
        self.desk = Desk(self.show)
        self.camera = Camera(self.show.floor)
        self.log = Feed(table, heard=view.chat)
        self._shell = shell
        self._view = view
        self._menu = TableMenu(self.show, shell.leave, view.address is not None)
        self._notices = Notices(self.show, shell.leave, move_on)
        self._notes: dict[Seat, str] = {}

    @property
    def over(self) -> bool:
        return self.show.state.result is not None and self.show.playback.caught_up

    def update(self, view: TableView, elapsed_ms: int) -> bool:
        self._view = view
        if view.race and view.race.id == self.show.race.id:
            self.show.race = view.race
        race = self.show.race
        moved = self.show.playback.advance(race.moments, race.live_from, elapsed_ms)
        self.log.hear(view.chat)
        return (
            moved
            | self.desk.update(elapsed_ms, attended=not self._menu.page)
            | self._notices.update(elapsed_ms)
        )

    def draw(self, ui: Ui) -> None:
        show, task = self.show, self.desk.task
        layout = lay_out(ui.area, show.race.board, len(show.race.seats))
        area = layout.board.copy()
        if notice := self._notices.most_pressing(self._view):
            draw_banner(ui, area, notice)
        watched = task.robot if task else show.own_robot
        self._aim_camera()
        self.camera.draw(ui, area, layout.board)
        draw_scene(ui, self.camera, area, show, watched.seat if watched else None)
        if task:
            task.draw_on_board(ui, self.camera)
        draw_roster(ui, layout.roster, show)
        if layout.tray:
            self._draw_latest_line(ui, layout.log.copy())
        else:
            self.log.draw(ui, layout.log, chat=self._view.address is not None)
        toggle_menu = partial(self._menu.turn_to, None if self._menu.page else "choices")
        draw_heading(ui, layout, show, self._title(), task.robot.seat if task else None, toggle_menu)
        self._draw_console(ui, layout)
        if layout.tray and ui.focus == CHAT:
            ui.add(Control("close-log", layout.log, partial(ui.move_focus, None), focusable=False))
            self.log.draw(ui, layout.log)

    def _aim_camera(self) -> None:
        own, acting = self.show.own_robot, self.show.playback.acting
        if self.desk.task:
            self.camera.follow(self.desk.task.spot)
        elif own and own.on_board:
            self.camera.follow(own.square)
        elif acting is not None:
            self.camera.follow(self.show.state.robots[acting].square)

    def _title(self) -> str:
        if self.desk.task:
            return _("Hand over") if self.desk.awaits_hand_over else self.desk.task.title
        return waiting_title(self.show) if self.show.playback.caught_up else running_title(self.show)

    def _draw_console(self, ui: Ui, layout: Layout) -> None:
        if self._menu.page:
            draw_panel(ui, layout.console, self._menu.message())
        elif self.desk.awaits_hand_over:
            draw_panel(ui, layout.console, self.desk.hand_over())
        elif self.desk.task:
            self.desk.task.draw(ui, layout)
        elif self.show.playback.caught_up:
            draw_waiting(ui, layout, self.show, self.desk)
        else:
            draw_running(ui, layout, self.show, self._notes, self._set_speed)

    def _draw_latest_line(self, ui: Ui, log: Rect) -> None:
        """In a tray the whole log shows only while the player reads it or chats."""
        strip = cut(log, "bottom", 24)
        ui.box(strip, radius=7)
        pressable(ui, strip.copy(), Button("open-log", "", partial(ui.move_focus, CHAT), pygame.K_t))
        left = keycap(ui, pygame.K_t, (strip.right - 6, strip.centery)).x - 6
        left = ui.text(_("Log and chat"), (left, strip.centery), plain(12), theme.MUTED, "midright").x
        if self.log.lines:
            draw_line(ui, Rect(strip.x + 8, strip.y, left - strip.x - 16, strip.h), self.log.lines[-1])

    def _set_speed(self, speed: float) -> None:
        self.show.playback.speed = speed
        self._shell.remember(speed=speed)

    def _tell(self, before: State, moment: Moment) -> None:
        for line in log_lines(self.show, before, moment):
            self.log.add(line)
        if isinstance(moment.event, PhaseBegan):
            self._notes.clear()
        elif note := card_note(before, moment.event):
            self._notes[note[0]] = note[1]
