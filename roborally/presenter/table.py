"""A screen's time at a table: the lobby, a race, its results, and the lobby again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from roborally.presenter.context import ScreenHooks, Viewing
from roborally.presenter.door import knock_messages, knocking_message
from roborally.presenter.log import Log
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.results import Results
from roborally.presenter.panels.seat_requests import SeatRequests
from roborally.presenter.race import RacePresenter
from roborally.presenter.statistics.scores import result_of
from roborally.presenter.text.table_status import lobby_hold_message
from roborally.table.commands import ChooseLanguage, TryAgain
from roborally.table.link import TableLink
from roborally.table.views import RaceView, TableView
from roborally.words import _, language


class TablePresenter:
    """Decides what one screen shows of its table: `results`, else `race`, else `message`, else the lobby.

    A race stays on the screen until its player is done with it, even if the next has begun.
    """

    def __init__(self, table: TableLink, screen: ScreenHooks) -> None:
        self.view = TableView()
        self.chat = Log(table)
        self.viewing = Viewing()
        self.race: RacePresenter | None = None
        self.results: Results | None = None
        self.race_to_finish: str | None = None  # its results are shown even if it has ended unseen here
        self._table, self._screen = table, screen
        self._language = table.view.language
        self._requests = SeatRequests(table)
        self._done_with: str | None = None  # the id of a race

    @property
    def next_has_begun(self) -> bool:
        return bool(self.race and self.view.race and self.view.race.id != self.race.context.race.id)

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show. `speed` is for a screen that has its own pace."""
        if self._language != language():
            self._language = language()
            self._table.send(ChooseLanguage(self._language))
        view = self._table.view
        if {*view.door.knocks} - {*self.view.door.knocks}:
            self._screen.alert("chat")
        changed, self.view = view is not self.view, view
        if self.chat.hear(view.chat) and not self.race:
            self._screen.alert("chat")
        self._requests.update(view.lobby.requests if view.lobby else ())
        if view.is_knocking:
            self.race = None
        if view.race:
            self._follow(view.race)
        if self.race:
            changed |= self.race.update(view, elapsed_ms, speed)
        if not (self.race and self.race.is_over):
            self.results = None
        elif not self.results:
            self.results = Results(self.race.context)
        return changed

    def move_on(self) -> None:
        """Leaves the race that is shown, for whatever the table has gone on to."""
        if self.race:
            self._done_with, self.race, self.results = self.race.context.race.id, None, None

    def message(self) -> Message | None:
        """Why there is no lobby to show."""
        leave = partial(self._screen.leave, False)
        if self.view.closed:
            back = Action("leave", _("Back to the menu"), leave, "main")
            return Message(_("You are not at the table"), self.view.closed, (back,), "icon-away")
        if self.view.lobby:
            return None
        cancel, text = Action("leave", _("Cancel"), leave), _("This takes a few seconds at most.")
        if self.view.is_knocking:
            return knocking_message(cancel)
        if hold := self.view.lobby_hold:
            return replace(lobby_hold_message(hold), actions=(cancel,))
        return Message(_("Getting to the table…"), text, (cancel,), "icon-network", Tone.GOOD)

    def banner(self) -> Message | None:
        """For the lobby and the results. A race has its own."""
        view = self.view
        if view.lobby_hold:
            return lobby_hold_message(view.lobby_hold)
        if view.closed or not view.lobby:
            return None
        return next(chain(knock_messages(self._table, view.door), self._requests.in_lobby(view.lobby)), None)

    def ways_on(self) -> Iterator[Action]:
        """From the results. The way out comes last."""
        view = self.view
        if self.next_has_begun:
            yield Action("move-on", _("Go to the next race"), self.move_on, "main")
        elif view.lobby or view.closed:
            yield Action("move-on", _("Go on") if view.closed else _("Race again"), self.move_on, "main")
        if view.address is None and not view.closed and view.race and view.race.is_own_screen:
            yield Action("try-again", _("Try the same deal again"), partial(self._table.send, TryAgain()))
        yield Action("leave", _("Leave the table"), partial(self._screen.leave, False))

    def _follow(self, race: RaceView) -> None:
        view, result = self.view, result_of(race)
        if self.race and _supplants(race, self.race.context.race, view.address is not None):
            self.race = None
        ended_unseen = view.lobby and result and race.live_from >= len(race.moments)
        is_wanted = race.id == self.race_to_finish or not ended_unseen
        if not self.race and race.id != self._done_with and is_wanted:
            self.race = RacePresenter(self._table, view, self._screen, self.move_on, self.viewing)


def _supplants(new: RaceView, shown: RaceView, on_network: bool) -> bool:
    """Joining the other half of a divided table gives the same race another past."""
    if new.id != shown.id:
        return not (on_network and result_of(shown))
    known = len(shown.moments)
    return bool(known) and (len(new.moments) < known or new.moments[known - 1] != shown.moments[-1])
