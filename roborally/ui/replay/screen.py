"""The replay viewer."""

from functools import partial
from pathlib import Path

import pygame

from roborally.presenter.replay import ReplayPresenter
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_banner
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import Button
from roborally.ui.race.keys import box_for
from roborally.ui.race.layout import Layout, lay_out
from roborally.ui.race.panels.heading import draw_heading
from roborally.ui.race.panels.phase import draw_stages
from roborally.ui.race.sounds import play_sounds
from roborally.ui.race.viewer import RaceViewer
from roborally.ui.replay import timeline
from roborally.ui.replay.hands import draw_hands
from roborally.ui.state.app_state import AppState
from roborally.words import _


class ReplayScreen:
    """Draws a record that is being watched, with a timeline and everyone's cards."""

    def __init__(self, app_state: AppState, record: Path) -> None:
        self.presenter = ReplayPresenter(record)
        self.viewer = RaceViewer(app_state, self.presenter.context, self.presenter.log, has_chat=False)
        self._app_state = app_state
        self._timeline = timeline.Timeline(self.presenter)

    def update(self, elapsed_ms: int) -> bool:
        changed = self.presenter.update(elapsed_ms, self._app_state.preferences.speed)
        play_sounds(self.presenter.context.playback, self._app_state.sounds)
        return changed

    def draw(self, ui: Ui) -> None:
        replay, viewer, context = self.presenter, self.viewer, self.presenter.context
        layout = lay_out(ui.area, context.race)
        viewer.begin_frame(ui)
        area = layout.board.copy()
        bar = cut(area, "bottom", timeline.HEIGHT, GAP)
        if banner := replay.banner():
            draw_banner(ui, area, box_for(banner))
        viewer.draw_board(ui, area, layout, context, None, None)
        self._timeline.draw(ui, bar)
        viewer.roster.draw(ui, layout.roster, context)
        back = self._app_state.back
        close = Button("close-replay", _("Close the replay"), back, pygame.K_ESCAPE, icon="icon-close")
        draw_heading(
            ui, layout, context, replay.heading(), close, viewer.tools(context, replay.toggle_settings)
        )
        if replay.shows_settings:
            viewer.draw_settings(ui, layout, context, replay.back_action())
        else:
            self._draw_console(ui, layout)
        viewer.draw_log(ui, layout, context)
        viewer.draw_tips(ui, context)

    def _draw_console(self, ui: Ui, layout: Layout) -> None:
        context, playback = self.presenter.context, self.presenter.context.playback
        draw_stages(ui, layout.stages, context)
        hands = layout.played.union(layout.running_registers)
        hands.h = layout.played.h if layout.tray else hands.h
        draw_hands(ui, hands, context, self.presenter.hands())
        self.viewer.draw_playback_controls(ui, layout, self.presenter.playback_actions())
        ui.shortcut(pygame.K_LEFT, playback.step_back)
        ui.shortcut(pygame.K_RIGHT, playback.step)
        ui.shortcut(pygame.K_HOME, partial(playback.seek, 0))
        ui.shortcut(pygame.K_END, partial(playback.seek, len(context.race.moments)))
