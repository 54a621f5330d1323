"""A lobby, as one screen sees it."""

from roborally.table.attendance import ScreenState
from roborally.table.lobby.base import Lobby
from roborally.table.score import scorer
from roborally.table.views import LobbySeat, LobbyView, SeatRequest


def view_of(lobby: Lobby, screen: ScreenState) -> LobbyView | None:
    if not (roster := lobby.roster):
        return None
    own_seats, newcomer, score, seats = lobby.seats_at(screen), lobby.newcomer_at(screen), roster.score, []
    leader = lobby.leader
    for number, seat in enumerate(roster.seats):
        is_opener = leader is not None and (seat.peer, seat.screen) == (leader.peer, leader.screen)
        seats.append(
            LobbySeat(
                seat.player,
                mine=number in own_seats,
                ready=seat.ready or is_opener,
                opener=is_opener,
                team=seat.team if roster.teams else None,
                person=seat.person or None,
                away=seat.away,
                points=score.points_of(scorer(seat.person, seat.player)) if score else None,
            )
        )
    return LobbyView(
        tuple(seats),
        roster.course,
        roster.settings,
        i_am_opener=lobby.may_arrange(screen),
        is_for_opener=lobby.may_arrange(screen) and not lobby.is_opener(screen),
        obstacle=roster.obstacle(),
        teams=roster.teams,
        bots_wanted=roster.bots_wanted,
        claimable=tuple(roster.claimable_by(newcomer.person)) if newcomer else (),
        claimed=roster.claimed_by(newcomer) if newcomer else None,
        requests=tuple(
            SeatRequest(seat.person, earlier.name, number, "moved")
            for number, seat in enumerate(roster.seats)
            if own_seats and number not in own_seats and (earlier := roster.claimed_by(seat))
        ),
    )
