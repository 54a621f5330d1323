"""A table as a screen that never plays is to see it."""

from msgspec.structs import replace

from roborally.table.commands import Command
from roborally.table.link import TableLink
from roborally.table.views import TableView


class SeatlessLink:
    """A `TableLink` whose views offer no seat, so that no banner or menu asks a big screen to play."""

    def __init__(self, link: TableLink) -> None:
        self._link = link
        self._source = self._view = TableView()

    @property
    def view(self) -> TableView:
        if (view := self._link.view) is not self._source:
            race = view.race and replace(view.race, open_seats=(), claimable=())
            self._source, self._view = view, replace(view, race=race)
        return self._view

    def send(self, command: Command) -> None:
        self._link.send(command)
