"""Commands and views as JSON, for a screen in another process. Each decodes to an equal value."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from roborally.courses.course import CourseError
from roborally.engine.events import Event
from roborally.engine.race import Moment
from roborally.engine.reasons import Reason
from roborally.engine.state import State
from roborally.table.commands import Command
from roborally.table.records import replay  # noqa: F401  It defines an event of its own.
from roborally.table.views import TableView


class CodecError(ValueError):
    """The JSON is not a command or a view. The message says where it goes wrong."""


def _kinds_of(event: type[Event]) -> Iterator[type[Event]]:
    for kind in event.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


# Options and course rules define events beside their rules, so no module lists them all.
_AnyEvent: Any = reduce(or_, _kinds_of(Event))


class _EncodedView(Struct):
    """A view with its moments set apart, because a `Moment` by itself would be encoded without its reason."""

    view: TableView
    moments: list[tuple[_AnyEvent, State, Reason | None]]


def encode_command(command: Command) -> bytes:
    return msgspec.json.encode(command)


def decode_command(data: bytes | str) -> Command:
    command: Command = _decode(data, Command, "a command")
    return command


def encode_view(view: TableView) -> bytes:
    moments = view.race.moments if view.race else ()
    encoded = _EncodedView(_with(view, ()), [(each.event, each.state, each.reason) for each in moments])
    return msgspec.json.encode(encoded, enc_hook=_encode_path)


def decode_view(data: bytes | str) -> TableView:
    encoded = _decode(data, _EncodedView, "a view")
    return _with(encoded.view, tuple(Moment(*each) for each in encoded.moments))


def _with(view: TableView, moments: tuple[Moment, ...]) -> TableView:
    return replace(view, race=replace(view.race, moments=moments)) if view.race else view


def _encode_path(value: object) -> str:
    if not isinstance(value, Path):
        raise NotImplementedError(type(value))
    return str(value)


def _decode(data: bytes | str, shape: Any, what: str) -> Any:
    try:
        # A path is the only type in a view that msgspec does not know.
        return msgspec.json.decode(data, type=shape, dec_hook=lambda _type, text: Path(text))
    except (msgspec.DecodeError, CourseError, UnicodeError, RecursionError) as error:
        raise CodecError(f"This is not {what}: {error}") from None
