"""Shows whichever of the lobby, the race and the results this computer has got to."""

from collections.abc import Iterator
from functools import partial

import pygame

from roborally.presenter.scores import Evening, lone_rounds, result_of
from roborally.table.table import Table
from roborally.table.views import RaceView, TableView
from roborally.ui.common.log_view import Feed
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.lobby.screen import Lobby
from roborally.ui.race.screen import RaceScreen
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.replay.watch import watch_replay
from roborally.ui.results import Results
from roborally.ui.state.app_state import AppState
from roborally.words import _


class TableScreen:
    """A race stays on screen until its player is done with it, even if the next has begun.

    Its replay gives way at once, since nothing there tells of the next race.
    """

    def __init__(self, app_state: AppState, table: Table) -> None:
        self.race: RaceScreen | None = None
        self._app_state = app_state
        self._table = table
        self._view = TableView()
        self._chat = Feed(table)
        self._lobby = Lobby(app_state, table, self._chat)
        self._done_with: str | None = None
        self._evening = Evening()
        self._results: Results | None = None
        self._best_before: dict[str, int | None] = {}  # the course's fewest rounds, by the race that ended

    def update(self, elapsed_ms: int) -> bool:
        view = self._table.view
        if not self.race and view.chat[-1:] not in ((), self._view.chat[-1:]):
            self._app_state.sounds.play("chat")
        changed, self._view = view is not self._view, view
        self._chat.hear(view.chat)
        race = view.race
        if race:
            self._count(race)
        if self._next_has_begun and any(isinstance(each, ReplayScreen) for each in self._app_state.stack):
            self._app_state.stack.clear()
            self._move_on()
        if self.race and race and _supplants(race, self.race.show.race, view.address is not None):
            self.race = None
        if not self.race and race and race.id != self._done_with:
            ended_unseen = view.lobby and result_of(race) and race.live_from >= len(race.moments)
            if not ended_unseen:
                self.race = RaceScreen(self._app_state, self._table, view, race, self._move_on)
        if self.race:
            changed |= self.race.update(view, elapsed_ms)
        if not (self.race and self.race.over):
            self._results = None
        elif not self._results:
            show = self.race.show
            self._results = Results(show, self._evening, self._best_before.get(show.race.id))
        return changed

    @property
    def _next_has_begun(self) -> bool:
        return bool(self.race and self._view.race and self._view.race.id != self.race.show.race.id)

    def _count(self, race: RaceView) -> None:
        if (result := result_of(race)) is None or race.id in self._evening.races:
            return
        self._evening.add(race, result)
        if self._app_state.editor:  # a test drive leaves no trace
            return
        if any(each.mine for each in race.seats):
            self._app_state.remember(finished_a_race=True)
        bests, course = self._app_state.preferences.fewest_rounds, race.course.name
        self._best_before[race.id] = bests.get(course)
        if rounds := lone_rounds(race):
            self._app_state.remember(fewest_rounds=bests | {course: min(rounds, bests.get(course, rounds))})

    def draw(self, ui: Ui) -> None:
        view = self._view
        if self.race and self._results:
            chat = None if view.address is None else self._chat
            self._results.draw(ui, chat, list(self._ways_on(self.race.show.race)))
            if self._app_state.editor:
                ui.shortcut(pygame.K_ESCAPE, self._app_state.leave)
            elif self._next_has_begun or view.lobby or view.closed:
                ui.shortcut(pygame.K_ESCAPE, self._move_on)
        elif self.race:
            self.race.draw(ui)
        elif view.closed:
            back = Button("leave", _("Back to the menu"), self._app_state.leave, pygame.K_RETURN, "main")
            draw_dialog(ui, MessageBox(_("You are not at the table"), view.closed, (back,), "icon-away"))
        elif view.lobby:
            self._lobby.draw(ui, view, view.lobby)
        else:
            cancel = Button("leave", _("Cancel"), self._app_state.leave, pygame.K_ESCAPE)
            text = _("This takes a few seconds at most.")
            draw_dialog(
                ui, MessageBox(_("Getting to the table…"), text, (cancel,), "icon-network", theme.GOOD)
            )

    def _ways_on(self, shown: RaceView) -> Iterator[Button]:
        view = self._view
        if self._next_has_begun:
            yield Button("move-on", _("Go to the next race"), self._move_on, pygame.K_RETURN, "main")
        elif view.lobby or view.closed:
            label = _("Go on") if view.closed else _("Race again")
            yield Button("move-on", label, self._move_on, pygame.K_RETURN, "main")
        if view.address is None and not view.closed:
            yield Button("try-again", _("Try the same deal again"), self._table.try_again, pygame.K_a)
        if shown.record and not self._next_has_begun:
            watch = partial(watch_replay, self._app_state, shown.record)
            yield Button("replay", _("Watch the replay"), watch, pygame.K_w)
        yield Button("leave", _("Leave the table"), self._app_state.leave)

    def _move_on(self) -> None:
        if self.race:
            self._done_with, self.race = self.race.show.race.id, None


def _supplants(new: RaceView, shown: RaceView, on_network: bool) -> bool:
    """Joining the other half of a divided table gives the same race another past."""
    if new.id != shown.id:
        return not (on_network and result_of(shown))
    known = len(shown.moments)
    return new.moments[max(0, known - 1) : known] != shown.moments[-1:]
