"""Shows whichever of the lobby, the race and the results this computer has got to."""

import pygame

from roborally.table.table import Table
from roborally.table.views import RaceView, TableView
from roborally.ui.feed import Feed
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import Message, draw_dialog
from roborally.ui.kit.widgets import Button
from roborally.ui.race.screen import RaceScreen
from roborally.ui.screens.lobby import Lobby
from roborally.ui.screens.results import draw_results
from roborally.ui.shell import Shell
from roborally.words import _


class AtTable:
    """A race stays on screen until its player is done with it, even if the next has begun."""

    def __init__(self, shell: Shell, table: Table) -> None:
        self.race: RaceScreen | None = None
        self._shell = shell
        self._table = table
        self._view = TableView()
        self._chat = Feed(table)
        self._lobby = Lobby(shell, table, self._chat)
        self._done_with: str | None = None

    def update(self, elapsed_ms: int) -> bool:
        view = self._table.view
        changed, self._view = view is not self._view, view
        self._chat.hear(view.chat)
        race = view.race
        if self.race and race and _supplants(race, self.race.show.race):
            self.race = None
        if not self.race and race and race.id != self._done_with:
            ended_unseen = view.lobby and _has_ended(race) and race.live_from >= len(race.moments)
            if not ended_unseen:
                self.race = RaceScreen(self._shell, self._table, view, race, self._move_on)
        if self.race:
            changed |= self.race.update(view, elapsed_ms)
            if self.race.over and self.race.show.people:
                self._shell.remember(finished_a_race=True)
        return changed

    def draw(self, ui: Ui) -> None:
        view = self._view
        if self.race and self.race.over:
            draw_results(
                ui, self.race.show, None if view.address is None else self._chat, self._ways_on(self.race)
            )
        elif self.race:
            self.race.draw(ui)
        elif view.closed:
            back = Button("leave", _("Back to the menu"), self._shell.leave, pygame.K_RETURN, "main")
            draw_dialog(ui, Message(_("You are not at the table"), view.closed, (back,), "icon-away"))
        elif view.lobby:
            self._lobby.draw(ui, view, view.lobby)
        else:
            cancel = Button("leave", _("Cancel"), self._shell.leave, pygame.K_ESCAPE)
            text = _("This takes a few seconds at most.")
            draw_dialog(ui, Message(_("Getting to the table…"), text, (cancel,), "icon-network", theme.GOOD))

    def _ways_on(self, shown: RaceScreen) -> tuple[Button, ...]:
        view, leave = self._view, Button("leave", _("Leave the table"), self._shell.leave)
        if view.race and view.race.id != shown.show.race.id:
            return Button("move-on", _("Go to the next race"), self._move_on, pygame.K_RETURN, "main"), leave
        if view.lobby or view.closed:
            label = _("Go on") if view.closed else _("Back to the lobby")
            return Button("move-on", label, self._move_on, pygame.K_RETURN, "main"), leave
        return (leave,)

    def _move_on(self) -> None:
        if self.race:
            self._done_with, self.race = self.race.show.race.id, None


def _supplants(new: RaceView, shown: RaceView) -> bool:
    """Joining the other half of a divided table gives the same race another past."""
    if new.id != shown.id:
        return not _has_ended(shown)
    known = len(shown.moments)
    return new.moments[max(0, known - 1) : known] != shown.moments[-1:]


def _has_ended(race: RaceView) -> bool:
    return bool(race.moments and race.moments[-1].state.result)
