"""The one playback that the screens at a network table follow.

Only screens know how long an event takes, so each reports its position, and the furthest is the table's.
A report is always a little old, so it cannot carry anyone ahead. With no screen there is no playback,
and so nothing waits for it.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from net.hashing import LONGEST_LEAP, encode
from net.identity import Key
from net.peer import Peer
from roborally.engine.race import Checkpoint
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.commands import ChangePace, ReportPosition
from roborally.table.pace import Anchor, Position, SkipVote
from roborally.table.people import Person, ScreenId
from roborally.table.race.history import History
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import Pace, PeerStates, PlaybackNote, Speaker, Viewer

STALLED_AFTER = 3.0  # seconds for which a playback may stand still unpaused, and yet be waited for


@dataclass
class _Follower:
    """A screen here that follows the table."""

    changes: int  # of pace, that it knew of when it reported
    position: Position
    viewer: Viewer


class SharedPlayback:
    """Merges the reports of this computer's screens with the other computers' notes, into one `Anchor`."""

    def __init__(
        self,
        peer: Peer[Checkpoint],
        history: History,
        participants: Participants,
        states: PeerStates,
        attendance: Attendance,
    ) -> None:
        self._peer, self._history, self._participants = peer, history, participants
        self._states, self._attendance = states, attendance
        self._pace = Pace()
        self._followers: dict[ScreenId, _Follower] = {}
        self._position: Position | None = None
        self._moved_at = 0.0

    def keep_speed(self, speed: float) -> None:
        """From the race before. It counts as a change, so that it wins over a newcomer's."""
        if speed != self._pace.speed:
            self._pace = Pace(changes=1, speed=speed)

    # What the screens here say

    def report(self, screen: ScreenState, report: ReportPosition) -> None:
        before = self._followers.pop(screen.id, None)
        if report.position:
            viewer = replace(before.viewer if before else Viewer(), is_present=report.is_present)
            self._followers[screen.id] = _Follower(report.changes, report.position, viewer)

    def follows(self, screen: ScreenId) -> bool:
        return screen in self._followers

    def change(self, screen: ScreenState, command: ChangePace) -> None:
        pace, change = self._pace, command.change
        pauses = self._is_paused if change == "speed" else change != "play"
        self._pace = Pace(
            pace.changes + 1,
            command.position,
            command.speed or pace.speed,
            pauses and command.position.moment < self._history.length,
            change,
            self._peer.key,
            self._participants.speaker_at(screen),
        )

    def want_skip(self, screen: ScreenState, to: int) -> None:
        """Someone who watches decides alone, if no player does."""
        follower = self._followers[screen.id]
        if self._voters():
            follower.viewer = replace(follower.viewer, skips_to=to)
        elif to > self._shown:
            self._skip(to, self._participants.speaker_at(screen), self._peer.key)

    # The table's position

    def update(self) -> None:
        """Call it once the others' notes have been read."""
        screens = {screen.id for screen in self._attendance}
        self._followers = {screen: each for screen, each in self._followers.items() if screen in screens}
        notes = self._others_notes()
        paces = (note.pace for note in notes if note.pace.changes - self._pace.changes <= LONGEST_LEAP)
        self._pace = max((self._pace, *paces), key=lambda pace: (pace.changes, encode(pace)))
        self._merge(notes)
        if (voters := self._voters()) and (to := min(map(self._skips_to, voters))) > self._shown:
            [first, *others] = voters
            self._skip(to, None if others else Speaker(first.key), self._participants.peer_of(first))
            self._merge(notes)

    def _others_notes(self) -> list[PlaybackNote]:
        peer = self._peer
        heard = (key for key in peer.present() - {peer.key} if peer.trusts(key) or key not in peer.known())
        return [self._states.of(key).playback for key in heard]

    def _merge(self, notes: list[PlaybackNote]) -> None:
        # A screen that has only caught up with the record knows nothing of where the room is.
        own = [
            self._since_change(each.changes, each.position)
            for screen, each in self._followers.items()
            if each.position > Position(self._history.at(screen).live_from)
        ]
        viewers = {
            person.key: self._followers[person.screen].viewer
            for person in self._participants.people
            if person.screen in self._followers
        }
        self._states.update(playback=PlaybackNote(self._pace, max(own, default=None), viewers))
        others = (self._since_change(note.pace.changes, note.position) for note in notes if note.position)
        end = Position(self._history.length)
        position = max((each for each in (*own, *others) if each <= end), default=None)
        if position != self._position:
            self._position, self._moved_at = position, self._peer.running_time

    def _since_change(self, changes: int, position: Position) -> Position:
        """A screen that has not heard of the latest change will go to where that was made."""
        start = self._pace.start
        return max(position, start) if changes == self._pace.changes else start

    @property
    def _shown(self) -> int:
        return self._position.moment if self._position else 0

    @property
    def has_shown_all(self) -> bool:
        return self._shown >= self._history.length

    @property
    def _is_paused(self) -> bool:
        return self._pace.paused and self._position == self._pace.start and not self.has_shown_all

    @property
    def keeps_drivers_watching(self) -> bool:
        """Whether someone who drives has yet to be shown the question, for a reason that all can see."""
        if not self._position or self.has_shown_all:
            return False
        is_moving = self._peer.running_time - self._moved_at < STALLED_AFTER
        return (is_moving or self._is_paused) and any(map(self._viewer, self._participants.drivers()))

    def anchor(self) -> Anchor:
        pace = self._pace
        name = self._participants.identify(pace.peer, pace.by)[0] if pace.by else ""
        return Anchor(self._position, pace.speed, self._is_paused, pace.changes, pace.change, name)

    # Skipping

    def skip_vote(self, screen: ScreenState) -> SkipVote:
        voters = self._voters()
        willing = [person for person in voters if self._skips_to(person) > self._shown]
        return SkipVote(
            tuple(person.name for person in willing),
            len(voters),
            can_vote=not voters or any(person.screen == screen.id for person in voters),
            has_voted=any(person.screen == screen.id for person in willing),
        )

    def _skip(self, to: int, by: Speaker | None, peer: Key) -> None:
        start = Position(min(to, self._history.length))
        self._pace = Pace(self._pace.changes + 1, start, self._pace.speed, False, "skip", peer, by)

    def _voters(self) -> list[Person]:
        """Those who are looking and still race, as far as has been shown. Or else all who are looking."""
        if not self._position or self.has_shown_all:
            return []
        present = self._peer.present()
        looking = [
            person
            for person in self._participants.people
            if (viewer := self._viewer(person)) and viewer.is_present
            if self._participants.peer_of(person) in present
        ]
        robots = self._history.state_after(self._shown).robots
        return [each for each in looking if robots and any(robots[at].racing for at in each.seats)] or looking

    def _viewer(self, person: Person) -> Viewer | None:
        return self._states.of(self._participants.peer_of(person)).playback.viewers.get(person.key)

    def _skips_to(self, person: Person) -> int:
        viewer = self._viewer(person)
        return viewer.skips_to if viewer else 0
