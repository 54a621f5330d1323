"""From one race to the next: who reopens the lobby, and with whom in it."""

from collections.abc import Collection

from msgspec.structs import replace

from net.identity import Key
from roborally.table.lobby import teams
from roborally.table.lobby.roster import Roster
from roborally.table.lobby.seating import Sit
from roborally.table.players import Place
from roborally.table.race.runner import Racing


def next_opener(racing: Racing, here: Collection[Key]) -> Key:
    """The first of the opener and the players who is still here."""
    charter = racing.peer.charter
    in_line = (racing.setup.opener, *(seat.holder for seat in charter.seats))
    return next((key for key in in_line if key and key in here and charter.entitles(key)), racing.peer.key)


def people_at(racing: Racing, key: Key) -> list[Sit]:
    """Once each, however many robots they ran."""
    held, players = racing.seats_of(key), racing.players
    own = [seat for seat in held if teams.blocks_for(racing.answerer.board, len(players), seat) not in held]
    return [Sit(players[seat].name, players[seat].model) for seat in own]


def next_roster(racing: Racing, inherited: Roster | None, here: Collection[Key]) -> Roster:
    """As the race left it, or as the last opener did."""
    held = zip(racing.players, racing.peer.charter.seats, strict=True)
    robots = tuple(Place(player, tenure.holder, ready=not tenure.holder) for player, tenure in held)
    places = teams.players_of(robots, racing.answerer.board)
    roster = inherited or Roster(
        racing.setup.course_text, racing.setup.settings, places, racing.founding.race
    )
    return replace(roster, places=tuple(each for each in roster.places if not each.key or each.key in here))
