"""One try at a practice table, from the deal to the end of its playback."""

from collections.abc import Callable
from typing import Generic, TypeVar

from roborally.presenter.context import ScreenHooks
from roborally.presenter.panels.heading import Heading
from roborally.presenter.practice.table import PracticeTable
from roborally.presenter.race import RacePresenter
from roborally.words import _

Table = TypeVar("Table", bound=PracticeTable)


class Attempt(Generic[Table]):
    """A practice table with the presenter of its race."""

    def __init__(self, table: Table, screen: ScreenHooks, go_on: Callable[[], object]) -> None:
        self.table = table
        self.race = RacePresenter(table, table.view, screen, go_on)
        self.has_ended = False  # and has been shown to its end

    @property
    def shows_verdict(self) -> bool:
        return self.has_ended and not self.race.rewatch.context and not self.race.menu.page

    def update(self, elapsed_ms: int, speed: float = 1) -> bool:
        """Returns whether there is anything new to show."""
        table, context = self.table, self.race.context
        changed = table.race is not context.race
        changed |= self.race.update(table.view, elapsed_ms, speed)
        if self.has_ended or not (table.is_over and context.playback.shown == len(table.race.moments)):
            return changed
        self.has_ended = True
        return True

    def heading(self) -> Heading:
        return self.race.heading(_("The round is over") if self.shows_verdict else "")
