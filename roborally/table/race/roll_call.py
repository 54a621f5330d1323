"""The roll call: a race waits until someone says that it is to go on with those who are here."""

from net.peer import Peer
from roborally.engine.race import Checkpoint
from roborally.table.attendance import ScreenState
from roborally.table.people import Person
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import PeerStates
from roborally.table.views import RollCall


class RollCaller:
    """Decides whether this computer's race is at a roll call, and says who is here.

    The peer holds one after a stop or a restart. This adds what the peer cannot know: that people's screens
    have not come back after a restart, or that everyone who still races has left.
    """

    def __init__(self, peer: Peer[Checkpoint], participants: Participants, states: PeerStates) -> None:
        self._peer, self._participants, self._states = peer, participants, states
        self._awaits_screens = False  # of this computer's people, after a restart
        self._is_deserted = False
        self._may_be_deserted = False  # someone has chosen that bots play on, with nobody here
        self._stop_count = peer.stop_count

    @property
    def is_open(self) -> bool:
        return not self._peer.is_over and (
            self._peer.at_roll_call or self._awaits_screens or self._is_deserted
        )

    def begin(self) -> None:
        """After a restart."""
        self._peer.begin_roll_call()
        self._awaits_screens = not self._states.own.is_headless

    def update(self) -> bool:
        """Returns whether someone, at any computer, has just ended the roll call."""
        peer, (here, missing) = self._peer, self._call()
        has_played_on = peer.stop_count != self._stop_count and not peer.at_roll_call
        self._stop_count = peer.stop_count
        lacks_screens = any(self._participants.peer_of(person) == peer.key for person in missing)
        self._awaits_screens &= lacks_screens and not has_played_on
        self._may_be_deserted = not here and (self._may_be_deserted or has_played_on)
        # A silent computer is waited for in the usual way, until the charter has left it out.
        self._is_deserted = (
            bool(missing and not here)
            and peer.is_playing
            and not self._participants.drivers()
            and not (self._may_be_deserted or self._states.own.is_headless)
        )
        if peer.at_roll_call and self._needs_nobody(missing):
            peer.play_on()
        self._states.update(lacks_majority=self.is_open and peer.can_stop and not peer.can_play_on())
        return has_played_on

    def _needs_nobody(self, missing: list[Person]) -> bool:
        """A race that nobody stopped goes on once all are back. Headless peers wait out the grace time."""
        peer = self._peer
        if all(self._states.of(key).is_headless for key in peer.present() & peer.known()):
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
            has_new_computers=bool(peer.admitted()),
        )

    def _stopped_by(self) -> str | None:
        if not (key := self._peer.stopped_by):
            return None
        speaker = self._states.of(key).paused_by
        return (
            self._participants.identify(key, speaker)[0] if speaker else self._participants.names_at(key)[0]
        )
