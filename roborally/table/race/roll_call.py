"""The roll call: a race waits until someone says that it is to go on with those who are here."""

from net.peer import Peer
from roborally.engine.race import Checkpoint
from roborally.table.attendance import ScreenState
from roborally.table.people import Person
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import PeerStates, Speaker
from roborally.table.views import RollCall


class RollCaller:
    """Decides whether this computer's race is at a roll call, and says who is here.

    The peer holds one after a stop or a restart. This ends it when nobody need be waited for, and adds one
    when everyone who still races has left. A computer that does not want a roll call shows one only after
    a stop, and plays on unasked unless another that is present wants one.
    """

    def __init__(
        self, peer: Peer[Checkpoint], participants: Participants, states: PeerStates, is_wanted: bool
    ) -> None:
        self._peer, self._participants, self._states = peer, participants, states
        self._is_wanted = is_wanted
        self.may_be_behind = False  # after a restart, until a charter shows that all have the same record
        self._is_deserted = False
        self._may_be_deserted = False  # someone has chosen that bots play on, with nobody here
        self._stop_count = peer.stop_count
        states.update(skips_roll_call=not is_wanted)

    @property
    def is_open(self) -> bool:
        peer = self._peer
        is_called = peer.at_roll_call if self._is_wanted else bool(peer.stopped_by)
        return not peer.is_over and (is_called or self._is_deserted)

    @property
    def holds_questions_back(self) -> bool:
        return self.is_open or (self._is_wanted and self.may_be_behind)

    def begin(self) -> None:
        """After a restart."""
        self._peer.begin_roll_call()
        self.may_be_behind = True

    def update(self) -> bool:
        """Returns whether someone, at any computer, has just ended the roll call."""
        peer, (here, missing) = self._peer, self._call()
        has_played_on = peer.stop_count > self._stop_count and not peer.at_roll_call
        self._stop_count = peer.stop_count
        self.may_be_behind &= not peer.is_playing
        self._may_be_deserted = not here and (self._may_be_deserted or has_played_on)
        # A silent computer is waited for in the usual way, until the charter has left it out.
        self._is_deserted = (
            bool(missing and not here)
            and peer.is_playing
            and not self._participants.drivers()
            and self._is_wanted
            and not self._may_be_deserted
        )
        if peer.at_roll_call and self._needs_nobody(missing):
            peer.play_on()
        self._states.update(lacks_majority=self.is_open and peer.can_stop and not peer.can_play_on())
        return has_played_on

    def _needs_nobody(self, missing: list[Person]) -> bool:
        """A race that nobody stopped goes on once all are back. With no roll call, the grace time runs."""
        peer = self._peer
        if all(self._states.of(key).skips_roll_call for key in peer.present() & peer.known()):
            return not ((stall := peer.stall()) and stall.reason == "missing")
        return not missing and not peer.stopped_by and peer.present().issuperset(peer.charter.members)

    def _call(self) -> tuple[list[Person], list[Person]]:
        """Of the people who still race: those who are here, and those who are not."""
        participants, present = self._participants, self._peer.present()
        racing = [
            person
            for person in participants.people
            if any(
                participants.is_racing(seat) and not participants.charter.seats[seat].retired
                for seat in person.seats
            )
        ]
        here = [
            person
            for person in racing
            if (participants.peer_of(person) in present and participants.state_of(person).has_screen)
            or person.seats[0] in self._peer.admitted().values()
        ]
        return here, [person for person in racing if person not in here]

    def view(self, screen: ScreenState) -> RollCall | None:
        if not self.is_open:
            return None
        peer, (here, missing) = self._peer, self._call()
        has_a_say = self._participants.has_a_say(screen) and not peer.is_closing
        return RollCall(
            tuple(person.key for person in here),
            tuple(person.key for person in missing),
            self._stopped_by(),
            peer.is_closing,
            can_play_on=has_a_say and peer.can_play_on(),
            can_go_on=has_a_say and not peer.can_play_on(),
            lacks_majority=any(self._states.of(key).lacks_majority for key in peer.present()),
            has_new_computers=not peer.admitted().keys() <= set(peer.charter.members),
            untold=tuple(person.name for person in self._participants.people_among(peer.untold())),
        )

    def _stopped_by(self) -> str | None:
        if not (key := self._peer.stopped_by):
            return None
        speaker = Speaker(self._peer.stopping_person, self._states.of(key).name)
        named = (person.name for person in self._participants.people if person.key == speaker.person)
        return next(named, self._participants.identify(key, speaker)[0])
