"""Shows whichever of the lobby, the race and the results this window has got to."""

from functools import partial

import pygame

from roborally.presenter.panels.results import Results, best_note
from roborally.presenter.solo.medal_result import MedalResult
from roborally.presenter.statistics.scores import lone_rounds, result_of
from roborally.presenter.table import TablePresenter
from roborally.table.link import TableLink
from roborally.table.views import LobbyView, RaceView
from roborally.ui.common.keep_course import keep_button
from roborally.ui.common.log_view import LogView
from roborally.ui.common.name_question import NameQuestion
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_dialog
from roborally.ui.kit.theme import PAD
from roborally.ui.kit.widgets import Button
from roborally.ui.lobby.screen import Lobby
from roborally.ui.race.screen import RaceScreen, window_hooks
from roborally.ui.race.sounds import play_sounds
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.replay.watch import watch_replay
from roborally.ui.results.screen import ResultsScreen
from roborally.ui.review.screen import ReviewScreen, review_button
from roborally.ui.solo.ways_on import WaysOn
from roborally.ui.state.app_state import AppState
from roborally.ui.state.preferences import StoredPreferences
from roborally.ui.state.table_setup import setup_of
from roborally.words import _

RESULT_KEYS = {"move-on": pygame.K_RETURN, "try-again": pygame.K_a}


class TableScreen:
    """Draws a table as its presenter has it, and keeps the player's bests, medals and last local set-up."""

    def __init__(self, app_state: AppState, table: TableLink) -> None:
        self.presenter = TablePresenter(table, window_hooks(app_state))
        self.race: RaceScreen | None = None
        self._app_state = app_state
        self._last_lobby: LobbyView | None = None
        self._name = NameQuestion(app_state)
        self._chat = LogView(self.presenter.chat)
        self._lobby = Lobby(app_state, table, self._chat)
        self._results: ResultsScreen | None = None
        self._solo_ways: WaysOn | None = None
        self._stored_before: dict[str, StoredPreferences] = {}  # by the race that ended

    def update(self, elapsed_ms: int) -> bool:
        table, app_state = self.presenter, self._app_state
        changed = table.update(elapsed_ms, app_state.preferences.speed)
        # A replay or a review gives way at once, since nothing there tells of the next race.
        if table.next_has_begun and any(
            isinstance(each, ReplayScreen | ReviewScreen) for each in app_state.stack
        ):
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
        if table.results is not (self._results.results if self._results else None):
            self._show_results(table.results)
        elif self._results:
            changed |= self._results.update(elapsed_ms)
        if table.view.address is None and not app_state.editor:
            self._remember_setup(table.view.lobby)
        return changed

    def draw(self, ui: Ui) -> None:
        table, view = self.presenter, self.presenter.view
        if self._results:
            self._draw_results(ui, self._results)
        elif self.race:
            self.race.draw(ui)
        elif message := table.message():
            box = as_box(message, {"leave": pygame.K_RETURN if view.closed else pygame.K_ESCAPE})
            body = draw_dialog(ui, box, self._name.room_needed if view.is_knocking else 0)
            if view.is_knocking:  # the players need a name to know who it is
                self._name.draw(ui, body.move(0, PAD), takes_focus=True)
        elif view.lobby:
            self._lobby.draw(ui, view, view.lobby, table.banner())

    def _show_results(self, results: Results | None) -> None:
        race = results.context.race if results else None
        medal = MedalResult(race, self._before(race).solo) if race and race.challenge else None
        self._results = ResultsScreen(results, medal) if results else None
        self._solo_ways = WaysOn(self._app_state, medal) if medal else None

    def _before(self, race: RaceView) -> StoredPreferences:
        return self._stored_before.get(race.id, self._app_state.preferences)

    def _draw_results(self, ui: Ui, screen: ResultsScreen) -> None:
        table, app_state, race = self.presenter, self._app_state, screen.results.context.race
        usual = (as_button(each, RESULT_KEYS.get(each.name)) for each in table.ways_on())
        *buttons, leave = self._solo_ways.buttons() if self._solo_ways else usual
        if race.record and not table.next_has_begun:
            watch = partial(watch_replay, app_state, race.record)
            buttons.append(Button("replay", _("Watch the replay"), watch, pygame.K_w))
            own = screen.results.context.own_seats
            buttons.append(review_button(app_state, race.record, own, pygame.K_v))
        if keep := keep_button(app_state, race.course):
            buttons.append(keep)
        best = (
            None
            if app_state.editor
            else best_note(race, self._before(race).fewest_rounds.get(race.course.name))
        )
        chat, banner = None if table.view.address is None else self._chat, table.banner()
        screen.draw(ui, [*buttons, leave], best, chat, as_box(banner) if banner else None)
        if app_state.editor:
            ui.shortcut(pygame.K_ESCAPE, app_state.leave)
        elif not leave.key and (table.next_has_begun or table.view.lobby or table.view.closed):
            ui.shortcut(pygame.K_ESCAPE, table.move_on)

    def _remember_setup(self, lobby: LobbyView | None) -> None:
        """Only once it is changed. Until then, each new table offers the next course to be finished."""
        before, self._last_lobby = self._last_lobby, lobby
        if lobby and before and lobby is not before and (setup := setup_of(lobby)) != setup_of(before):
            self._app_state.remember(last_table=setup)

    def _remember_result(self, race: RaceView) -> None:
        """A test drive leaves no trace."""
        app_state, course = self._app_state, race.course.name
        if race.id in self._stored_before or not result_of(race) or app_state.editor:
            return
        self._stored_before[race.id] = app_state.preferences
        if any(each.mine for each in race.seats):
            app_state.remember(finished_a_race=True)
        bests = app_state.preferences.fewest_rounds
        if rounds := lone_rounds(race):
            app_state.remember(fewest_rounds=bests | {course: min(rounds, bests.get(course, rounds))})
