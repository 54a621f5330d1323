"""What a live race and a replay show alike."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from roborally.courses.floorings import flooring_of
from roborally.engine.geometry import Square
from roborally.engine.state import Seat
from roborally.presenter.context import RaceContext
from roborally.presenter.log import Log
from roborally.presenter.messages import Action, Note
from roborally.presenter.panels.highlights import highlight_of
from roborally.presenter.playback.controls import SpeedControl
from roborally.presenter.text.labels import labels
from roborally.presenter.text.rules import Topic
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import Button
from roborally.ui.race.board.inspector import Inspector
from roborally.ui.race.board.scene import draw_scene
from roborally.ui.race.keys import button_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.log import LogPanel
from roborally.ui.race.panels.playback_controls import draw_playback_controls
from roborally.ui.race.panels.roster import Roster
from roborally.ui.race.panels.table_settings import draw_table_settings
from roborally.ui.rules.screen import RulesPage
from roborally.ui.state.app_state import AppState


class RaceViewer:
    """The board, the roster, the log and the tools round them, with what each keeps between frames."""

    def __init__(self, app_state: AppState, context: RaceContext, log: Log, has_chat: bool) -> None:
        self._app_state = app_state
        self._floor = Floor(context.race.board, flooring_of(context.race.course))
        self.camera = Camera(self._floor)
        self.roster = Roster()
        self._inspector = Inspector(self.camera)
        self._log = LogPanel(log, has_chat)

    def begin_frame(self, ui: Ui) -> None:
        ui.inspecting = self._inspector.cursor is not None

    def tools(self, context: RaceContext, toggle_settings: Callable[[], None]) -> Sequence[Button]:
        ask = partial(self._inspector.toggle, context)
        return (
            Button("ask", labels().ask_the_board, ask, pygame.K_i, icon="icon-ask"),
            Button("house-rules", labels().table_settings, toggle_settings, pygame.K_h, icon="icon-table"),
        )

    def draw_board(
        self,
        ui: Ui,
        area: Rect,
        layout: Layout,
        context: RaceContext,
        spot: Square | None,
        marked: Seat | None,
    ) -> None:
        """A board that is too large to show whole keeps `spot` in view, or else the robot that moves."""
        acting = context.playback.acting
        moving = None if acting is None else context.state.robots[acting].square
        lit = highlight.squares[-1] if (highlight := highlight_of(context)) and highlight.squares else None
        if followed := self._inspector.cursor or lit or spot or moving:
            self.camera.follow(followed)
        self.camera.draw(ui, area, layout.board)
        draw_scene(ui, self.camera, area, self._floor, context, marked)

    @property
    def own_speed(self) -> SpeedControl:
        return SpeedControl(
            self._app_state.preferences.speed, lambda speed: self._app_state.remember(speed=speed)
        )

    def draw_playback_controls(
        self, ui: Ui, layout: Layout, actions: Sequence[Action], speed: SpeedControl | None = None
    ) -> None:
        draw_playback_controls(ui, layout.transport, actions, *(speed or self.own_speed))

    def draw_settings(self, ui: Ui, layout: Layout, context: RaceContext, back: Action) -> None:
        draw_table_settings(ui, layout.console, context, button_for(back), partial(self._open_rule, context))

    def draw_log(self, ui: Ui, layout: Layout, context: RaceContext, note: Note | None = None) -> None:
        self._log.draw(ui, layout, note, partial(self._open_rule, context))

    def draw_tips(
        self, ui: Ui, context: RaceContext, point: Callable[[Square], object] | None = None
    ) -> None:
        """Comes last, so that it lies on top, and its keys are the ones that count."""
        self.roster.draw_unfolded(ui)
        self._inspector.point = point
        self._inspector.draw(ui, context, self.roster.unfolded is not None, partial(self._open_rule, context))

    def _open_rule(self, context: RaceContext, topic: Topic | None, entry: str) -> None:
        context.playback.hold()
        self._app_state.show(RulesPage(self._app_state, topic, entry))
