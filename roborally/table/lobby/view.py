"""A lobby, as one screen sees it."""

from roborally.table.attendance import ScreenState
from roborally.table.lobby.base import Lobby
from roborally.table.people import OWN_SCREEN
from roborally.table.views import LobbySeat, LobbyView


def view_of(lobby: Lobby, screen: ScreenState) -> LobbyView | None:
    if not (roster := lobby.roster):
        return None
    own_seats, seats = lobby.seats_at(screen), []
    for number, seat in enumerate(roster.seats):
        is_opener = (seat.peer, seat.screen) == (lobby.opener, OWN_SCREEN)
        seats.append(
            LobbySeat(
                seat.player,
                mine=number in own_seats,
                ready=seat.ready or is_opener,
                opener=is_opener,
                team=seat.team if roster.teams else None,
                person=seat.person or None,
            )
        )
    return LobbyView(
        tuple(seats),
        roster.course,
        roster.settings,
        i_am_opener=lobby.is_opener(screen),
        obstacle=roster.obstacle(),
        teams=roster.teams,
        bots_wanted=roster.bots_wanted,
    )
