"""From a lobby to the first line of a record."""

from net.identity import Key
from net.record.entries import RECORD_FORMAT, Founding
from roborally.engine.race import RULES_VERSION
from roborally.table.lobby.roster import Roster
from roborally.table.lobby.teams import robots_of
from roborally.table.race.game_adapter import Setup, as_json


def founding_of(roster: Roster, table: str, race: str, opener: Key, on_network: bool) -> Founding:
    robots = robots_of(roster.seats, roster.course.board)
    setup = Setup(
        RULES_VERSION,
        roster.table_name(opener).in_words(),
        roster.course_text,
        roster.settings,
        tuple(robot.player for robot in robots),
        opener=opener,
        on_network=on_network,
        follows=roster.follows,
        people=tuple(robot.person or None for robot in robots),
        score=roster.score,
        challenge=None if on_network else roster.challenge,
    )
    founders = tuple(sorted({opener, *roster.peers}))
    return Founding(
        RECORD_FORMAT, table, race, founders, tuple(robot.peer for robot in robots), as_json(setup)
    )
