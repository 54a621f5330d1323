"""What a computer stores outside the records, so that it can come back to a network table."""

from pathlib import Path

from roborally.table.attendance import ScreenState
from roborally.table.lobby.roster import Roster
from roborally.table.records import last_table
from roborally.table.records.last_table import LastTable
from roborally.table.records.tickets import LobbyPlace, TicketFile


class ReturnFiles:
    """The own screen's ticket, its place in a lobby, and the lobby that this computer last opened."""

    def __init__(self, table: str, secret_key: bytes, own_screen: ScreenState, tickets: TicketFile) -> None:
        self.last_table: LastTable | None = None  # as it is stored
        self._table, self._secret_key, self._own_screen = table, secret_key, own_screen
        self._tickets = tickets

    def keep_ticket(self) -> None:
        """The score belongs to the ticket, which must outlast the race's private file."""
        if self._own_screen.people:
            self._tickets.keep(self._own_screen.people[0])

    def keep_place(self, roster: Roster) -> None:
        """For a return to a race that starts while this computer is down."""
        self._tickets.keep_place(LobbyPlace(self._secret_key, self._own_screen.people, roster.follows))

    def keep_lobby(self, roster: Roster, last_record: Path | None) -> None:
        """Between races there is no unfinished record by which to come back to the score."""
        stored = self.last_table
        record = str(last_record.absolute()) if last_record else stored and stored.record
        if record and not (stored and stored.roster is roster):
            self.last_table = LastTable(self._table, record, roster, list(self._own_screen.people))
            last_table.save(self.last_table)

    def forget_place(self) -> None:
        self._tickets.forget_place()

    def forget_lobby(self) -> None:
        last_table.forget(self._table)

    def close(self) -> None:
        self._tickets.close()
