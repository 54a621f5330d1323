"""The lobby at a computer that has joined it."""

from msgspec.structs import replace

from net.hashing import Malformed
from net.identity import Key
from roborally.courses.course import CourseError
from roborally.table.attendance import Attendance
from roborally.table.lobby.base import Lobby, Send, Show
from roborally.table.lobby.messages import Announce, Dismiss, LobbyMessage, Request
from roborally.table.lobby.roster import Roster, parse_course
from roborally.table.players import MAX_CHAT, MAX_NAME, clean_text
from roborally.words import _


class LobbyGuest(Lobby):
    """A guest's side of a lobby: it sends requests to the opener, and shows the roster that comes back."""

    def __init__(self, me: Key, opener: Key, attendance: Attendance, send: Send, show: Show) -> None:
        super().__init__(me, opener, attendance, send, show)
        self._roster: Roster | None = None
        self._has_asked_for_seats = False

    @property
    def roster(self) -> Roster | None:
        return self._roster

    def link(self, key: Key) -> None:
        """After a long gap the opener has freed this computer's seats, so they are asked for again."""
        if key == self.opener:
            self._has_asked_for_seats = False

    def unlink(self, key: Key) -> None:
        """The session decides how long to wait for the opener."""

    def leave(self) -> None:
        """The session tells everyone."""

    def request(self, request: Request) -> None:
        self._send(self.opener, request)

    def receive(self, key: Key, message: LobbyMessage) -> None:
        match message if key == self.opener else None:
            case Roster() as roster:
                self._take(roster)
            case Announce(line):
                name, text = clean_text(line.name, MAX_NAME), clean_text(line.text, MAX_CHAT)
                self._show(replace(line, name=name, text=text))
            case Dismiss("full") if not any(person.wants_seat for person in self._attendance.own.people):
                pass  # This computer came to watch. The screen that asked can watch too.
            case Dismiss() as dismissal:
                self.closed = dismissal.explain

    def _take(self, roster: Roster) -> None:
        try:
            parse_course(roster.course_text)
        except CourseError as error:
            cause = str(error)
            self.closed = lambda: _("The table's course cannot be read here: {cause}").format(cause=cause)
            raise Malformed(cause) from None
        self._roster = roster
        self._remember_players()
        # Someone who has restarted can get here before the opener has missed their old process.
        left_behind = any(
            seat.away and self._attendance.screen_of(seat.person) is not None for seat in roster.seats
        )
        if left_behind or not self._has_asked_for_seats:
            self._has_asked_for_seats = True
            self._seat_everyone()
