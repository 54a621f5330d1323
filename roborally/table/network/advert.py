"""How a table describes itself to anyone who calls."""

from typing import Annotated

import msgspec

from net.hashing import Data, Malformed
from net.transport.wire import Greeted
from roborally.courses.course import MAX_NAME as MAX_COURSE_NAME
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.lobby.base import Lobby
from roborally.table.lobby.host import LobbyHost
from roborally.table.lobby.seating import capacity
from roborally.table.players import MAX_TABLE_NAME, Model, clean_text
from roborally.table.race.runner import RaceRunner
from roborally.table.views import Listing


class TableInfo(Data, frozen=True):
    """What a caller is told of a table, before it has joined."""

    name: str = ""
    course: str = ""
    models: Annotated[tuple[Model, ...], msgspec.Meta(max_length=MAX_ROBOTS)] = ()
    capacity: Annotated[int, msgspec.Meta(ge=0, le=MAX_ROBOTS)] = 0
    race: Annotated[str, msgspec.Meta(max_length=64)] | None = None
    round: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0
    accepts_joins: bool = False  # in a lobby, only the opener does
    follows: Annotated[str, msgspec.Meta(max_length=64)] | None = None  # in a lobby, the race before
    at_roll_call: bool = False
    is_private: bool = False


def describe(name: str, lobby: Lobby | None, race: RaceRunner | None, is_private: bool) -> TableInfo:
    if lobby and (roster := lobby.roster):
        course, models = roster.course, tuple(seat.player.model for seat in roster.seats)
        return TableInfo(
            name,
            course.name,
            models,
            capacity(course),
            accepts_joins=isinstance(lobby, LobbyHost),
            follows=roster.follows,
            is_private=is_private,
        )
    if race:
        models = tuple(player.model for player in race.setup.players)
        return TableInfo(
            name,
            race.setup.course.name,
            models,
            len(models),
            race.founding.race,
            race.history.latest.state.round,
            accepts_joins=race.peer.charter.entitles(race.peer.key),
            at_roll_call=race.roll_call.is_open,
            is_private=is_private,
        )
    return TableInfo()


def info_of(greeted: Greeted) -> TableInfo:
    try:
        return msgspec.convert(greeted.welcome.about, TableInfo)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None


def listing_of(greeted: Greeted, info: TableInfo) -> Listing:
    name, course = clean_text(info.name, MAX_TABLE_NAME), clean_text(info.course, MAX_COURSE_NAME)
    return Listing(
        greeted.welcome.table,
        name,
        course,
        info.models,
        info.capacity,
        info.race,
        info.round,
        *greeted.address,
        at_roll_call=info.at_roll_call,
        is_private=info.is_private,
    )
