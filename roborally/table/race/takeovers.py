"""Asking for a seat in mid-race, and letting someone have one."""

from net.identity import Key
from net.peer import JoinRequest, Peer
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.people import Person, PersonKey
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import PeerStates


class Takeovers:
    """Requests for a bot's seat, or for one's own after losing the ticket. A player has to grant them.

    Someone who still has their ticket needs nobody's consent: see `Arrivals`.
    """

    def __init__(
        self, peer: Peer[Checkpoint], participants: Participants, states: PeerStates, attendance: Attendance
    ) -> None:
        self._peer, self._participants, self._states = peer, participants, states
        self._attendance = attendance
        self._asking_screen: ScreenState | None = None

    @property
    def asking_screen(self) -> ScreenState | None:
        """A computer can ask for one seat at a time. This is the screen that does."""
        return None if self._peer.asked_for is None else self._asking_screen

    def seats_on_offer(self, screen: ScreenState) -> tuple[Seat, ...]:
        """Those that this screen may ask for: none while it has a robot in the race."""
        peer, participants = self._peer, self._participants
        is_playing = peer.charter.entitles(peer.key) and any(
            map(participants.is_racing, participants.seats_at_screen(screen))
        )
        return participants.open_seats() if self._may_ask(screen) and not is_playing else ()

    def _may_ask(self, screen: ScreenState) -> bool:
        is_anyone_there = screen.is_own or bool(screen.people)
        return is_anyone_there and self.asking_screen in (None, screen) and not self._peer.is_over

    def ask_for_seat(self, screen: ScreenState, seat: Seat | None) -> None:
        if seat is None:
            self._peer.ask_for_seat(None)
            return
        participants, holder = self._participants, self._participants.person_at(seat)
        if holder and holder.key in screen.keys:  # they ask for their own robot back
            self.claim_to_be(screen, holder.key)
            return
        self._begin_asking(screen)
        speaker = participants.speaker_at(screen)
        name = participants.identify(self._peer.key, speaker)[0]
        self._states.update(name=name)
        self._peer.ask_for_seat(seat, name, speaker.person or screen.keys[0])

    def claimable_people(self, screen: ScreenState) -> list[Person]:
        """Those whom someone at that screen may say that they are."""
        if not self._may_ask(screen) or self._participants.people_at_screen(screen):
            return []
        return self._absent_people()

    def _absent_people(self) -> list[Person]:
        participants = self._participants
        absent = {*participants.people_among(self._peer.absent_players()), *participants.absent_guests()}
        return [person for person in participants.people if person in absent]

    def claim_to_be(self, screen: ScreenState, earlier: PersonKey) -> None:
        """Asks for all of that person's seats. Their name and score stay, under the asker's key."""
        self._begin_asking(screen)
        person = next(each for each in self._participants.people if each.key == earlier)
        first, *others = person.seats
        key = earlier if earlier in screen.keys else screen.keys[0]
        is_held = key != earlier and self._participants.peer_of(person) in self._peer.present()
        self._peer.ask_for_seat(first, person.name, key, earlier, tuple(others), even_if_held=is_held)

    def _begin_asking(self, screen: ScreenState) -> None:
        if not screen.people:
            self._attendance.add_person(screen, "").wants_seat = False
        self._asking_screen = screen

    def requests(self) -> dict[Key, JoinRequest]:
        """Those that could be granted now."""
        participants, grantable = self._participants, {}
        for asker, request in self._peer.seat_requests().items():
            own = participants.people_at(asker) if request.person == request.replaces else []
            absent = (*own, *self._absent_people())
            claim = (request.replaces, request.seats)
            is_claim = any((person.key, person.seats) == claim for person in absent)
            is_takeover = not (request.replaces or request.other_seats) and self._peer.is_playing
            is_open = is_claim or (is_takeover and request.seat in participants.open_seats())
            if is_open and asker not in self._peer.admitted():
                grantable[asker] = request
        return grantable

    def let_in(self, asker: Key) -> None:
        if asker in self.requests():
            self._peer.let_in(asker)
