"""A table as the big screen follows it: from lobby to race to results to lobby, with no key press."""

from typing import Literal

from roborally.presenter.big_screen.headlines import Headlines
from roborally.presenter.big_screen.link import SeatlessLink
from roborally.presenter.context import ScreenHooks
from roborally.presenter.messages import Message
from roborally.presenter.table import TablePresenter
from roborally.table.link import TableLink
from roborally.table.people import PersonKey
from roborally.table.views import LobbyView

RESULTS_MS = 30_000
LEAST_RESULTS_MS = 10_000  # after this, they also give way once someone is busy in the lobby
NOTICE_MS = 10_000  # for a banner that waits only to be dismissed
WELCOME_MS = 4_000


class BigScreenPresenter:
    """It does what a person would do only to get on: it leaves the results, and dismisses notices."""

    def __init__(self, link: TableLink, screen: ScreenHooks) -> None:
        self.table = TablePresenter(SeatlessLink(link), screen)
        self.headlines: Headlines | None = None
        self._clock = 0
        self._since: dict[Literal["results", "notice"], tuple[object, int]] = {}
        self._lobby_at_first: LobbyView | None = None  # as it was when the results had been read
        self._arrivals: dict[PersonKey, int] | None = None

    @property
    def results_ms(self) -> int:
        """For how long the results have been shown."""
        return self._lasted("results", self.table.results) if self.table.results else 0

    def banner(self) -> Message | None:
        """For the lobby and the results."""
        return self.table.message() if self.table.view.closed else self.table.banner()

    def has_just_joined(self, person: PersonKey | None) -> bool:
        return self._clock < (self._arrivals or {}).get(person or "", -WELCOME_MS) + WELCOME_MS

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        table, welcomed = self.table, self._welcomed()
        self._clock += elapsed_ms
        changed = table.update(elapsed_ms, speed)
        if table.next_has_begun or self._is_done_with_results():
            table.move_on()
            table.update(0, speed)
            changed = True
        if not table.race:
            self.headlines = None
        elif not self.headlines or self.headlines.context is not table.race.context:
            self.headlines = Headlines(table.race.context, table.race.pace)
        self._note_arrivals()
        changed |= self._dismiss_notice(table.race.banner() if table.race else None)
        changed |= bool(self.headlines and self.headlines.update(elapsed_ms))
        return changed or welcomed != self._welcomed()

    def _lasted(self, what: Literal["results", "notice"], shown: object) -> int:
        """For how long that has been the one that is shown."""
        if what not in self._since or self._since[what][0] != shown:
            self._since[what] = (shown, self._clock)
        return self._clock - self._since[what][1]

    def _is_done_with_results(self) -> bool:
        view, lasted = self.table.view, self._lasted("results", self.table.results)
        if not (self.table.results and view.lobby) or view.closed:
            return False
        if lasted < LEAST_RESULTS_MS:
            self._lobby_at_first = view.lobby
        return lasted >= RESULTS_MS or view.lobby != self._lobby_at_first

    def _dismiss_notice(self, banner: Message | None) -> bool:
        is_due = self._lasted("notice", banner and banner.title) >= NOTICE_MS
        match banner.actions if banner and is_due else ():
            case [action] if action.name == "dismiss" and action.perform:
                action.perform()
                return True
        return False

    def _note_arrivals(self) -> None:
        """Those who were there before this screen are not welcomed."""
        if lobby := self.table.view.lobby:
            known, now = self._arrivals or {}, -WELCOME_MS if self._arrivals is None else self._clock
            self._arrivals = {each.person: known.get(each.person, now) for each in lobby.seats if each.person}

    def _welcomed(self) -> list[PersonKey]:
        return [*filter(self.has_just_joined, self._arrivals or ())]
