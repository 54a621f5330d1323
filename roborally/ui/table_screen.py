"""Shows whichever of the lobby, the race and the results this window has got to."""

from functools import partial

import pygame

from roborally.presenter.panels.results import Results, best_note
from roborally.presenter.scores import lone_rounds, result_of
from roborally.presenter.table import TablePresenter
from roborally.table.link import TableLink
from roborally.table.views import LobbyView, RaceView
from roborally.ui.common.keep_course import keep_button
from roborally.ui.common.log_view import LogView
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.lobby.screen import Lobby
from roborally.ui.race.screen import RaceScreen, window_hooks
from roborally.ui.race.sounds import play_sounds
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.replay.watch import watch_replay
from roborally.ui.results import draw_results
from roborally.ui.state.app_state import AppState
from roborally.ui.state.table_setup import setup_of
from roborally.words import _

RESULT_KEYS = {"move-on": pygame.K_RETURN, "try-again": pygame.K_a}


class TableScreen:
    """Draws a table as its presenter has it, and keeps the player's best times and last local set-up."""

    def __init__(self, app_state: AppState, table: TableLink) -> None:
        self.presenter = TablePresenter(table, window_hooks(app_state))
        self.race: RaceScreen | None = None
        self._app_state = app_state
        self._last_lobby: LobbyView | None = None
        self._chat = LogView(self.presenter.chat)
        self._lobby = Lobby(app_state, table, self._chat)
        self._best_before: dict[str, int | None] = {}  # the course's fewest rounds, by the race that ended

    def update(self, elapsed_ms: int) -> bool:
        table, app_state = self.presenter, self._app_state
        changed = table.update(elapsed_ms, app_state.preferences.speed)
        # A replay gives way at once, since nothing there tells of the next race.
        if table.next_has_begun and any(isinstance(each, ReplayScreen) for each in app_state.stack):
            app_state.stack.clear()
            table.move_on()
            table.update(0, app_state.preferences.speed)
        if table.race is not (self.race.presenter if self.race else None):
            self.race = RaceScreen(app_state, table.race) if table.race else None
        if table.race:
            play_sounds(table.race.shown.playback, app_state.sounds)
        if table.view.race:
            self._remember_result(table.view.race)
            app_state.remember(solo=app_state.preferences.solo.after(table.view.race))
        if table.view.address is None and not app_state.editor:
            self._remember_setup(table.view.lobby)
        return changed

    def draw(self, ui: Ui) -> None:
        table, view = self.presenter, self.presenter.view
        if table.results:
            self._draw_results(ui, table.results)
        elif self.race:
            self.race.draw(ui)
        elif message := table.message():
            draw_dialog(ui, as_box(message, {"leave": pygame.K_RETURN if view.closed else pygame.K_ESCAPE}))
        elif view.lobby:
            self._lobby.draw(ui, view, view.lobby, table.banner())

    def _draw_results(self, ui: Ui, results: Results) -> None:
        table, app_state, race = self.presenter, self._app_state, results.context.race
        *buttons, leave = (as_button(each, RESULT_KEYS.get(each.name)) for each in table.ways_on())
        if race.record and not table.next_has_begun:
            watch = partial(watch_replay, app_state, race.record)
            buttons.append(Button("replay", _("Watch the replay"), watch, pygame.K_w))
        if keep := keep_button(app_state, race.course):
            buttons.append(keep)
        best = None if app_state.editor else best_note(self._best_before.get(race.id), lone_rounds(race))
        chat, banner = None if table.view.address is None else self._chat, table.banner()
        draw_results(ui, results, best, chat, [*buttons, leave], as_box(banner) if banner else None)
        if app_state.editor:
            ui.shortcut(pygame.K_ESCAPE, app_state.leave)
        elif table.next_has_begun or table.view.lobby or table.view.closed:
            ui.shortcut(pygame.K_ESCAPE, table.move_on)

    def _remember_setup(self, lobby: LobbyView | None) -> None:
        """Only once it is changed. Until then, each new table offers the next course to be finished."""
        before, self._last_lobby = self._last_lobby, lobby
        if lobby and before and lobby is not before and (setup := setup_of(lobby)) != setup_of(before):
            self._app_state.remember(last_table=setup)

    def _remember_result(self, race: RaceView) -> None:
        """A test drive leaves no trace."""
        app_state, course = self._app_state, race.course.name
        if race.id in self._best_before or not result_of(race) or app_state.editor:
            return
        if any(each.mine for each in race.seats):
            app_state.remember(finished_a_race=True)
        bests = app_state.preferences.fewest_rounds
        self._best_before[race.id] = bests.get(course)
        if rounds := lone_rounds(race):
            app_state.remember(fewest_rounds=bests | {course: min(rounds, bests.get(course, rounds))})
