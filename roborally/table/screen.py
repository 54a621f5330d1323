"""A screen's end of its line to the table. It can be used from any thread."""

from collections.abc import Callable
from threading import Event

from msgspec.structs import replace

from roborally.table import dispatch
from roborally.table.attendance import ScreenState
from roborally.table.commands import Command
from roborally.table.people import Ticket
from roborally.table.session import Session
from roborally.table.table_view import view_of
from roborally.table.views import Sentence, TableView
from roborally.words import _, speaking

SessionJob = Callable[[Session], None]


class ScreenLink:
    """A `TableLink` to a table that runs on another thread of this process."""

    def __init__(self, state: ScreenState, post: Callable[[SessionJob], None]) -> None:
        self.view = TableView(language=state.language)
        self.changed = Event()  # set whenever there is a new view
        self._state, self._post = state, post

    def send(self, command: Command) -> None:
        self._post(lambda session: dispatch.carry_out(session, self._state, command))

    # The table calls these two.

    def refresh(self, session: Session) -> bool:
        """Returns whether the view is new."""
        return self._show(view_of(session, self._state))

    def show_closed(self, why: Sentence, failed: bool = False) -> None:
        with speaking(self._state.language):
            self._show(replace(self.view, closed=why(), failed=failed))

    def _show(self, view: TableView) -> bool:
        if is_new := view != self.view:
            self.view = view
            self.changed.set()
        return is_new


class Screen(ScreenLink):
    """A further screen that a table serves, such as a phone. `Table.add_screen` makes one."""

    def __init__(self, state: ScreenState, post: Callable[[SessionJob], None]) -> None:
        super().__init__(state, post)
        self.id = state.id

    @property
    def tickets(self) -> tuple[Ticket, ...]:
        """One for each of its people. A later screen that is given them gets the same seats."""
        return tuple(person.ticket for person in self._state.people if person.ticket)

    def set_connected(self, is_connected: bool) -> None:
        """Whether anyone can see it. If not, a bot drives once the timer has answered twice."""
        self._post(lambda session: session.set_connected(self._state, is_connected))

    def close(self) -> None:
        """Its people leave the lobby. In a race, bots drive for them until they come back."""
        self._post(lambda session: session.close_screen(self._state, lambda: _("You have left the table.")))
