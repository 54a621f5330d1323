"""From a lobby to the first line of a record."""

from net.identity import Key
from net.record.entries import RECORD_FORMAT, Founding
from roborally.engine.race import RULES_VERSION
from roborally.table.lobby.roster import Roster
from roborally.table.race.game_adapter import Setup, as_json


def founding_of(roster: Roster, table: str, race: str, opener: Key, on_network: bool) -> Founding:
    setup = Setup(
        RULES_VERSION,
        roster.name_with(opener),
        roster.course_text,
        roster.settings,
        tuple(each.player for each in roster.robots),
        opener=opener,
        on_network=on_network,
        follows=roster.follows,
    )
    holders = tuple(each.key for each in roster.robots)
    founders = tuple(sorted({opener, *filter(None, holders)}))
    return Founding(RECORD_FORMAT, table, race, founders, holders, as_json(setup))
