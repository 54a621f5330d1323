"""Guests who come from another computer at the table, or go to one."""

from net.identity import Key
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.door.doorkeeper import Doorkeeper
from roborally.table.lobby.base import Lobby
from roborally.table.lobby.roster import Roster
from roborally.table.network.page_directory import PageDirectory, host_of
from roborally.table.pages import PagesView
from roborally.table.race.runner import RaceRunner


class Moves:
    """Keeps each guest's seat at the computer where they have last shown their ticket.

    A screen fetches its person's seat only while their page is connected, and only until it has had it.
    If the seat then goes elsewhere, so has the person, and the screen is done with. So two computers never
    pull a seat back and forth.
    """

    def __init__(self, me: Key, attendance: Attendance) -> None:
        self._me, self._attendance = me, attendance
        self._seated_in: dict[ScreenState, Lobby | RaceRunner] = {}
        self._asked_under: dict[ScreenState, Roster] = {}

    def update(self, lobby: Lobby | None, race: RaceRunner | None) -> list[ScreenState]:
        """Returns the screens whose people have moved on."""
        screens = [screen for screen in self._attendance if not screen.is_own]
        self._seated_in = {each: self._seated_in[each] for each in screens if each in self._seated_in}
        self._asked_under = {each: self._asked_under[each] for each in screens if each in self._asked_under}
        if lobby:
            return [screen for screen in screens if self._has_left_lobby(screen, lobby)]
        return [screen for screen in screens if race and self._has_left_race(screen, race)]

    def _has_left_lobby(self, screen: ScreenState, lobby: Lobby) -> bool:
        if not (roster := lobby.roster):
            return False
        seats = {seat.person: seat for seat in roster.seats if seat.person in screen.keys}
        if any(seat.peer == self._me for seat in seats.values()):
            self._seated_in[screen] = lobby
        elif screen in self._seated_in and any(not seat.away for seat in seats.values()):
            return True
        elif screen.is_connected and self._asked_under.get(screen) is not roster:
            self._seated_in.pop(screen, None)
            self._asked_under[screen] = roster
            for person in screen.people:
                if person.key in seats:
                    lobby.fetch_seat(screen, person)
        return False

    def _has_left_race(self, screen: ScreenState, race: RaceRunner) -> bool:
        if race.participants.people_at_screen(screen):
            self._seated_in[screen] = race
            return False
        if _has_a_seat(screen, race) and screen not in self._seated_in:
            if screen.is_connected:
                race.claim_seats(screen)
            return False
        # Someone who has had a seat in this race, and has none now, is back under another key.
        return _has_a_seat(screen, race) or self._seated_in.get(screen) is race


def pages_view(
    directory: PageDirectory,
    door: Doorkeeper,
    screen: ScreenState,
    lobby: Lobby | None,
    race: RaceRunner | None,
) -> PagesView:
    """A first lobby ends with its opener, so it is the only computer worth moving to."""
    players = (
        {key for key in race.peer.known() if race.peer.trusts(key) and not door.keeps_out(key)}
        if race
        else set()
    )
    # After a restart, only the private file tells where the others were.
    last_seen = race.peer.last_addresses().values() if race else ()
    is_shut_out = race and not lobby and not race.peer.is_over and race.peer.key not in players
    return PagesView(
        directory.addresses_of(players | {lobby.opener} if lobby else players),
        (*directory.all_addresses(), *(host_of(each) for addresses in last_seen for each in addresses)),
        takes_guests=bool(lobby or (race and race.peer.can_claim)),
        should_move=bool(race and is_shut_out and _has_a_seat(screen, race)),
    )


def _has_a_seat(screen: ScreenState, race: RaceRunner) -> bool:
    return any(person.key in screen.keys for person in race.participants.people)
