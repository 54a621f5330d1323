"""What a lobby is at every computer, whether or not that one has opened it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from net.identity import Key
from roborally.table.attendance import Attendance, LocalPerson, ScreenState
from roborally.table.lobby.messages import Claim, Idle, LobbyMessage, Move, Request, Say, Sit, Stand, Vouch
from roborally.table.lobby.roster import Roster
from roborally.table.people import OWN_SCREEN, PersonKey, identity_of
from roborally.table.players import NO_NAME, RosterSeat, RosterSeats
from roborally.table.views import ChatLine, Sentence

Send = Callable[[Key, LobbyMessage], None]
Show = Callable[[ChatLine], None]

IDLE_AFTER = 20.0  # seconds


class Lobby(ABC):
    """A lobby at one computer. The opener keeps the roster, and people change it by sending requests."""

    def __init__(self, me: Key, opener: Key, attendance: Attendance, send: Send, show: Show) -> None:
        self.opener = opener
        self.closed: Sentence | None = None  # why this computer cannot stay
        self.me, self._attendance, self._send, self._show = me, attendance, send, show
        self._gone_for: dict[PersonKey, float] = {}

    @property
    @abstractmethod
    def roster(self) -> Roster | None:
        """None until a guest has heard from the opener."""

    @abstractmethod
    def request(self, request: Request) -> None:
        """Takes a request from a person at this computer to the opener."""

    @abstractmethod
    def receive(self, key: Key, message: LobbyMessage) -> None: ...

    @property
    def _seats(self) -> RosterSeats:
        return self.roster.seats if self.roster else ()

    @property
    def leader(self) -> RosterSeat | None:
        """The person who sets up the race: the opener's own, or else the first who is there to do it."""

        def rank(seat: RosterSeat) -> tuple[bool, bool]:
            return (seat.peer, seat.screen) != (self.opener, OWN_SCREEN), seat.is_idle

        return min((seat for seat in self._seats if not (seat.is_bot or seat.away)), key=rank, default=None)

    def pass_time(self, seconds: float) -> None:
        """Tells the opener whose page has been gone for so long that another should lead."""
        before, gone = self._gone_for, (screen for screen in self._attendance if not screen.is_connected)
        self._gone_for = {key: before.get(key, 0) + seconds for screen in gone for key in screen.keys}
        for seat in self._seats:
            if seat.peer == self.me and seat.is_idle != (self._gone_for.get(seat.person, 0) >= IDLE_AFTER):
                self.request(Idle(seat.person, not seat.is_idle))

    def is_opener(self, screen: ScreenState) -> bool:
        return screen.is_own and self.me == self.opener

    def may_arrange(self, screen: ScreenState) -> bool:
        """Whether that screen sets the course and starts the race."""
        leader = self.leader
        return self.is_opener(screen) or bool(
            leader and leader.peer == self.me and leader.person in screen.keys
        )

    def seats_at(self, screen: ScreenState) -> list[int]:
        seats = enumerate(self._seats)
        return [number for number, seat in seats if seat.peer == self.me and seat.person in screen.keys]

    def person_at(self, seat: int) -> PersonKey:
        """A bot's key is empty."""
        return self._seats[seat].person

    def say(self, screen: ScreenState, text: str) -> None:
        """The first person at a screen speaks for it."""
        if seats := self.seats_at(screen):
            self.request(Say(self.person_at(seats[0]), text))
        elif screen.people:
            self.request(Say(screen.keys[0], text, screen.people[0].name or NO_NAME))

    def newcomer_at(self, screen: ScreenState) -> RosterSeat | None:
        """The first person at that screen who could be an earlier player on a new computer."""
        seats = (self._seats[seat] for seat in self.seats_at(screen))
        return next((seat for seat in seats if self.roster and self.roster.claimable_by(seat.person)), None)

    def claim(self, screen: ScreenState, earlier: PersonKey | None) -> None:
        if newcomer := self.newcomer_at(screen):
            self.request(Claim(newcomer.person, earlier))

    def vouch(self, screen: ScreenState, claimant: PersonKey) -> None:
        if seats := self.seats_at(screen):
            self.request(Vouch(self.person_at(seats[0]), claimant))

    def add_person(self, screen: ScreenState, name: str) -> None:
        self._attendance.add_person(screen, name)
        self.seat_people(screen)

    def remove_person(self, person: PersonKey) -> None:
        self._attendance.remove_person(person)
        self.request(Stand(person))

    def stand_up(self, screen: ScreenState) -> None:
        for person in screen.people:
            person.wants_seat = False
        self.unseat_people(screen)

    def sit_down(self, screen: ScreenState, name: str) -> None:
        for person in screen.people or [self._attendance.add_person(screen, name)]:
            person.name, person.wants_seat = person.name or name, True
        self.seat_people(screen)

    def seat_people(self, screen: ScreenState) -> None:
        """Asks for a seat for each of its people. Asking again for someone who has one does no harm."""
        left_behind = {seat.person for seat in self._seats if seat.away}  # by a computer that has restarted
        for person in screen.people:
            if person.wants_seat and person.key in left_behind:
                self.fetch_seat(screen, person)
            if person.wants_seat:
                self.request(Sit(person.key, screen.id, person.name, person.model))

    def fetch_seat(self, screen: ScreenState, person: LocalPerson) -> None:
        """Asks for the seat that they have at another computer. Only their ticket can do that."""
        if person.ticket:
            signature = identity_of(person.ticket).sign(Move.statement(self.me))
            self.request(Move(person.key, screen.id, signature))

    def unseat_people(self, screen: ScreenState) -> None:
        for person in screen.keys:
            self.request(Stand(person))

    def _seat_everyone(self) -> None:
        """Brings the roster into line with who is at this computer now."""
        players = {person.key for screen in self._attendance for person in screen.people if person.wants_seat}
        for seat in self._seats:
            if seat.peer == self.me and seat.person not in players:
                self.request(Stand(seat.person))
        for screen in self._attendance:
            self.seat_people(screen)

    def _remember_players(self) -> None:
        self._attendance.remember({seat.person: seat.player for seat in self._seats if seat.peer == self.me})
