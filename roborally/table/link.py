"""What a screen needs of its table."""

from typing import Protocol

from roborally.table.commands import Command
from roborally.table.views import TableView


class TableLink(Protocol):
    """One screen's line to a table: views come out, and commands go in. Neither call ever waits."""

    @property
    def view(self) -> TableView:
        """The latest. It is the same object until something has changed."""

    def send(self, command: Command) -> None: ...
