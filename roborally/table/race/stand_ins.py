"""When a bot drives for a guest who has not asked for one."""

from collections import Counter
from collections.abc import Collection, Iterable

from net.identity import Key
from net.peer import Peer, Stage
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.people import Person, PersonKey, ScreenId
from roborally.table.race.history import History
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import PeerStates

MISSED_ANSWERS = 2  # the timer gives so many for an absent guest, and then a bot drives
BOT_TIME = 10.0  # seconds for another computer's bot to answer, after which that computer is itself slow


class StandIns:
    """Hands this computer's absent and slow guests to bots, and asks the other computers to do the same.

    A slow person at a computer's own screen gets that computer barred. A slow guest must not, since it
    serves others too.
    """

    def __init__(
        self, peer: Peer[Checkpoint], history: History, participants: Participants, states: PeerStates
    ) -> None:
        self._peer, self._history, self._participants, self._states = peer, history, participants, states
        self._missed: Counter[PersonKey] = Counter()
        self._handed_in_absence: set[PersonKey] = set()  # they get their robots back by returning
        self._overruled: set[tuple[int, Seat]] = set()  # for a step, since the others would not wait
        self._asked_at: dict[tuple[int, Seat], float] = {}
        self._alone_since = (0, 0.0)  # a step, and since when only guests have kept it waiting

    def update(self, timed_out: Collection[Seat], behind: Collection[ScreenId]) -> None:
        """`timed_out` are the seats for which the timer has just answered."""
        peer, participants = self._peer, self._participants
        wanted = self._seats_wanted()
        for person in participants.people_at(peer.key):
            if not (state := participants.state_of(person)).is_guest:
                continue
            self._missed[person.key] += any(seat in timed_out for seat in person.seats)
            if overruled := {(peer.step, seat) for seat in person.seats if seat in wanted} - self._overruled:
                self._overruled |= overruled
                self._hand_over(person)
            if not state.is_absent_guest:
                self._welcome_back(person)
            elif self._missed[person.key] >= MISSED_ANSWERS:
                self._hand_over(person)
        is_watching = any(person.screen in behind for person in participants.drivers())
        if is_watching or self._alone_since[0] != peer.step or not self._only_guests_thinking():
            self._alone_since = (peer.step, peer.unpaused_time)

    def is_overruled(self, seat: Seat) -> bool:
        """Whether a bot answers this step for that seat, even if its person takes it back."""
        return (self._peer.step, seat) in self._overruled

    def _seats_wanted(self) -> set[Seat]:
        wishes = (self._states.of(key).wants_bots_for for key in self._peer.charter.members)
        return {seat for step, seats in wishes if step == self._peer.step for seat in seats}

    def _hand_over(self, person: Person) -> None:
        del self._missed[person.key]
        if self._participants.state_of(person).is_absent_guest:
            self._handed_in_absence.add(person.key)
        self._states.update_person(person.key, handed_to_bot=person.seats)

    def _welcome_back(self, person: Person) -> None:
        del self._missed[person.key]
        if person.key in self._handed_in_absence:
            self._handed_in_absence.remove(person.key)
            self._states.update_person(person.key, handed_to_bot=())

    # Slow guests

    def slow_guests(self) -> list[Person]:
        """Those who have no clock, and for whom all the others have waited for the grace time."""
        step, since = self._alone_since
        is_overdue = step == self._peer.step and self._peer.unpaused_time - since >= self._peer.grace
        guests = self._only_guests_thinking() if is_overdue else []
        return [guest for guest in guests if (step, guest.seats[0]) not in self._asked_at]

    def guests_holding_up(self, computer: Key) -> list[Person]:
        """Its guests who have yet to answer, if they are all that it is waiting for."""
        participants = self._participants
        thinking = [person for person in self._thinking() if participants.peer_of(person) == computer]
        are_guests = all(participants.state_of(person).is_guest for person in thinking)
        return thinking if are_guests and not self._ages_of_requests(computer) else []

    def awaits_bots_at(self, computer: Key) -> bool:
        return any(age < BOT_TIME for age in self._ages_of_requests(computer))

    def go_on_without_them(self) -> None:
        """Slow guests get a bot. Anyone else for whom play waits is left out."""
        stall = self._peer.stall()
        if stall and stall.reason != "slow":
            self._peer.go_on_without_them()
            return
        slow = stall.keys if stall else ()
        guests = [guest for computer in slow for guest in self.guests_holding_up(computer)]
        self._ask_for_bots([*self.slow_guests(), *guests])
        spared = [computer for computer in slow if self.awaits_bots_at(computer)]
        if len(spared) < len(slow):
            self._peer.go_on_without_them(spared)

    def _ask_for_bots(self, guests: Iterable[Person]) -> None:
        step, now = self._peer.step, self._peer.unpaused_time
        earlier = {asked: at for asked, at in self._asked_at.items() if asked[0] == step}
        self._asked_at = {(step, seat): now for guest in guests for seat in guest.seats} | earlier
        self._states.update(wants_bots_for=(step, tuple(sorted(seat for _, seat in self._asked_at))))

    def _ages_of_requests(self, computer: Key) -> list[float]:
        """Of those that it has yet to meet in this step."""
        peer = self._peer
        unsealed = set(self._participants.seats_at(computer)) - peer.sealed()
        asked = self._asked_at.items()
        return [
            peer.unpaused_time - at for (step, seat), at in asked if step == peer.step and seat in unsealed
        ]

    def _thinking(self) -> list[Person]:
        if self._peer.stage is not Stage.SEALING:
            return []
        asked = {question.seat for question in self._history.latest.questions} - self._peer.sealed()
        return [person for person in self._participants.drivers() if not asked.isdisjoint(person.seats)]

    def _only_guests_thinking(self) -> list[Person]:
        """Empty unless someone waits for them, and none of them is on the clock."""
        thinking, participants = self._thinking(), self._participants
        states = [participants.state_of(person) for person in thinking]
        are_untimed_guests = all(each.is_guest and not each.clock_at(self._peer.step) for each in states)
        return thinking if are_untimed_guests and len(thinking) < len(participants.drivers()) else []
