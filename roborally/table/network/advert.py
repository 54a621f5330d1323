"""How a table describes itself to anyone who calls."""

from typing import Annotated

import msgspec

from net.hashing import Data, Malformed
from net.transport.wire import Greeted
from roborally.courses.course import MAX_NAME as MAX_COURSE_NAME
from roborally.engine.settings import MAX_ROBOTS
from roborally.table.lobby.seating import capacity
from roborally.table.players import MAX_TABLE_NAME, Model, clean_text
from roborally.table.views import Listing, TableView


class About(Data, frozen=True):
    name: str = ""
    course: str = ""
    models: Annotated[tuple[Model, ...], msgspec.Meta(max_length=MAX_ROBOTS)] = ()
    capacity: Annotated[int, msgspec.Meta(ge=0, le=MAX_ROBOTS)] = 0
    race: Annotated[str, msgspec.Meta(max_length=64)] | None = None
    round: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0
    door: bool = False  # whether this peer lets people in: in a lobby, only the opener does


def describe(view: TableView, round_: int, lets_in: bool) -> About:
    if lobby := view.lobby:
        models = tuple(seat.player.model for seat in lobby.seats)
        return About(view.name, lobby.course.name, models, capacity(lobby.course), door=lobby.i_am_opener)
    if race := view.race:
        models = tuple(seat.player.model for seat in race.seats)
        return About(view.name, race.course.name, models, len(models), race.id, round_, door=lets_in)
    return About()


def about_of(greeted: Greeted) -> About:
    try:
        return msgspec.convert(greeted.welcome.about, About)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None


def listing_of(greeted: Greeted, about: About) -> Listing:
    name, course = clean_text(about.name, MAX_TABLE_NAME), clean_text(about.course, MAX_COURSE_NAME)
    return Listing(
        greeted.welcome.table,
        name,
        course,
        about.models,
        about.capacity,
        about.race,
        about.round,
        *greeted.address,
    )
