"""This computer's time at one table."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from net.hashing import Malformed
from net.identity import Identity, Key
from net.peer import LONGEST_TICK, PrivateState
from net.record.entries import Founding, Step
from net.record.ledger import Ledger
from net.record.storage import Reading
from net.transport.adapters import AdapterWatch
from net.transport.addresses import worth_showing
from net.transport.inbox import Job
from roborally.engine.race import RULES_VERSION
from roborally.table import waiting
from roborally.table.attendance import Attendance, ScreenState
from roborally.table.commands import RemoveSeat, StartRace
from roborally.table.door.doorkeeper import DISMISSALS, Doorkeeper
from roborally.table.lobby import rematch
from roborally.table.lobby.guest import LobbyGuest
from roborally.table.lobby.host import LobbyHost
from roborally.table.lobby.messages import Arrange, Arrangement
from roborally.table.lobby.roster import Roster
from roborally.table.lobby.start import founding_of
from roborally.table.moves import Moves
from roborally.table.network import advert
from roborally.table.network.connection import Connection
from roborally.table.network.contacts import Contacts
from roborally.table.network.other_races import OtherRaces
from roborally.table.network.page_directory import PageDirectory, Serves
from roborally.table.network.router import (
    TABLE_TAG,
    TAG,
    TEAM_TAG,
    Leaving,
    Router,
    Start,
    TableMessage,
    race_tag,
)
from roborally.table.people import OWN_SCREEN
from roborally.table.plans import Preferences
from roborally.table.players import TableName
from roborally.table.race.bot_pool import BotPool
from roborally.table.race.game_adapter import as_json
from roborally.table.race.runner import RaceRunner
from roborally.table.randomness import Randomness
from roborally.table.records import saves
from roborally.table.records.last_table import LastTable
from roborally.table.records.return_files import ReturnFiles
from roborally.table.records.tickets import TicketFile
from roborally.table.states import TRANSITIONS, SessionState
from roborally.table.team.channel import TeamChannel
from roborally.table.team.messages import Envelope
from roborally.table.views import ChatLine, Sentence
from roborally.words import _, speaking

CHAT_LINES = 200

Post = Callable[[Job], None]  # hands a job to the table's thread


class Session:
    """This computer at one table: lobby, race, and lobby again. All of it runs on the table's thread.

    `states` lists what it can be doing. Its `state`, `lobby` and `race` change only in `_enter`.
    """

    def __init__(
        self,
        table: str,
        secret_key: bytes,
        randomness: Randomness,
        preferences: Preferences,
        own_screen: ScreenState,
        post: Post,
        on_network: bool,
        ticket_file: TicketFile | None = None,
    ) -> None:
        self._table, self._identity, self._randomness = table, Identity(secret_key), randomness
        self._me, self._preferences = self._identity.key, preferences
        self.state = SessionState.CONNECTING
        self.lobby: LobbyHost | LobbyGuest | None = None
        self.race: RaceRunner | None = None
        self.team: TeamChannel | None = None  # of that race
        self.start_at: int | None = None  # see `Plan`
        self.guests_awaited = 0
        self.attendance = Attendance(own_screen, randomness)
        for name in preferences.names:
            self.attendance.add_person(own_screen, name, preferences.model)
        self.why_closed: Sentence | None = None
        self.chat: deque[ChatLine] = deque(maxlen=CHAT_LINES)
        self._clock: float | None = None
        self._time_connecting = 0.0
        self.contacts, self.adapters = Contacts(preferences.grace), AdapterWatch(preferences.interface)
        self._files = ReturnFiles(table, secret_key, own_screen, ticket_file or TicketFile(table))
        self._called: dict[Key, tuple[str, ...]] = {}  # the peer at whose address this computer joined
        self._early_rosters: dict[Key, Roster] = {}  # from players whose race may have ended before ours
        self._followed: set[Key] | None = None  # while joining the other game: those who play it
        self._router = Router(self._identity, table)
        self.door: Doorkeeper = Doorkeeper(self._identity, table, self, self._router, preferences.headless)
        self.connection = (
            Connection(self._identity, table, preferences, self.door, post) if on_network else None
        )
        if self.connection:
            self._router.attach(self.connection.mesh)
        self._other_races = OtherRaces(self._router)
        self.page_directory, self._moves = PageDirectory(self._router.send), Moves(self._me, self.attendance)
        self._bots = BotPool(in_worker=not preferences.headless, wake=partial(post, lambda: None))

    @property
    def on_network(self) -> bool:
        return self.connection is not None

    @property
    def is_closed(self) -> bool:
        return self.state is SessionState.CLOSED

    # Changes of state

    def _enter(
        self, state: SessionState, lobby: LobbyHost | LobbyGuest | None, race: RaceRunner | None
    ) -> None:
        if state not in TRANSITIONS[self.state]:
            raise RuntimeError(f"A session cannot go from {self.state.name} to {state.name}.")
        self.state, self.lobby, self.race = state, lobby, race

    def open_lobby(self, roster: Roster) -> LobbyHost:
        lobby = LobbyHost(
            self._me, roster, self.attendance, self._router.send, self.chat.append, self.on_network
        )
        self._enter(SessionState.RESULTS if self.race else SessionState.LOBBY, lobby, self.race)
        for key in sorted(self.contacts.linked):
            lobby.link(key)
        self._save_lobby(lobby)
        return lobby

    def reopen(self, last: LastTable) -> None:
        """Nobody has the last race open now, so this lobby is like a first one, except for its score."""
        self._files.last_table, self.attendance.own.people = last, list(last.people)
        bots = tuple(seat for seat in last.roster.seats if seat.is_bot)
        self.open_lobby(replace(last.roster, seats=bots, follows=None))

    def _save_lobby(self, lobby: LobbyHost) -> None:
        if self.on_network:
            self._files.keep_lobby(lobby.roster, self.race.archive.path if self.race else None)

    def call_at(self, key: Key, address: str) -> None:
        """Joins the table at which that peer is."""
        self._called[key] = (address,)
        if not self.race:
            self._visit_lobby(key)

    def has_called(self, key: Key) -> bool:
        return key in self._called

    def _visit_lobby(self, opener: Key) -> LobbyGuest:
        lobby = LobbyGuest(self._me, opener, self.attendance, self._router.send, self.chat.append)
        self._enter(SessionState.RESULTS if self.race else SessionState.CONNECTING, lobby, self.race)
        return lobby

    def _reopen_lobby(self, race: RaceRunner) -> None:
        """After a race, and again whenever another computer becomes the opener."""
        here = {self._me, *(key for key in self.contacts.expected if not self.door.keeps_out(key))}
        opener = rematch.next_opener(race, here)
        if self.lobby and self.lobby.opener == opener:
            return
        if not self.lobby:
            self.attendance.end_race(race.participants.players_by_person())
        if opener != race.setup.opener:
            self.chat.append(ChatLine("opens", race.participants.names_at(opener)[0]))
        if opener == self._me:
            self.open_lobby(rematch.next_roster(race, self.lobby.roster if self.lobby else None, here))
        else:
            lobby = self._visit_lobby(opener)
            with suppress(KeyError, Malformed):
                lobby.receive(opener, self._early_rosters[opener])

    def enter_race(
        self, path: Path, reading: Reading, private: PrivateState, like: Sequence[Step] = ()
    ) -> RaceRunner:
        self._files.forget_place()
        nonces = self._randomness.nonces(reading.ledger.founding.race, like)
        race = RaceRunner(
            path, reading, private, nonces, self._preferences, self.attendance, self._bots, self.chat.append
        )
        if self.race:
            race.playback.keep_speed(self.race.playback.anchor().speed)
            self.race.close()
        self._other_races.leave_behind(self.race)
        self._early_rosters = {}
        self._enter(SessionState.RACING, None, race)
        self.team = TeamChannel(
            self._identity, race, partial(self._router.send, tag=TEAM_TAG), self.chat.append
        )
        for key in sorted(self.contacts.linked):
            self.link(key)
        return race

    def _begin_race(
        self, founding: Founding, private: PrivateState | None = None, like: Sequence[Step] = ()
    ) -> RaceRunner:
        path = saves.path_for(self._me, self._preferences.record, is_first=not self.race)
        private = private or PrivateState(self._identity.secret, note=self.attendance.private_note())
        self._files.forget_lobby()
        return self.enter_race(path, Reading(Ledger(founding)), private, like)

    def arrange(self, arrangement: Arrangement) -> None:
        """Sets up or starts the race, or asks the opener to."""
        lobby = self.lobby
        match arrangement:
            case _ if isinstance(lobby, LobbyGuest):
                lobby.request(Arrange(arrangement))
            case StartRace():
                self.start_race()
            case RemoveSeat(seat) if lobby and 0 <= seat < len(lobby.roster.seats):
                screen = next((each for each in self.attendance if seat in lobby.seats_at(each)), None)
                self.door.remove(screen.keys if screen else lobby.remove_bot_or_guest(seat))
            case _ if lobby:
                lobby.arrange(arrangement)

    def start_race(self) -> None:
        if not isinstance(self.lobby, LobbyHost) or self.lobby.roster.obstacle():
            return
        roster, self.start_at = self.lobby.roster, None
        race = self._randomness.id("race", roster.follows or "")
        with speaking(self.attendance.own.language):  # for the names of the table and of blockers
            founding = founding_of(roster, self._table, race, self._me, self.on_network)
        self._begin_race(founding)

    def try_again(self) -> None:
        if self.race:
            before = self.race.peer.ledger
            race = self._randomness.id("again", before.founding.race)
            setup, tally = replace(self.race.setup, rules=RULES_VERSION), self.race.tally
            setup = replace(setup, score=tally.score) if tally else setup
            setup = replace(setup, is_deal_known=setup.challenge is None)
            self._begin_race(replace(before.founding, race=race, setup=as_json(setup)), like=before.steps)

    def join_other_game(self) -> None:
        if (race := self.race) and (others := race.peer.diverged()):
            self._say_goodbye(retire=False)
            self._followed = set(others)
            self._begin_race(race.founding, race.peer.state_for_other_game()).peer.follow_other_game()

    def leave(self, retire: bool) -> None:
        if not self.is_closed:
            self._files.forget_place()
            self._say_goodbye(retire)
            for key in self.contacts.linked:
                self._router.send(key, Leaving())
            self._close(None)

    def _say_goodbye(self, retire: bool) -> None:
        if self.lobby:
            self.lobby.leave()
        if self.race:
            self.race.peer.leave(retire, spared=self.race.participants.guests_seats())
            self.race.flush(self._router)

    def _close(self, why: Sentence | None) -> None:
        self.why_closed = why
        self._enter(SessionState.CLOSED, self.lobby, self.race)

    def close(self) -> None:
        """Lets go of the worker, the files and the sockets."""
        self._bots.close()
        self._files.close()
        if self.race:
            self.race.close()
        if self.connection:
            self.connection.close()

    # Screens

    def keep_ticket(self) -> None:
        if self.on_network:
            self._files.keep_ticket()

    def add_screen(self, screen: ScreenState) -> None:
        """The door calls this, once the screen's people may come in."""
        self.attendance.add_screen(screen)
        if self.lobby:
            self.lobby.seat_people(screen)
        if self.race:
            self.race.add_screen(screen)

    def set_connected(self, screen: ScreenState, is_connected: bool) -> None:
        screen.is_connected = is_connected
        if self.race:
            self.race.update_people()

    def close_screen(self, screen: ScreenState, why: Sentence) -> None:
        screen.closed = screen.closed or why
        self.door.forget_screen(screen)
        if screen in self.attendance:
            self.remove_screen(screen)

    def remove_screen(self, screen: ScreenState) -> None:
        self.attendance.remove_screen(screen)
        if self.lobby:
            self.lobby.unseat_people(screen)
        if self.race:
            self.race.remove_screen(screen)

    @property
    def table_name(self) -> TableName | None:
        if self.lobby and self.lobby.roster:
            return self.lobby.roster.table_name(self.lobby.opener)
        if not (race := self.race):
            return None
        # The name in the record is in the opener's language, so it is not used.
        return TableName.of(race.setup.players, race.founding.holders, race.setup.opener)

    @property
    def name(self) -> str:
        return name.in_words() if (name := self.table_name) else ""

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where friends can join: in a lobby that is at the opener, and in a race it is here."""
        if not self.connection:
            return ()
        of_opener = self._address_book().get(self.lobby.opener) if self.lobby and self.lobby.roster else None
        return worth_showing(of_opener or self.connection.addresses)

    # The network, as far as the door lets it through

    def link(self, key: Key) -> None:
        self.contacts.link(key)
        self.page_directory.forget_link(key)
        if self.team:
            self.team.link(key)
        if self.race and not self.lobby:
            self._router.send(key, Start(self.race.founding))
        if self.race and (not self.lobby or key in self.race.peer.known()):
            self.race.peer.link(key)
        if self.lobby:
            self.lobby.link(key)

    def unlink(self, key: Key) -> None:
        self.contacts.unlink(key)
        self.page_directory.forget_link(key)
        self._early_rosters.pop(key, None)
        self._other_races.forget(key)
        if self.race:
            self.race.peer.unlink(key)
        if self.lobby:
            self.lobby.unlink(key)

    def receive(self, key: Key, frame: bytes) -> bool:
        tag, body = frame[:TAG], frame[TAG:]
        if tag == TABLE_TAG:
            self._hear(key, self._router.read(key, body))
        elif tag == TEAM_TAG:
            if self.team:
                self.team.receive(key, self._router.read(key, body, Envelope))
        elif self.race and tag == race_tag(self.race.peer.ledger):
            if self._followed is None or key in self._followed:
                return self.race.peer.receive(key, body)
        else:
            self._other_races.answer(key, tag, body)
        return True

    def _hear(self, key: Key, message: TableMessage) -> None:
        from_opener = bool(self.lobby and key == self.lobby.opener)
        from_player = bool(self.race and self.race.peer.trusts(key))
        if isinstance(message, Start):
            if from_opener or from_player:
                self._other_races.note_start(key, message.founding, self.race)
            return
        if isinstance(message, Serves):
            self.page_directory.hear(key, message, keep=self._address_book())
            return
        if isinstance(message, Leaving):
            self.contacts.departed.add(key)
            return
        if isinstance(message, Arrange):
            if isinstance(self.lobby, LobbyHost) and self.lobby.may_arrange_from(key):
                self.arrange(message.arrangement)
            return
        if isinstance(message, Roster) and from_player:
            self._early_rosters[key] = message
        if isinstance(message, Roster) and key in self._possible_openers():
            self._called[key], self._time_connecting = (), 0.0
            self._visit_lobby(key)
        if self.lobby:
            self.lobby.receive(key, message)
            if self.state is SessionState.CONNECTING and self.lobby.roster:
                self._enter(SessionState.LOBBY, self.lobby, None)

    def _possible_openers(self) -> set[Key]:
        return set() if self.race else waiting.possible_openers(self.lobby, self.contacts)

    def _address_book(self) -> dict[Key, tuple[str, ...]]:
        """Everyone with whom we should be linked, and where they were last seen."""
        if not self.race:
            return dict.fromkeys(self._possible_openers(), ()) | self._called
        last_seen, keys = self.race.peer.last_addresses(), self.race.peer.known().union(self._called)
        return {key: (*last_seen.get(key, ()), *self._called.get(key, ())) for key in keys}

    # What the loop calls

    def tick(self, clock: float) -> None:
        elapsed, self._clock = min(clock - (self._clock or clock), LONGEST_TICK), clock
        if self.race:
            self.race.peer.tick(clock)
        if self.lobby:
            self.lobby.pass_time(elapsed)
        if self.state is SessionState.CONNECTING:
            is_knocking = self.door.own_standing == "knocking"
            self._time_connecting = 0.0 if is_knocking else self._time_connecting + elapsed
        # Nobody else is to blame for the time that this computer spends without a network.
        if self.contacts.linked or not self.adapters.is_offline:
            self.contacts.pass_time(elapsed)
        if self.connection:
            self.adapters.tick(clock, has_company=bool(self.contacts.linked))
            self.connection.seek(self._address_book())
            self.page_directory.announce(self.connection.addresses, self.contacts.linked)
            if self.race:
                self.race.peer.set_addresses(self.connection.addresses)

    def advance(self) -> bool:
        """Acts on all that has come in. Returns whether there is more to do at once."""
        self.door.update()
        has_more_to_do = self._advance()
        if self.on_network and self.lobby and self.lobby.roster and not self.is_closed:
            self._files.keep_place(self.lobby.roster)
        if self.team:
            self.team.update()
        if self.connection:
            with speaking(self.attendance.own.language):
                self.connection.describe(
                    advert.describe(self.name, self.lobby, self.race, self.door.is_private)
                )
        return has_more_to_do

    def _advance(self) -> bool:
        if isinstance(lobby := self.lobby, LobbyHost):
            lobby.keep_seats_for(self.contacts.expected)
            self._save_lobby(lobby)
            if self._has_everyone(lobby.roster):
                lobby.keep_seats_for(self.contacts.linked)
                self.start_race()
        if self.race:
            self.race.flush(self._router)
        for screen in self._moves.update(self.lobby, self.race):
            screen.is_displaced = True
            self.close_screen(screen, lambda: _("Opened elsewhere"))
        is_last_race = self.race and self._preferences.headless
        if not is_last_race and (founding := self._other_races.next_after(self.race)):
            self._begin_race(founding)
            return True
        if why := self._reason_to_close():
            if self.door.own_standing in DISMISSALS:
                self._files.forget_place()
            self._close(why)
            return False
        if not (race := self.race):
            return False
        if race.peer.is_playing:
            self._followed = None
        if race.peer.is_over and not self._preferences.headless:
            self._reopen_lobby(race)
        return race.act()

    def _has_everyone(self, roster: Roster) -> bool:
        """Whether the race is to start unasked."""
        if self.start_at is None or len(roster.present_peers | {self._me}) < self.start_at:
            return False
        return sum(seat.screen != OWN_SCREEN for seat in roster.seats) >= self.guests_awaited

    def _reason_to_close(self) -> Sentence | None:
        if self.race and self.race.peer.may_close:
            if self.race.peer.untold():
                return lambda: _("The race has been saved and stopped, but not everyone was told.")
            return lambda: _("The race has been saved, and stopped for everyone.")
        if dismissal := DISMISSALS.get(self.door.own_standing):
            return dismissal
        if self.lobby and self.lobby.closed:
            return self.lobby.closed
        if self.race:
            return waiting.reason_to_leave_race(self.race, self.contacts, self._preferences.headless)
        if isinstance(self.lobby, LobbyGuest):
            return waiting.reason_to_leave_lobby(self.lobby, self.contacts, self._time_connecting)
        return None
