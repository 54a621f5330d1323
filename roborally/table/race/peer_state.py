"""What the people at each computer say during a race. It rides on that peer's status."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from net.hashing import Data, Malformed, decode, encode
from net.identity import Key
from roborally.engine.state import Seat
from roborally.table.players import MAX_CHAT, clean_text
from roborally.table.views import Clock

RECENT_LINES = 5
MOST_GIFTS = 100


class Note(Data, frozen=True):
    name: str = ""
    handed_to_bot: tuple[Seat, ...] = ()
    wants_last_round: bool = False
    lines_said: int = 0
    recent_lines: Annotated[tuple[str, ...], Meta(max_length=RECENT_LINES)] = ()
    # Each with the step that it belongs to
    clock: tuple[int, Clock] | None = None
    gifts: tuple[int, Annotated[int, Meta(ge=0, le=MOST_GIFTS)]] = (0, 0)

    def clock_at(self, step: int) -> Clock | None:
        return self.clock[1] if self.clock and self.clock[0] == step else None

    def gifts_at(self, step: int) -> int:
        return self.gifts[1] if self.gifts[0] == step else 0

    def giving_time(self, step: int) -> "Note":
        return replace(self, gifts=(step, min(MOST_GIFTS, self.gifts_at(step) + 1)))

    def saying(self, text: str) -> "Note":
        return replace(
            self, lines_said=self.lines_said + 1, recent_lines=(*self.recent_lines, text)[-RECENT_LINES:]
        )

    def encoded(self) -> str:
        return encode(self).decode()


_NOTHING = Note()


class Notes:
    def __init__(self) -> None:
        self._read: dict[Key, tuple[str, Note]] = {}

    def of(self, key: Key | None) -> Note:
        return self._read[key][1] if key in self._read else _NOTHING

    def read(self, heard: Mapping[Key, str]) -> Iterator[tuple[Key, str]]:
        """Takes in the newest notes, and yields who has said what since the last time."""
        self._read = {key: read for key, read in self._read.items() if key in heard}
        for key, written in heard.items():
            if key in self._read and self._read[key][0] == written:
                continue
            before, note = self.of(key), _parsed(written)
            self._read[key] = (written, note)
            fresh = note.lines_said - before.lines_said
            for line in note.recent_lines[-fresh:] if fresh > 0 else ():
                if text := clean_text(line, MAX_CHAT):
                    yield key, text


def _parsed(text: str) -> Note:
    try:
        note: Note = decode(text, Note)
    except Malformed:
        return Note()
    return note
