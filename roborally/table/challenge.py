"""What makes a local race count for a medal."""

from datetime import date
from typing import Annotated

from msgspec import Meta

from net.hashing import Data
from roborally.engine.settings import MAX_ROUND_LIMIT

Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUND_LIMIT)]


class Challenge(Data, frozen=True):
    """Marks a race of a cup, which is known by its course, or a daily race. It stands in the record."""

    par: Rounds
    day: date | None = None  # of a daily race
    deals: Annotated[str, Meta(max_length=40)] = ""  # if given, every shuffle comes from this and the round
