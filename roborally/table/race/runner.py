"""One race at this computer: the lockstep peer, its files, and the people and bots behind it."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from net.identity import Key
from net.peer import Nonces, Peer, PrivateState, Stage
from net.record.entries import Charter
from net.record.storage import Archive, Reading
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.network.router import Postman
from roborally.table.plans import Preferences
from roborally.table.players import MAX_CHAT, MAX_NAME, Player, clean_text, unique_name
from roborally.table.race import desync_report
from roborally.table.race.answers import Answerer
from roborally.table.race.bot_pool import Thinker
from roborally.table.race.game_adapter import setup_of
from roborally.table.race.history import Story
from roborally.table.race.movements import movement
from roborally.table.race.peer_state import Note, Notes
from roborally.table.race.timekeeper import Timekeeper
from roborally.table.views import ChatLine, Members, RaceFinished
from roborally.words import _


class Racing:
    def __init__(
        self,
        path: Path,
        reading: Reading,
        memory: PrivateState,
        nonces: Nonces,
        preferences: Preferences,
        thinker: Thinker,
        show: Callable[[ChatLine], None],
    ) -> None:
        self._preferences, self._show = preferences, show
        self.founding = reading.ledger.founding
        self.setup = setup_of(self.founding)
        self.peer: Peer[Checkpoint] = Peer(
            reading.ledger, memory, self.setup.new_game, nonces, preferences.grace
        )
        self.archive = Archive(path, reading)
        self.warning = reading.damage and _("{damage} The game goes on from the last whole step.").format(
            damage=reading.damage
        )
        self.story, self.notes = Story(), Notes()
        self.answerer = Answerer(self.peer, self.setup, self.story, thinker, preferences.pace)
        self.note = Note(name=clean_text("".join(preferences.names[:1]), MAX_NAME))
        self.timekeeper = Timekeeper(self.peer, self.setup, self.story, self.answerer, self.note_of)
        self.moments_seen = 0
        self.report: Path | None = None
        self._charter = reading.ledger.charter
        self._is_history = bool(reading.ledger.steps)
        self.is_on_offer = self._is_history
        self.players = self._players()

    # Who is who

    def _players(self) -> tuple[Player, ...]:
        players = list(self.setup.players)
        for seat, tenure in enumerate(self._charter.seats):
            if tenure.name is not None:
                others = [player.name for other, player in enumerate(players) if other != seat]
                players[seat] = Player(unique_name(tenure.name, others), players[seat].model)
        return tuple(players)

    def seats_of(self, key: Key) -> list[Seat]:
        return [seat for seat, tenure in enumerate(self._charter.seats) if tenure.holder == key]

    def names_of(self, key: Key) -> list[str]:
        """Someone without a seat cannot pass for a player."""
        held = [self.players[seat].name for seat in self.seats_of(key)]
        return held or [
            unique_name(self.note_of(key).name or _("Guest"), [each.name for each in self.players])
        ]

    def note_of(self, key: Key | None) -> Note:
        return self.note if key == self.peer.key else self.notes.of(key)

    def is_racing(self, seat: Seat) -> bool:
        robots = self.story.latest.state.robots
        return not robots or robots[seat].racing

    def racers(self) -> set[Key]:
        """The members with a person still in the race."""
        holders = {each.holder for seat, each in enumerate(self._charter.seats) if self.is_racing(seat)}
        return {key for key in self._charter.members if key in holders}

    def open_seats(self) -> tuple[Seat, ...]:
        """Those that a bot drives for nobody who is here."""
        charter = self._charter
        return tuple(
            seat
            for seat, each in enumerate(charter.seats)
            if each.holder != each.owner and self.is_racing(seat)
        )

    # What the people here do

    def say(self, text: str) -> None:
        if text := clean_text(text, MAX_CHAT):
            self.note = self.note.saying(text)
            self._show_line(self.peer.key, text)

    def hand_to_bot(self, seat: Seat, handed: bool) -> None:
        others = set(self.note.handed_to_bot) - {seat}
        self.note = replace(self.note, handed_to_bot=tuple(sorted(others | {seat} if handed else others)))

    def want_last_round(self, wanted: bool) -> None:
        self.note = replace(self.note, wants_last_round=wanted)

    def give_time(self) -> None:
        if self.timekeeper.can_give_time():
            self.note = self.note.giving_time(self.peer.step)

    def ask_for_seat(self, seat: Seat | None) -> None:
        self.peer.ask_for_seat(seat, self.names_of(self.peer.key)[0])

    def let_in(self, key: Key) -> None:
        if self.peer.seat_requests().get(key) in self.open_seats():
            self.peer.let_in(key)

    # Keeping up

    def flush(self, postman: Postman) -> None:
        peer = self.peer
        peer.set_note(self.note.encoded())
        output = peer.flush()
        self.archive.store(output.entries, output.memory)
        postman.send_race(peer.ledger, output.sends)
        self.is_on_offer &= not (peer.is_playing or peer.has_company())
        if peer.charter is not self._charter:
            self._take_charter(peer.charter)
        if output.shown:
            held = self.seats_of(peer.key)
            in_race = [seat for seat in held if self.is_racing(seat)] or held
            self.story.tell(output.shown, in_race[0] if len(in_race) == 1 else None, self._is_history)
            self._is_history = False
            if result := peer.is_over and self.story.latest.state.result:
                winners = tuple(self.players[seat].name for seat in result.winners)
                self.story.note(RaceFinished(winners, self.story.latest.state.round, peer.ledger.head))
        for key, text in self.notes.read(peer.notes()):
            self._show_line(key, text)
        self._report_mismatch()

    def act(self) -> bool:
        """Returns whether there is something new to flush."""
        if self.peer.stage in (Stage.OPENING, Stage.CHECKING) and not self.answerer.prompts:
            return False  # every answer is in, and everyone waits for the outcome
        peer, racers = self.peer, self.racers()
        # So that those who are out can close their laptops, and nobody waits for them.
        if peer.is_playing and racers and peer.key not in racers and not peer.is_over:
            peer.step_back()
            return True
        people = (
            set() if self._preferences.headless else {*self.seats_of(peer.key)} - {*self.note.handed_to_bot}
        )
        voters = racers or self._charter.members
        # With no person to wait for, stand-ins would finish the race before anyone could take over again.
        has_caught_up = self._preferences.headless or self.moments_seen >= len(self.story.moments)
        outruns_screen = not has_caught_up and not any(map(self._is_driving, racers))
        held_back = set(self.note.handed_to_bot if outruns_screen else ())
        has_sealed = self.answerer.answer(
            people, held_back, all(self.note_of(key).wants_last_round for key in voters)
        )
        clock, before = self.timekeeper.keep_time(has_caught_up), self.note
        self.note = replace(before, clock=clock and (peer.step, clock))
        return has_sealed or self.note != before

    def _is_driving(self, key: Key) -> bool:
        return any(
            self.is_racing(seat) and seat not in self.note_of(key).handed_to_bot
            for seat in self.seats_of(key)
        )

    def _take_charter(self, charter: Charter) -> None:
        before, self._charter = self._charter, charter
        self.players = self._players()
        held = [(seat, each.holder) for seat, each in enumerate(charter.seats) if each.holder]
        names = tuple(self.players[seat].name for seat, key in held if key in charter.members)
        self.story.note(Members(charter.epoch.number, names))
        for seat, player in enumerate(self.players):
            if self.is_racing(seat) and (kind := movement(seat, before, charter, self.peer)):
                self._show(ChatLine(kind, player.name, player.model))

    def _show_line(self, key: Key, text: str) -> None:
        model = next((self.players[seat].model for seat in self.seats_of(key)), None)
        self._show(ChatLine("said", self.names_of(key)[0], model, text))

    def _report_mismatch(self) -> None:
        if not (found := self.peer.mismatch):
            return
        path = self.archive.path.with_suffix(f".mismatch-{found.step.index}.txt")
        if path != self.report:
            self.report = path
            for seat in (seat for key in found.dissenters for seat in self.seats_of(key)):
                self._show(ChatLine("differed", self.players[seat].name, self.players[seat].model))
            try:
                path.write_text(desync_report.report(found), "utf-8")
            except OSError as error:
                self.warning = _("The report cannot be written: {cause}.").format(cause=error.strerror)

    def close(self) -> None:
        has_retired = self.peer.has_retired() and bool(self.racers() - {self.peer.key})
        self.archive.close(finished=self.peer.is_over or has_retired)
