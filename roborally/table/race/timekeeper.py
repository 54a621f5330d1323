"""Timers. Each computer times only its own people, and seals what they have placed when time is up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from net.identity import Key
from net.peer import Peer, Stage
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.lobby.teams import blocks_for
from roborally.table.race import timers
from roborally.table.race.answers import Answerer
from roborally.table.race.game_adapter import Setup
from roborally.table.race.history import Story
from roborally.table.race.peer_state import Note
from roborally.table.race.timers import Person, Unanswered
from roborally.table.views import Clock

LONGEST_PLAYBACK = 40.0  # a clock waits so long for the question to reach the screen


@dataclass
class Turn:
    """One person's time with the questions of one step."""

    step: int
    person: Person
    age: float = 0.0
    allowed: int = 0  # settled when the clock starts, so that finishing one robot costs no time
    spent: float = 0.0
    gifts: int = 0  # which outlast their givers
    is_running: bool = False


class Timekeeper:
    def __init__(
        self,
        peer: Peer[Checkpoint],
        setup: Setup,
        story: Story,
        answerer: Answerer,
        note_of: Callable[[Key | None], Note],
    ) -> None:
        self._peer, self._setup, self._story = peer, setup, story
        self._answerer, self._note_of = answerer, note_of
        self._turn = Turn(0, ())
        self._now = 0.0
        self._is_stopped = False
        self._busy_at = 0.0  # when the people here last had something to watch or to answer
        self._excused_since: dict[tuple[int, Person], float] = {}

    @property
    def _step(self) -> int:
        return self._peer.step

    def keep_time(self, has_caught_up: bool) -> Clock | None:
        """Returns the clock of whoever has this screen, and answers for them when it runs out."""
        now, prompts, settings = self._peer.running_time, self._answerer.prompts, self._setup.settings
        elapsed, self._now = 0.0 if self._is_stopped else now - self._now, now
        if prompts or not has_caught_up:
            self._busy_at = self._peer.unpaused_time
        if not prompts or not (settings.timer or settings.prompt_seconds):
            self._turn = Turn(0, ())
            return None
        people = self._people()
        person = next((each for each in people if prompts[0].question.seat in each), ())
        if (self._turn.step, self._turn.person) != (self._step, person):
            self._turn, elapsed = Turn(self._step, person), 0.0
        turn, allowance = self._turn, timers.allowance(person, people, self._unanswered(), settings)
        turn.age += elapsed
        turn.spent += elapsed if turn.is_running else 0.0
        # At a shared screen, the question is not shown until the screen has been passed on.
        is_shared = sum(self._holder(each) == self._peer.key for each in people) > 1
        is_shown = has_caught_up and (not is_shared or self._answerer.has_draft(person))
        if is_shown or turn.age >= LONGEST_PLAYBACK:
            turn.allowed = turn.allowed or allowance
        self._is_stopped = self._is_held() if allowance else self._peer.is_paused
        turn.is_running = bool(allowance and turn.allowed) and not self._is_stopped
        if not allowance:
            return None
        turn.gifts = max(turn.gifts, self._gifts(self._peer.known()))
        total = (turn.allowed or allowance) + timers.GIFT * turn.gifts
        if turn.spent >= total:
            self._answerer.take_drafts(person)
            return None
        return Clock(person, ceil(total - turn.spent), total, turn.is_running)

    def clocks(self) -> tuple[Clock, ...]:
        """Each as the computer that keeps it last told."""
        members, step = self._peer.charter.members, self._step
        told = {key: clock for key in members if (clock := self._note_of(key).clock_at(step))}
        if not told:
            return ()
        unanswered, is_held = self._unanswered(), self._is_held()
        return tuple(
            replace(clock, running=clock.running and not is_held)
            for person in self._people()
            if (clock := told.get(self._holder(person) or "")) and clock.seats == person
            if not unanswered.keys().isdisjoint(person)
        )

    def can_give_time(self) -> bool:
        timer = self._setup.settings.timer
        if not (timer and timer.times == "last" and self.clocks()):
            return False
        unanswered = self._unanswered()
        return not any(map(timers.is_prompt, unanswered.values())) and any(
            self._holder(person) == self._peer.key for person in timers.waiting(self._people(), unanswered)
        )

    def excuses(self, key: Key) -> bool:
        """Whether this computer's person is within their time. One that lies is believed only so long.

        With or without a clock, they have the grace time from when the people here began to wait.
        """
        peer = self._peer
        is_choosing = peer.stage is Stage.SEALING
        if is_choosing and peer.unpaused_time - self._busy_at < peer.grace:
            return True
        person = next((each.seats for each in self.clocks() if self._holder(each.seats) == key), None)
        if not person:
            return False
        now, settings = self._peer.unpaused_time, self._setup.settings
        self._excused_since = {each: at for each, at in self._excused_since.items() if each[0] == self._step}
        seconds = max(settings.timer.seconds if settings.timer else 0, settings.prompt_seconds or 0)
        gifts = self._gifts(self._peer.known() - {key})
        longest = LONGEST_PLAYBACK + seconds * len(person) + timers.GIFT * gifts
        return now - self._excused_since.setdefault((self._step, person), now) < longest

    def _gifts(self, givers: Iterable[Key]) -> int:
        return sum(self._note_of(key).gifts_at(self._step) for key in givers)

    def _is_held(self) -> bool:
        """A slow player is what the clock is for, so waiting for one does not stop it."""
        hold = self._peer.stall()
        return self._peer.is_paused or bool(hold and hold.reason != "slow")

    def _holder(self, person: Person) -> Key | None:
        return self._peer.charter.seats[person[0]].holder

    def _people(self) -> list[Person]:
        """Those who are at the table and drive a robot that is still in the race."""
        tenures, robots = self._peer.charter.seats, self._story.latest.state.robots
        people: dict[tuple[Key, Seat], Person] = {}
        for seat, tenure in enumerate(tenures):
            is_here = tenure.holder == tenure.owner and not tenure.retired
            is_driven = is_here and seat not in self._note_of(tenure.holder).handed_to_bot
            if tenure.holder and is_driven and (seat >= len(robots) or robots[seat].racing):
                racer = blocks_for(self._answerer.board, len(tenures), seat)
                who = (tenure.holder, seat if racer is None else racer)
                people[who] = (*people.get(who, ()), seat)
        return list(people.values())

    def _unanswered(self) -> Unanswered:
        """Of the people's questions."""
        open_seats = {seat for person in self._people() for seat in person} - self._peer.sealed()
        return {each.seat: each for each in self._story.latest.questions if each.seat in open_seats}
