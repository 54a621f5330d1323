"""A page that moves between the computers of a table: where it may connect, and what it brings."""

from contextlib import suppress
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from net.hashing import Malformed, decode, encode
from roborally.table.pages import CarriedDraft, CarriedDrafts, fingerprint
from roborally.table.people import PersonKey
from roborally.table.players import Model, Player
from roborally.table.views import RaceView, TableView
from roborally.web.host import USUAL_PORTS

# A page's policy is fixed when it loads, and a computer may come later, so it names ports and no addresses.
OTHER_COMPUTERS = " ".join(f"{scheme}://*:{port}" for scheme in ("http", "ws") for port in USUAL_PORTS)


class Backup(Struct, frozen=True, omit_defaults=True):
    """What another computer needs to take over a guest. The page keeps it as text, and never reads it."""

    name: str
    language: str
    model: Model | None = None  # None for someone who watches
    drafts: CarriedDrafts | None = None  # of the race that is shown

    def as_text(self) -> str:
        return encode(self).decode()

    @staticmethod
    def from_text(text: str) -> "Backup | None":
        with suppress(Malformed):
            backup: Backup = decode(text, Backup)
            return backup
        return None


def player_with(key: PersonKey, table: TableView) -> Player | None:
    """Who that person is in the lobby, or else in the race."""
    in_lobby = (seat.player for seat in table.lobby.seats if seat.person == key) if table.lobby else ()
    race = table.race
    in_race = (race.seats[each.seats[0]].player for each in race.people if each.key == key) if race else ()
    return next(chain(in_lobby, in_race), None)


def backup_of(table: TableView, shown: RaceView | None, name: str, language: str) -> Backup:
    """`name` is that of someone who only watches."""
    seats = table.lobby.seats if table.lobby else table.race.seats if table.race else ()
    backup = Backup(name, language, drafts=_drafts_in(shown) if shown else None)
    player = next((seat.player for seat in seats if seat.mine), None)
    return replace(backup, name=player.name, model=player.model) if player else backup


def _drafts_in(race: RaceView) -> CarriedDrafts:
    drafts = tuple(
        CarriedDraft(each.step, fingerprint(each.question), each.choice, each.is_confirmed)
        for each in race.drafts
    )
    return CarriedDrafts(
        race.id, race.moments[-1].state.round if race.moments else 0, drafts, race.powering_down
    )


def may_move_here(origin: str, table: TableView) -> bool:
    """Whether a page with that `Origin` is from another computer at this table, and this one can take it."""
    pages = table.pages
    allowed = (
        f"http://{address}"
        for each in pages.origins
        for address in ([each] if ":" in each else (f"{each}:{port}" for port in USUAL_PORTS))
    )
    return pages.takes_guests and not table.closed and origin in allowed
