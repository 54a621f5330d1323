"""Each computer times only its own people, and answers with their drafts when time is up."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from net.identity import Key
from net.peer import Peer, Stage
from roborally.engine.race import Checkpoint
from roborally.engine.settings import Settings
from roborally.table.attendance import ScreenState
from roborally.table.people import Person, PersonKey, ScreenId
from roborally.table.race import time_limits
from roborally.table.race.history import History
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import MOST_EXTENSIONS, PeerStates
from roborally.table.race.prompts import Prompts
from roborally.table.race.shared_playback import SharedPlayback
from roborally.table.race.time_limits import EXTRA_TIME, Unanswered
from roborally.table.views import Clock

LONGEST_PLAYBACK = 40.0  # a clock waits so long for a screen, or for as long as the table's playback lasts


@dataclass
class Countdown:
    """One person's time with the questions of one step."""

    updated_at: float
    age: float = 0.0  # since it became their turn
    allowed: int = 0  # settled when the clock starts, so that finishing one robot costs no time
    spent: float = 0.0
    extensions: int = 0  # kept here, so that they outlast whoever gave them
    is_stopped: bool = False
    is_running: bool = False

    def advance_to(self, now: float) -> None:
        elapsed, self.updated_at = 0.0 if self.is_stopped else now - self.updated_at, now
        self.age += elapsed
        self.spent += elapsed if self.is_running else 0.0


class Timers:
    """The clocks of a race. It runs those of this computer's people, and reports everyone's.

    Each screen has one clock at a time, because the people at a screen take turns.
    """

    def __init__(
        self,
        peer: Peer[Checkpoint],
        settings: Settings,
        history: History,
        participants: Participants,
        states: PeerStates,
        prompts: Prompts,
        playback: SharedPlayback,
    ) -> None:
        self._peer, self._settings, self._history = peer, settings, history
        self._participants, self._states, self._prompts = participants, states, prompts
        self._playback = playback
        self._step = peer.step
        self._countdowns: dict[PersonKey, Countdown] = {}
        self._step_began_at = 0.0
        self._busy_at = 0.0  # when the people here last had something to watch or to answer
        self._excused_since: dict[PersonKey, float] = {}

    # This computer's clocks

    def run(self, behind: Collection[ScreenId]) -> dict[PersonKey, Clock]:
        """Moves the clocks on, and returns them. `behind` are the screens that are still playing back."""
        if self._step != self._peer.step:
            self._step, self._countdowns, self._excused_since = self._peer.step, {}, {}
            self._step_began_at = self._peer.unpaused_time
        if self._prompts.all or self._is_anyone_watching(behind):
            self._busy_at = self._peer.unpaused_time
        self._note_who_is_excused()
        in_turn = self._people_in_turn()
        self._countdowns = {
            each.key: self._countdowns.get(each.key) or self._countdown(each) for each in in_turn
        }
        drivers, unanswered = self._participants.drivers(), self._unanswered()
        everyone, clocks = [each.seats for each in drivers], {}
        for person in in_turn:
            allowance = time_limits.allowance(person.seats, everyone, unanswered, self._settings)
            if clock := self._count_down(person, allowance, self._is_shown_to(person, drivers, behind)):
                clocks[person.key] = clock
        return clocks

    def _countdown(self, person: Person) -> Countdown:
        """The time that someone has spent at the computer that they came from still counts."""
        countdown, earlier = Countdown(self._peer.running_time), self._participants.earlier_peer_of(person)
        clock = self._states.of_person(earlier, person.key).clock_at(self._step)
        if clock and clock.seconds < clock.total and self._peer.trusts(earlier):
            countdown.spent = clock.total - clock.seconds
            countdown.allowed = clock.total - EXTRA_TIME * self._extensions(self._participants.people)
        return countdown

    def reset(self) -> None:
        """After a roll call, everyone's time starts afresh."""
        self._countdowns, self._excused_since = {}, {}
        self._busy_at = self._step_began_at = self._peer.unpaused_time

    def _is_anyone_watching(self, behind: Collection[ScreenId]) -> bool:
        """Only those who drive count, and not for ever, since a screen may never report its playback."""
        is_recent = self._peer.unpaused_time - self._step_began_at < LONGEST_PLAYBACK
        return self._playback.keeps_drivers_watching or (
            bool(behind)
            and is_recent
            and any(person.screen in behind for person in self._participants.drivers())
        )

    def _people_in_turn(self) -> list[Person]:
        """At each screen, the first who has a question. Those who have no screen are all in turn."""
        in_turn: list[Person] = []
        for person in self._participants.drivers() if self._prompts.all else ():
            is_first = person.screen is None or all(other.screen != person.screen for other in in_turn)
            if is_first and self._prompts.of(person.seats):
                in_turn.append(person)
        return in_turn

    def _is_shown_to(self, person: Person, drivers: Iterable[Person], behind: Collection[ScreenId]) -> bool:
        """At a shared screen, a question is not shown until the screen has been passed on."""
        if person.screen is None or person.screen in behind:
            return False
        is_shared = sum(other.screen == person.screen for other in drivers) > 1
        return not is_shared or self._prompts.has_been_shown(person.seats)

    def _count_down(self, person: Person, allowance: int, is_shown: bool) -> Clock | None:
        countdown = self._countdowns[person.key]
        countdown.advance_to(self._peer.running_time)
        if is_shown or (countdown.age >= LONGEST_PLAYBACK and not self._playback.keeps_drivers_watching):
            countdown.allowed = countdown.allowed or allowance
        countdown.is_stopped = self._is_held() if allowance else self._peer.is_paused
        countdown.is_running = bool(allowance and countdown.allowed) and not countdown.is_stopped
        if not allowance:
            return None
        countdown.extensions = max(countdown.extensions, self._extensions(self._participants.people))
        total = (countdown.allowed or allowance) + EXTRA_TIME * countdown.extensions
        if countdown.spent >= total:
            self._prompts.answer_with_drafts(person.seats)
            return None
        return Clock(person.seats, ceil(total - countdown.spent), total, countdown.is_running)

    # Everyone's clocks

    def clocks(self) -> tuple[Clock, ...]:
        """Each as the computer that keeps it last told."""
        return tuple(
            replace(clock, running=clock.running and not self._is_held()) for _, clock in self._timed_people()
        )

    def _timed_people(self) -> list[tuple[Person, Clock]]:
        participants, step = self._participants, self._peer.step
        if not any(participants.state_of(person).clock for person in participants.people):
            return []
        return [
            (person, clock)
            for person in participants.drivers()
            if (clock := participants.state_of(person).clock_at(step))
            if clock.seats == person.seats and not self._unanswered().keys().isdisjoint(person.seats)
        ]

    # Extra time

    def waiting_at(self, screen: ScreenState) -> Person | None:
        """Someone at that screen who waits for the last person or an Option prompt, and so can give time."""
        timer, unanswered = self._settings.timer, self._unanswered()
        is_mid_round = any(map(time_limits.is_mid_round, unanswered.values()))
        if not (self._timed_people() and (is_mid_round or (timer and timer.times == "last"))):
            return None
        here = (person for person in self._participants.drivers() if person.screen == screen.id)
        return next((person for person in here if time_limits.is_waiting(person.seats, unanswered)), None)

    def give_time(self, screen: ScreenState) -> None:
        if giver := self.waiting_at(screen):
            given = min(MOST_EXTENSIONS, self._extensions([giver]) + 1)
            self._states.update_person(giver.key, extensions=(self._peer.step, given))

    def _extensions(self, givers: Iterable[Person]) -> int:
        return sum(self._participants.state_of(giver).extensions_at(self._peer.step) for giver in givers)

    # Who may be called slow

    def excuses(self, peer: Key) -> bool:
        """Whether that computer should not be called slow, although it keeps the others waiting.

        It has the grace time from when the people here began to wait, and then for as long as one of its
        people is on the clock. A clock that never runs out is believed only for as long as a true one lasts.
        """
        return self._is_within_grace() or any(
            self._peer.unpaused_time - self._excused_since.get(person.key, self._peer.unpaused_time)
            < self._longest_time(person)
            for person in self._timed_people_at([peer])
        )

    def _is_within_grace(self) -> bool:
        peer = self._peer
        return peer.stage is Stage.SEALING and peer.unpaused_time - self._busy_at < peer.grace

    def _note_who_is_excused(self) -> None:
        stall = self._peer.stall()
        if stall and stall.reason == "slow" and not self._is_within_grace():
            for person in self._timed_people_at(stall.keys):
                self._excused_since.setdefault(person.key, self._peer.unpaused_time)

    def _timed_people_at(self, peers: Collection[Key]) -> list[Person]:
        return [person for person, _ in self._timed_people() if self._participants.peer_of(person) in peers]

    def _longest_time(self, person: Person) -> float:
        """Extra time from their own computer does not count, since that computer may be the one that lies."""
        settings, peer_of = self._settings, self._participants.peer_of
        seconds = max(settings.timer.seconds if settings.timer else 0, settings.prompt_seconds or 0)
        others = (other for other in self._participants.people if peer_of(other) != peer_of(person))
        return LONGEST_PLAYBACK + seconds * len(person.seats) + EXTRA_TIME * self._extensions(others)

    # The step under way

    def _is_held(self) -> bool:
        """A slow player is what the clock is for, so waiting for one does not stop it."""
        stall = self._peer.stall()
        return self._peer.is_paused or bool(stall and stall.reason != "slow")

    def _unanswered(self) -> Unanswered:
        """Of the people's questions."""
        seats = {
            seat for person in self._participants.drivers() for seat in person.seats
        } - self._peer.sealed()
        return {each.seat: each for each in self._history.latest.questions if each.seat in seats}
