"""One race at this computer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from net.identity import Key
from net.peer import Nonces, Peer, PrivateState, Shown, Stage
from net.record.entries import Charter
from net.record.storage import Archive, Reading
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.attendance import Attendance, LocalPerson, ScreenState
from roborally.table.network.router import Router
from roborally.table.people import OWN_SCREEN, Person, PersonKey, ScreenId
from roborally.table.plans import Preferences
from roborally.table.players import MAX_CHAT, clean_text
from roborally.table.race import desync_report
from roborally.table.race.answers import AnswerCollector
from roborally.table.race.arrivals import Arrivals
from roborally.table.race.bot_pool import BotPool
from roborally.table.race.drafts import Drafts
from roborally.table.race.game_adapter import setup_of
from roborally.table.race.history import LIVE_STEPS, History
from roborally.table.race.movements import movement
from roborally.table.race.participants import Participants
from roborally.table.race.peer_state import PeerStates, Said
from roborally.table.race.prompts import Prompts
from roborally.table.race.roll_call import RollCaller
from roborally.table.race.shared_playback import SharedPlayback
from roborally.table.race.stand_ins import StandIns
from roborally.table.race.takeovers import Takeovers
from roborally.table.race.tally import Tally, tally_of
from roborally.table.race.timers import Timers
from roborally.table.views import ChatLine, Clock, Members, RaceFinished, Sentence
from roborally.words import _


class RaceRunner:
    """One race at this computer: the lockstep peer, its files, and the people and bots behind it.

    The session calls `flush` and `act` in turn, until `act` has nothing new.
    """

    def __init__(
        self,
        path: Path,
        reading: Reading,
        private: PrivateState,
        nonces: Nonces,
        preferences: Preferences,
        attendance: Attendance,
        bots: BotPool,
        show: Callable[[ChatLine], None],
    ) -> None:
        self._is_headless, self._attendance, self._show = preferences.headless, attendance, show
        self.founding = reading.ledger.founding
        self.setup = setup = setup_of(self.founding)
        self.peer = peer = Peer(
            reading.ledger, private, setup.new_game, nonces, preferences.grace, setup.people
        )
        self.archive = Archive(path, reading, private)
        self.history = history = History()
        self.states = states = PeerStates(peer.key)
        self.participants = Participants(peer.key, setup, peer.charter, attendance, states, history)
        self.roll_call = RollCaller(
            peer, self.participants, states, is_wanted=preferences.roll_call and not preferences.headless
        )
        self.drafts = Drafts(private.drafts)
        self.prompts = Prompts(peer, setup, history, self.drafts)
        self.answers = AnswerCollector(
            peer, setup, history, self.prompts, self.drafts, bots, preferences.pace, private
        )
        self.playback = SharedPlayback(peer, history, self.participants, states, attendance)
        self.timers = Timers(
            peer, setup.settings, history, self.participants, states, self.prompts, self.playback
        )
        self.stand_ins = StandIns(peer, history, self.participants, states)
        self.takeovers = Takeovers(peer, self.participants, states, attendance)
        self._arrivals = Arrivals(peer, self.participants, self.prompts, self.drafts)

        self.warning: Sentence | None = None
        if damage := reading.damage:
            self.warning = lambda: _("{damage} The game goes on from the last whole step.").format(
                damage=damage
            )
        self.report: Path | None = None  # of a mismatch
        self.tally: Tally | None = None  # once the race is over
        self.is_on_offer = bool(reading.ledger.steps)  # a saved game to which nobody else has come back
        self._is_replaying_record = bool(reading.ledger.steps)
        self._steps_on_arrival: int | None = None  # that the others had played when they were first heard

        attendance.drop_unseated(self.participants.players_by_person())
        self.update_people()
        for screen in attendance:
            history.pass_on(screen.id, None, is_live=True)

    # This computer's screens

    def resume(self, private_note: str) -> None:
        """After a restart. People who were at other screens have none until they show their tickets."""
        seated = [LocalPerson(person.key, person.name) for person in self._own_people()]
        self._attendance.restore(private_note, seated)
        self.update_people()
        self.roll_call.begin()

    def add_screen(self, screen: ScreenState) -> None:
        returning = [each for each in self._own_people() if each.key in screen.keys and each.screen is None]
        self._hand_over(returning, False)
        self.claim_seats(screen)
        self.history.pass_on(screen.id, self.participants.viewer_at(screen), is_live=False)

    def claim_seats(self, screen: ScreenState) -> None:
        self._arrivals.claim_seats(screen)
        self.update_people()

    def remove_screen(self, screen: ScreenState) -> None:
        self._hand_over(self.participants.people_at_screen(screen), True)
        self.update_people()
        self.history.forget(screen.id)
        if screen is self.takeovers.asking_screen:
            self.peer.ask_for_seat(None)

    def _own_people(self) -> list[Person]:
        return self.participants.people_at(self.peer.key)

    def update_people(self) -> None:
        self.participants.update(self.peer.charter, self.peer.holders())
        self.states.keep_only([person.key for person in self._own_people()])
        new = (person for person in self._own_people() if person.key not in self.states.own.people)
        self._hand_over([person for person in new if person.key in self._attendance.departed], True)
        if not self.takeovers.asking_screen:  # while one asks for a seat, the name is theirs
            self.states.update(name=self.participants.speaker_at(self._attendance.own).name)
        unseen = {screen.id for screen in self._attendance if not screen.is_connected}
        for person in self._own_people():
            self.states.update_person(
                person.key,
                has_screen=person.screen is not None,
                is_guest=person.screen != OWN_SCREEN,
                is_connected=person.screen not in unseen,
            )

    def _hand_over(self, people: Iterable[Person], handed: bool) -> None:
        for person in people:
            self.states.update_person(person.key, handed_to_bot=person.seats if handed else ())

    # What the people here do

    def say(self, screen: ScreenState, text: str) -> None:
        if text:
            line = Said(self.participants.speaker_at(screen), text)
            self.states.say(line)
            self._show_said(self.peer.key, line)

    def pause(self, screen: ScreenState, paused: bool) -> None:
        if paused and not self.peer.is_paused:
            self.states.update(paused_by=self.participants.speaker_at(screen))
        self.peer.set_paused(paused)

    def stop(self, screen: ScreenState) -> None:
        self.peer.stop(self.participants.speaker_at(screen).person or "")

    def play_on(self) -> None:
        if self.roll_call.is_open or self.peer.at_roll_call:
            self.peer.play_on()

    def go_on_without_them(self) -> None:
        if self.roll_call.is_open and self.peer.can_play_on():
            self.peer.play_on()
        else:
            self.stand_ins.go_on_without_them()

    def hand_to_bot(self, seat: Seat, handed: bool) -> None:
        if person := self.participants.person_at(seat):
            others = set(self.participants.state_of(person).handed_to_bot) - {seat}
            seats = tuple(sorted(others | {seat} if handed else others))
            self.states.update_person(person.key, handed_to_bot=seats)

    def want_last_round(self, screen: ScreenState, wanted: bool) -> None:
        """The vote counts for all at that screen."""
        people = self.participants.people_at_screen(screen)
        for person in people:
            self.states.update_person(person.key, wants_last_round=wanted)
        if not people:
            self.states.update(wants_last_round=wanted)

    # Taking in what has happened

    def flush(self, router: Router) -> None:
        """Lets the peer act, stores and sends its output, and takes in what it has learned."""
        peer = self.peer
        peer.set_note(self.states.own_note())
        peer.set_private_note(self._attendance.private_note())
        peer.set_drafts(self.drafts.stored)
        output = peer.flush()
        self.archive.store(output.entries, output.memory)
        router.send_race(peer.ledger, output.sends)
        if peer.is_playing or peer.has_company():
            self.is_on_offer = False
        if peer.charter is not self.participants.charter:
            self._take_charter(peer.charter)
        elif peer.holders() != self.participants.holders:
            self.update_people()
        if self._steps_on_arrival is None:
            self._steps_on_arrival = peer.others_steps()
        if output.shown:
            self._take_steps(output.shown)
        for key, line in self.states.read_notes(peer.notes()):
            self._show_said(key, line)
        self._report_mismatch()

    def _take_charter(self, charter: Charter) -> None:
        participants, before = self.participants, self.participants.charter
        self.update_people()
        players = participants.players
        present = [seat for seat, tenure in enumerate(charter.seats) if tenure.holder in charter.members]
        self.history.add_milestone(
            Members(charter.epoch.number, tuple(players[each].name for each in present))
        )
        for seat, player in enumerate(players):
            kind = movement(seat, before, charter, self.peer, self.roll_call.may_be_behind)
            if kind and participants.is_racing(seat):
                self._show(ChatLine(kind, player.name, player.model))

    def _take_steps(self, news: Sequence[Shown[Checkpoint]]) -> None:
        history, participants = self.history, self.participants
        viewers = {screen.id: participants.viewer_at(screen) for screen in self._attendance}
        is_past = self._is_replaying_record or 0 < self.peer.step <= (self._steps_on_arrival or 0)
        is_live = not is_past and len(news) <= LIVE_STEPS
        self._is_replaying_record = False
        history.add(news)
        for screen, viewer in viewers.items():
            history.pass_on(screen, viewer, is_live)
        if result := self.peer.is_over and history.latest.state.result:
            self.tally = tally_of(self.setup, self.peer.ledger, participants, history.latest.state)
            winners = tuple(participants.players[seat].name for seat in result.winners)
            history.add_milestone(RaceFinished(winners, history.latest.state.round, self.peer.ledger.head))

    def _show_said(self, peer: Key, line: Said) -> None:
        if text := clean_text(line.text, MAX_CHAT):
            self._show(ChatLine("said", *self.participants.identify(peer, line.by), text))

    def _report_mismatch(self) -> None:
        if not (mismatch := self.peer.mismatch):
            return
        path = self.archive.path.with_suffix(f".mismatch-{mismatch.step.index}.txt")
        if path == self.report:
            return
        self.report = path
        for seat in (seat for key in mismatch.dissenters for seat in self.participants.seats_at(key)):
            player = self.participants.players[seat]
            self._show(ChatLine("differed", player.name, player.model))
        try:
            path.write_text(desync_report.report(mismatch), "utf-8")
        except OSError as error:
            cause = error.strerror
            self.warning = lambda: _("The report cannot be written: {cause}.").format(cause=cause)

    # Answering

    def act(self) -> bool:
        """Answers, asks and runs the clocks. Returns whether there is something new to flush."""
        before, stops = self.states.own, self.peer.stop_count
        self.playback.update()
        if self.roll_call.update():
            self._hand_over((person for person in self._own_people() if person.screen is None), True)
        if self.roll_call.holds_questions_back:
            self.timers.reset()
            self._share_clocks({})
            has_news = False
        else:
            has_news = self._play()
        return has_news or self.states.own != before or self.peer.stop_count != stops

    def _play(self) -> bool:
        peer = self.peer
        if peer.stage in (Stage.OPENING, Stage.CHECKING) and not self.prompts.all:
            return False  # Every answer is in, and everyone waits for the outcome.
        racing = self._racing_peers()
        is_out = racing and peer.key not in racing and not self.participants.claimed_seats()
        if peer.is_playing and not peer.is_over and is_out:
            peer.step_back()  # Those who are out can then close their laptops, and nobody waits for them.
            return True
        behind = self._screens_behind()
        has_sealed = self.answers.collect(
            self._seats_of_persons(),
            [*self._seats_held_back(behind), *self._arrivals.seats_on_their_way()],
            self.participants.stand_in_seats(),
            self._is_last_round_agreed(),
        )
        has_restored = self._arrivals.restore_drafts()
        prompts = self.prompts.all
        self._share_clocks(self.timers.run(behind))
        timed_out = [each.question.seat for each in prompts if each not in self.prompts.all]
        self.stand_ins.update(timed_out, behind)
        return has_sealed or has_restored or bool(timed_out)

    def _share_clocks(self, clocks: Mapping[PersonKey, Clock]) -> None:
        for person in self._own_people():
            clock = clocks.get(person.key)
            self.states.update_person(person.key, clock=clock and (self.peer.step, clock))

    def _racing_peers(self) -> set[Key]:
        return {self.participants.peer_of(person) for person in self.participants.racers()}

    def _screens_behind(self) -> set[ScreenId]:
        """Those that play waits for, and that have yet to show all that has happened."""
        screens = {OWN_SCREEN, *(each.screen for each in self._own_people() if each.screen is not None)}
        if self._is_headless:
            screens.remove(OWN_SCREEN)
        behind = (screen for screen in screens if not self.history.at(screen).has_caught_up)
        return {each for each in behind if not (self.playback.follows(each) and self.playback.has_shown_all)}

    def _seats_of_persons(self) -> list[Seat]:
        """The seats here that a person answers for. With no window, bots answer for the own screen."""
        return [
            seat
            for person in self._own_people()
            if not (self._is_headless and person.screen in (OWN_SCREEN, None))
            for seat in person.seats
            if seat not in self.participants.state_of(person).handed_to_bot
            if not self.stand_ins.is_overruled(seat)
        ]

    def _seats_held_back(self, behind: set[ScreenId]) -> list[Seat]:
        """With no person to wait for, stand-ins would finish the race before anyone could take over again.

        So each then waits for its person's screen, or for the own screen if that one has gone.
        """
        if not behind or self.participants.drivers():
            return []
        waiting = (person for person in self._own_people() if (person.screen or OWN_SCREEN) in behind)
        return [seat for person in waiting for seat in self.participants.state_of(person).handed_to_bot]

    def _is_last_round_agreed(self) -> bool:
        """By all who still race, or else by all who are present, or in a race of bots by the computers."""
        participants, members = self.participants, self.peer.charter.members
        if self._is_challenge_settled():
            return True
        present = (person for peer in members for person in participants.people_at(peer))
        for voters in (participants.racers(), present):
            states = [participants.state_of(person) for person in voters]
            if votes := [state.wants_last_round for state in states if state.has_screen]:
                return all(votes)
        return all(self.states.of(peer).wants_last_round for peer in members)

    def _is_challenge_settled(self) -> bool:
        """Once its player is home or out, the medal is known. Nobody wants to watch the bots straggle in."""
        robots = self.history.latest.state.robots
        is_a_race = bool(robots) and robots[0].team is None
        return self.setup.challenge is not None and is_a_race and not self.participants.racers()

    def close(self) -> None:
        """The private file is kept only if this computer may come back."""
        has_retired = self.peer.has_retired() and bool(self._racing_peers() - {self.peer.key})
        self.archive.close(finished=self.peer.is_over or has_retired)
