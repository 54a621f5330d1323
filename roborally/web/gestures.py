"""All that a page can send. It names no seat and no command, only controls that it has been offered."""

from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from roborally.table.people import TICKET_BYTES

Name = Annotated[str, Meta(max_length=100)]
Coordinate = Annotated[int, Meta(ge=0, le=999)]


class _Gesture(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(_Gesture, frozen=True):
    """The first message of every connection."""

    ticket: Annotated[bytes, Meta(min_length=TICKET_BYTES, max_length=TICKET_BYTES)]
    languages: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()
    name: Name = ""  # the one that this browser last played under
    wide: bool = False
    backup: str = ""  # from its latest view


class Resize(_Gesture, frozen=True):
    wide: bool  # there is room for the players and the log beside the board


class Press(_Gesture, frozen=True):
    scope: Name  # of the view that was pressed, so that a late tap cannot answer the next question
    control: Name


class Drop(_Gesture, frozen=True):
    scope: Name
    control: Name
    card: int


class Point(_Gesture, frozen=True):
    """A tap on the board."""

    scope: Name
    x: Coordinate
    y: Coordinate


class Write(_Gesture, frozen=True):
    control: Name
    text: Annotated[str, Meta(max_length=600)]


Gesture = Hello | Resize | Press | Drop | Point | Write

_decoder = json.Decoder[Gesture](Gesture)


def decode(text: str) -> Gesture | None:
    """None if it is malformed."""
    try:
        return _decoder.decode(text)
    except (DecodeError, RecursionError, UnicodeError):
        return None
