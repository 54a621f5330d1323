"""What the people at each computer tell the others during a race. It travels as that peer's note."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import replace

from net.hashing import Count, Data, Malformed, decode, encode
from net.identity import Key
from net.record.entries import Name
from roborally.engine.settings import MAX_ROBOTS
from roborally.engine.state import Seat
from roborally.table.pace import PaceChange, Position, Speed
from roborally.table.people import PersonKey
from roborally.table.views import Clock

RECENT_LINES = 8  # one from each of eight screens, between two statuses
MOST_EXTENSIONS = 100


class PersonState(Data, frozen=True):
    """What one seated person is doing."""

    has_screen: bool = True
    is_guest: bool | None = None  # as against someone at their computer's own screen; None until it has told
    is_connected: bool = True
    handed_to_bot: tuple[Seat, ...] = ()
    wants_last_round: bool = False
    # These two hold only for the step that they begin with.
    clock: tuple[int, Clock] | None = None
    extensions: tuple[int, Annotated[int, Meta(ge=0, le=MOST_EXTENSIONS)]] = (0, 0)

    @property
    def is_absent_guest(self) -> bool:
        return bool(self.is_guest) and not (self.has_screen and self.is_connected)

    def clock_at(self, step: int) -> Clock | None:
        return self.clock[1] if self.clock and self.clock[0] == step else None

    def extensions_at(self, step: int) -> int:
        """How often they have given the last person extra time."""
        return self.extensions[1] if self.extensions[0] == step else 0


class Speaker(Data, frozen=True):
    """Who has said or done something: a seated person, or else a watcher, who is known only by name."""

    person: PersonKey | None = None
    name: Name = ""  # bounded, since others repeat it in their notes, which must not get too long


class Said(Data, frozen=True):
    by: Speaker
    text: str


class Pace(Data, frozen=True):
    """The latest change to the table's playback. The highest count wins, so anyone can make one."""

    changes: Count = 0
    start: Position = Position()  # where it was made
    speed: Speed = 1.0
    paused: bool = False
    change: PaceChange | None = None
    peer: Key = ""
    by: Speaker | None = None


class Viewer(Data, frozen=True):
    """A seated person who watches with the table."""

    is_present: bool = True  # not while their phone is locked
    skips_to: Count = 0  # the moment that they have voted for


class PlaybackNote(Data, frozen=True):
    """One computer's part in the table's playback."""

    pace: Pace = Pace()
    position: Position | None = None  # of the furthest screen there
    viewers: Annotated[dict[PersonKey, Viewer], Meta(max_length=MAX_ROBOTS)] = field(default_factory=dict)


class PeerState(Data, frozen=True):
    """What one computer's people are doing."""

    name: str = ""  # what the computer is called while nobody at it has a seat
    people: Annotated[dict[PersonKey, PersonState], Meta(max_length=MAX_ROBOTS)] = field(default_factory=dict)
    wants_last_round: bool = False  # the vote of a screen with no seat, for a race of bots alone
    paused_by: Speaker | None = None  # who began the last break that was begun here
    skips_roll_call: bool = False  # so nobody there will press Play on
    lacks_majority: bool = False  # at a roll call; a computer with no seat cannot tell by itself
    playback: PlaybackNote = PlaybackNote()
    # A step, and the seats of the guests for whom someone here will wait no longer
    wants_bots_for: tuple[int, Annotated[tuple[Seat, ...], Meta(max_length=MAX_ROBOTS)]] = (0, ())
    lines_said: int = 0
    recent_lines: Annotated[tuple[Said, ...], Meta(max_length=RECENT_LINES)] = ()


class PeerStates:
    """This computer's `PeerState`, and the newest that has been heard from each of the others."""

    def __init__(self, me: Key) -> None:
        self.own = PeerState()
        self._me = me
        self._others: dict[Key, PeerState] = {}

    def of(self, peer: Key) -> PeerState:
        return self.own if peer == self._me else self._others.get(peer) or PeerState()

    def of_person(self, peer: Key, person: PersonKey) -> PersonState:
        return self.of(peer).people.get(person) or PersonState()

    def update(self, **changes: Any) -> None:
        self.own = replace(self.own, **changes)

    def update_person(self, person: PersonKey, **changes: Any) -> None:
        self.update(people=self.own.people | {person: replace(self.of_person(self._me, person), **changes)})

    def keep_only(self, people: Collection[PersonKey]) -> None:
        self.update(people={key: state for key, state in self.own.people.items() if key in people})

    def say(self, line: Said) -> None:
        recent = (*self.own.recent_lines, line)[-RECENT_LINES:]
        self.update(lines_said=self.own.lines_said + 1, recent_lines=recent)

    def own_note(self) -> str:
        return encode(self.own).decode()

    def read_notes(self, notes: Mapping[Key, str]) -> list[tuple[Key, Said]]:
        """Takes in the others' newest notes. Returns what has been said since the last time."""
        states, lines = {peer: _parse(note) for peer, note in notes.items()}, []
        for peer, state in states.items():
            if (fresh := state.lines_said - self.of(peer).lines_said) > 0:
                lines += [(peer, line) for line in state.recent_lines[-fresh:]]
        self._others = states
        return lines


@lru_cache(64)  # a note is read at every turn, and seldom changes
def _parse(note: str) -> PeerState:
    try:
        state: PeerState = decode(note, PeerState)
    except Malformed:
        return PeerState()
    return state
