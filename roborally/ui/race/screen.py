"""The race: the board in the middle, and round it whatever is going on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import pygame
from msgspec import structs
from pygame import Rect

from roborally.engine.race import Moment
from roborally.engine.state import State
from roborally.presenter.banners import Notices
from roborally.presenter.playback.player import Playback
from roborally.presenter.playback.rewatch import Rewatch
from roborally.presenter.prompts.queue import Desk
from roborally.presenter.text.events import narrate
from roborally.table.table import Table
from roborally.table.views import RaceView, TableView
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.common.log_view import Feed
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.kit.messages import MessageBox, draw_banner, draw_panel
from roborally.ui.kit.widgets import Button
from roborally.ui.race.board.inspector import Asker
from roborally.ui.race.board.scene import draw_scene
from roborally.ui.race.context import Footage, Show
from roborally.ui.race.layout import Layout, lay_out
from roborally.ui.race.panels.heading import draw_heading
from roborally.ui.race.panels.log import LogPanel
from roborally.ui.race.panels.menu import TableMenu
from roborally.ui.race.panels.phase import draw_running, running_title
from roborally.ui.race.panels.playback_controls import draw_transport, step_back_button
from roborally.ui.race.panels.roster import draw_roster
from roborally.ui.race.panels.timer import Alarm, draw_clock, own_clock, shown_clocks
from roborally.ui.race.panels.waiting import draw_waiting, waiting_title
from roborally.ui.race.prompts.base import Task
from roborally.ui.race.sounds import play_sounds
from roborally.ui.state.app_state import AppState
from roborally.words import _

NUDGE_MS = 5000  # how long the others wait for this player before a sound says so


class Guide(NamedTuple):
    """What the tutorial adds to the screen."""

    draw_goal: Callable[[Ui, Rect], None]  # takes its room off the board's area
    verdict: MessageBox | None  # in place of the cards
    way_out: Button  # in place of the menu


class RaceScreen:
    def __init__(
        self, app_state: AppState, table: Table, view: TableView, race: RaceView, move_on: Action
    ) -> None:
        self.show = Show(
            app_state, race, Playback(self._tell, app_state.preferences.speed), Floor(race.board), table
        )
        self.desk = Desk(self.show)
        self.camera = Camera(self.show.floor)
        self.log = Feed(table, heard=view.chat)
        self.rewatch = Rewatch(self.show, self.desk)
        self._view = view
        self._asker = Asker(self.camera)
        self._log_panel = LogPanel(self.log, chat=view.address is not None)
        self._menu = TableMenu(self.show, app_state.leave, view.address is not None)
        self._notices = Notices(self.show, self.desk, app_state.leave, move_on)
        self._alarm = Alarm(self.show)
        self._paced = 0
        self._waited_ms = 0

    @property
    def over(self) -> bool:
        return self.show.state.result is not None and self.show.playback.caught_up

    @property
    def _footage(self) -> Footage:
        return self.rewatch.footage or self.show

    def update(self, view: TableView, elapsed_ms: int) -> bool:
        show, self._view = self.show, view
        if view.race and view.race.id == show.race.id:
            show.race = view.race
        moments, show.playback.speed = show.race.moments, show.app_state.preferences.speed
        clock = own_clock(show)
        live_from = (
            len(moments) if self._notices.hurrying or (clock and clock.running) else show.race.live_from
        )
        changed = show.playback.advance(moments, live_from, 0 if self.rewatch.footage else elapsed_ms)
        changed |= self.desk.update(elapsed_ms, attended=not self._menu.page)
        changed |= self.rewatch.update(elapsed_ms) | self._notices.update(view, elapsed_ms)
        if show.playback.caught_up and self._paced != len(moments):
            self._paced = len(moments)
            show.table.keep_pace(self._paced)
        play_sounds(self._footage)
        self._alarm.update()
        if any(line.kind == "said" for line in self.log.hear(view.chat)):
            show.app_state.sounds.play("chat")
        return changed | self._nudge(elapsed_ms)

    def _nudge(self, elapsed_ms: int) -> bool:
        before, waiting = self._waited_ms, self.show.keeps_others_waiting and not self.show.race.paused_by
        self._waited_ms = before + elapsed_ms if waiting else 0
        if due := before < NUDGE_MS <= self._waited_ms:
            self.show.app_state.sounds.play("waiting")
        return due

    def draw(self, ui: Ui, guide: Guide | None = None) -> None:
        show = self._footage
        layout = lay_out(ui.area, structs.replace(self.show.race, clocks=shown_clocks(self.show)))
        task = None if self.rewatch.footage else self.desk.task
        show.asking = self._asker.cursor is not None
        area = layout.board.copy()
        if guide:
            guide.draw_goal(ui, area)
        elif notice := self._notices.most_pressing(self._view):
            draw_banner(ui, area, notice)
        # The console comes first, for Tab, and since the board shows the card that is pointed at.
        verdict = guide.verdict if guide and not (self.rewatch.footage or self._menu.page) else None
        if verdict:
            draw_panel(ui, layout.console, verdict)
        else:
            self._draw_console(ui, layout)
        in_view = None if self.desk.awaits_hand_over else task
        watched = task.robot if task else show.own_robot
        self._aim_camera(show, task)
        self.camera.draw(ui, area, layout.board)
        draw_scene(ui, self.camera, area, show, watched.seat if watched else None)
        if in_view:
            if partner := self.desk.partner:
                partner.draw_confirmed(ui, self.camera)
            in_view.draw_on_board(ui, self.camera)
            in_view.look_ahead(ui, layout, self.camera)
        draw_roster(ui, layout.roster, show)
        tools = (self.rewatch.button(), self._asker.button(show), self._menu.settings_button())
        asked = task.robot.seat if task else None
        title = _("The round is over") if verdict else self._title()
        menu = guide.way_out if guide and not self._menu.page else self._menu.button()
        draw_heading(ui, layout, show, title, asked, menu, tools)
        draw_clock(ui, layout.clock, self.show)
        self._log_panel.draw(ui, layout, show, in_view.note if in_view else None)
        if in_view and not self._menu.page:
            in_view.draw_on_top(ui)
            if in_view.orders.page is not None:
                ui.shortcut(pygame.K_ESCAPE, in_view.orders.close)
        if self.rewatch.footage and not self._menu.page:
            ui.shortcut(pygame.K_ESCAPE, self.rewatch.stop)
        self._asker.draw(ui, show)

    def _aim_camera(self, show: Footage, task: Task | None) -> None:
        own, acting = show.own_robot, show.playback.acting
        if self._asker.cursor is not None:
            self.camera.follow(self._asker.cursor)
        elif task:
            self.camera.follow(task.spot)
        elif own and own.on_board:
            self.camera.follow(own.square)
        elif acting is not None:
            self.camera.follow(show.state.robots[acting].square)

    def _title(self) -> str:
        if self.rewatch.footage:
            return _("Again · {what}").format(what=running_title(self.rewatch.footage))
        if self.desk.awaits_hand_over:
            return _("Hand over")
        if task := self.desk.task:
            is_late = self._waited_ms >= NUDGE_MS and not task.keeps_title
            return _("They are waiting for you") if is_late else task.title
        return waiting_title(self.show) if self.show.playback.caught_up else running_title(self.show)

    def _draw_console(self, ui: Ui, layout: Layout) -> None:
        if self._menu.page:
            self._menu.draw(ui, layout.console)
        elif again := self.rewatch.footage:
            draw_running(ui, layout, again)
            draw_transport(
                ui, layout.transport, again, [step_back_button(again.playback)], self.rewatch.way_back()
            )
        elif self.desk.awaits_hand_over:
            draw_panel(ui, layout.console, self.desk.hand_over())
        elif (task := self.desk.task) and task.orders.page is not None:
            task.orders.draw(ui, layout.console, task.robot)
        elif task:
            task.draw(ui, layout)
        elif self.show.playback.caught_up:
            draw_waiting(ui, layout, self.show, self.desk)
        else:
            skip = Button("skip", _("Skip the round"), self.show.playback.skip, pygame.K_s, icon="icon-skip")
            draw_running(ui, layout, self.show)
            again_button = replace(self.rewatch.button(), name="from-the-start")
            draw_transport(ui, layout.transport, self.show, [again_button], skip)

    def _tell(self, before: State, moment: Moment) -> None:
        narrate(self.log, self.show, before, moment)
        self._notices.hear(moment)
