"""From one race to the next: who reopens the lobby, and with whom in it."""

from collections.abc import Collection

from msgspec.structs import replace

from net.identity import Key
from roborally.engine.state import Seat
from roborally.table.lobby import teams
from roborally.table.lobby.roster import Roster
from roborally.table.players import RosterSeat
from roborally.table.race.participants import Participants
from roborally.table.race.runner import RaceRunner


def next_opener(race: RaceRunner, here: Collection[Key]) -> Key:
    """The first of the opener and the players who is still here, or is waited for."""
    charter = race.peer.charter
    in_line = (race.setup.opener, *(seat.holder for seat in charter.seats))
    return next((key for key in in_line if key and key in here and charter.entitles(key)), race.peer.key)


def next_roster(race: RaceRunner, inherited: Roster | None, here: Collection[Key]) -> Roster:
    """As the last opener left it, or else as the race did, without those who have gone."""
    roster = inherited or _roster_after(race)
    return replace(roster, seats=tuple(seat for seat in roster.seats if seat.is_bot or seat.peer in here))


def _roster_after(race: RaceRunner) -> Roster:
    robots = tuple(_roster_seat(race.participants, seat) for seat in range(len(race.setup.players)))
    seats: list[RosterSeat] = []
    for seat in teams.players_of(robots, race.setup.board):
        # Someone who took over a second robot sits once.
        if seat.is_bot or all(other.person != seat.person for other in seats):
            seats.append(seat)
    score = race.tally.score if race.tally else None
    return Roster(race.setup.course_text, race.setup.settings, tuple(seats), race.founding.race, score)


def _roster_seat(participants: Participants, seat: Seat) -> RosterSeat:
    player = participants.players[seat]
    if not (person := participants.person_at(seat)):
        return RosterSeat(player, ready=True)
    return RosterSeat(player, participants.peer_of(person), person.key)
