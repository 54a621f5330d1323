"""The replay viewer: any record, at any pace and in both directions, with nothing hidden."""

from functools import partial
from pathlib import Path

import pygame

from roborally import Refusal
from roborally.engine import events
from roborally.engine.race import Moment, board_in_play
from roborally.engine.state import State
from roborally.presenter.playback.player import Playback
from roborally.presenter.text.events import narrate, verdict
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.replay import RulesDiffer, as_moments
from roborally.table.records.saves import open_record
from roborally.table.views import RaceView, SeatView
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.common.log_view import Feed
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_banner
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import Button
from roborally.ui.race.board.inspector import Asker
from roborally.ui.race.board.scene import draw_scene
from roborally.ui.race.context import Footage
from roborally.ui.race.layout import Layout, lay_out
from roborally.ui.race.panels.heading import draw_heading
from roborally.ui.race.panels.log import LogPanel
from roborally.ui.race.panels.phase import draw_stages, running_title
from roborally.ui.race.panels.playback_controls import draw_transport, step_back_button
from roborally.ui.race.panels.roster import draw_roster
from roborally.ui.race.panels.table_settings import draw_house_rules, settings_button
from roborally.ui.race.sounds import play_sounds
from roborally.ui.replay import timeline
from roborally.ui.replay.hands import draw_hands
from roborally.ui.state.app_state import AppState
from roborally.words import _


class ReplayScreen:
    def __init__(self, app_state: AppState, record: Path) -> None:
        ledger, self._damage, _torn = open_record(record)
        setup, moments = setup_of(ledger.founding), tuple(as_moments(ledger))
        if not moments:
            raise Refusal(self._damage or _("No round of this game has ended, so there is nothing to watch."))
        board, seats = board_in_play(setup.course.board, setup.settings), tuple(map(SeatView, setup.players))
        race = RaceView(ledger.founding.race, setup.course, board, setup.settings, seats, moments)
        self.show = Footage(app_state, race, Playback(self._tell, app_state.preferences.speed), Floor(board))
        self.camera = Camera(self.show.floor)
        self._log = Feed(None)
        self._log_panel = LogPanel(self._log, chat=False)
        self._asker = Asker(self.camera)
        self._timeline = timeline.Timeline(moments, self.show.playback)
        self._dealt = {state.round: state for event, state in moments if isinstance(event, events.RoundBegan)}
        for event, state in moments:
            if isinstance(event, events.Redrawn):  # the hand that it was traded for is the one to show
                hand = state.robots[event.seat].hand
                self._dealt[state.round] = self._dealt[state.round].with_robot(event.seat, hand=hand)
        self._programmed = {state.round: state for event, state in moments if event == events.PhaseBegan(1)}
        self._rules_differ = any(isinstance(event, RulesDiffer) for event, _state in moments)
        self._shows_settings = False
        self.show.playback.advance(moments[:1], 1, 0)
        self.show.playback.paused = True

    def update(self, elapsed_ms: int) -> bool:
        playback = self.show.playback
        changed = playback.advance(self.show.race.moments, 0, elapsed_ms)
        playback.paused |= playback.caught_up  # so that going back from the end does not set it off
        play_sounds(self.show)
        return changed

    def draw(self, ui: Ui) -> None:
        show, playback, layout = self.show, self.show.playback, lay_out(ui.area, self.show.race)
        show.asking = self._asker.cursor is not None
        area = layout.board.copy()
        bar = cut(area, "bottom", timeline.HEIGHT, GAP)
        if notice := self._notice():
            draw_banner(ui, area, notice)
        if self._asker.cursor is not None:
            self.camera.follow(self._asker.cursor)
        elif playback.acting is not None:
            self.camera.follow(show.state.robots[playback.acting].square)
        self.camera.draw(ui, area, layout.board)
        draw_scene(ui, self.camera, area, show, None)
        self._timeline.draw(ui, bar, show)
        draw_roster(ui, layout.roster, show)
        close = Button(
            "close-replay", _("Close the replay"), show.app_state.back, pygame.K_ESCAPE, icon="icon-close"
        )
        tools = (self._asker.button(show), settings_button(self._toggle_settings))
        draw_heading(ui, layout, show, self._title(), None, close, tools)
        if self._shows_settings:
            back = Button("back", _("Back to the replay"), self._toggle_settings, pygame.K_ESCAPE, "main")
            draw_house_rules(ui, layout.console, show, back)
        else:
            self._draw_console(ui, layout)
        self._log_panel.draw(ui, layout, show)
        self._asker.draw(ui, show)

    def _draw_console(self, ui: Ui, layout: Layout) -> None:
        show, playback, number = self.show, self.show.playback, self.show.state.round
        draw_stages(ui, layout.stages, show)
        hands = layout.played.union(layout.running_registers)
        hands.h = layout.played.h if layout.tray else hands.h
        draw_hands(ui, hands, show, self._dealt[number], self._programmed.get(number))
        earlier = Button(
            "earlier", _("Back a round"), partial(self._timeline.turn, -1), pygame.K_r, icon="icon-replay"
        )
        later = Button(
            "later", _("Next round"), partial(self._timeline.turn, 1), pygame.K_s, icon="icon-skip"
        )
        draw_transport(ui, layout.transport, show, (earlier, step_back_button(playback)), later)
        ui.shortcut(pygame.K_LEFT, playback.step_back)
        ui.shortcut(pygame.K_RIGHT, playback.step)
        ui.shortcut(pygame.K_HOME, partial(playback.seek, 0))
        ui.shortcut(pygame.K_END, partial(playback.seek, len(show.race.moments)))

    def _title(self) -> str:
        if self.show.state.result:
            return verdict(self.show)
        if self.show.playback.caught_up:
            return _("The record ends here")
        return running_title(self.show) if self.show.state.phase else _("The cards are dealt")

    def _notice(self) -> MessageBox | None:
        if self._rules_differ:
            text = _("Rounds that would now go otherwise are shown only as they began.")
            return MessageBox(_("Played under other rules"), text)
        if self._damage and self.show.playback.caught_up:
            return MessageBox(_("The rest of the record is damaged"), self._damage)
        return None

    def _toggle_settings(self) -> None:
        self._shows_settings = not self._shows_settings

    def _tell(self, before: State, moment: Moment) -> None:
        if isinstance(moment.event, events.RoundBegan):
            self._log.clear()
        narrate(self._log, self.show, before, moment)
