"""This computer's time at one table: lobby, race, lobby again. All of it runs on the table's thread."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from net.catching_up import answer_straggler
from net.entries import RECORD_FORMAT, Founding, Step
from net.hashing import Malformed
from net.identity import Identity, Key
from net.ledger import Ledger
from net.messages import Memory
from net.presence import LONGEST_TICK
from net.storage import Reading
from roborally import Refusal
from roborally.engine.race import RULES_VERSION
from roborally.table import about, lobby, race_view, rematch, saves
from roborally.table.chance import Chance
from roborally.table.connection import Connection
from roborally.table.lobby import Guest, Opener, Roster, Say
from roborally.table.lockstep_game import Setup, as_json, setup_of
from roborally.table.plans import Preferences
from roborally.table.players import MAX_CHAT, MAX_NAME, MAX_TABLE_NAME, clean_text
from roborally.table.postman import TABLE_TAG, TAG, Postman, Start, TableMessage, race_tag
from roborally.table.racing import Racing
from roborally.table.seating import Sit
from roborally.table.thinker import Thinker
from roborally.table.views import ChatLine, TableView
from roborally.words import _

CHAT_LINES = 200
OPENER_SILENCE = 6.0


class Session:
    def __init__(
        self,
        table: str,
        secret_key: bytes,
        chance: Chance,
        preferences: Preferences,
        post: Callable[[Callable[[], None]], None],
        on_network: bool,
    ) -> None:
        self._table, self._identity, self._chance = table, Identity(secret_key), chance
        self._me, self._preferences = self._identity.key, preferences
        self._chat: deque[ChatLine] = deque(maxlen=CHAT_LINES)
        self._links: set[Key] = set()
        self._clock: float | None = None
        self._opener_silence = 0.0
        # From players whose race has ended, perhaps before ours
        self._rosters: dict[Key, Roster] = {}
        self._next_races: dict[Key, Founding] = {}
        self._past_races: dict[bytes, Ledger] = {}
        self._only: set[Key] | None = None  # while joining the other game: those who play it
        self._doors: dict[Key, tuple[str, ...]] = {}
        self.start_at: int | None = None
        self.lobby: Opener | Guest | None = None
        self.racing: Racing | None = None
        self.closed: str | None = None
        self._connection = Connection(self._identity, table, preferences, self, post) if on_network else None
        self._post = Postman(self._identity, table, self._connection.mesh if self._connection else None)
        self._thinker = Thinker(not preferences.headless, partial(post, lambda: None))

    # Arriving

    def people(self) -> list[Sit]:
        if self.racing and (people := rematch.people_at(self.racing, self._me)):
            return people
        return [Sit(clean_text(name, MAX_NAME), self._preferences.model) for name in self._preferences.names]

    def open_lobby(self, roster: Roster) -> Opener:
        self.lobby = Opener(
            self._me, roster, sorted(self._links), self._post.send, self._chat.append, bool(self._connection)
        )
        return self.lobby

    def call_at(self, key: Key, address: str) -> None:
        self._doors[key] = (address,)
        if not self.racing:
            self.lobby = Guest(self._me, key, self.people(), self._post.send, self._chat.append)

    def race(self, path: Path, reading: Reading, memory: Memory, like: Sequence[Step] = ()) -> Racing:
        nonces = self._chance.nonces(reading.ledger.founding.race, like)
        racing = Racing(path, reading, memory, nonces, self._preferences, self._thinker, self._chat.append)
        if self.racing:
            self.racing.close()
            self._past_races[race_tag(self.racing.peer.ledger)] = self.racing.peer.ledger
        self.racing, self.lobby, self._rosters, self._next_races = racing, None, {}, {}
        for key in sorted(self._links):
            self.link(key)
        return racing

    def start(self) -> None:
        if not isinstance(self.lobby, Opener) or self.lobby.roster.obstacle:
            return
        roster, self.start_at = self.lobby.roster, None
        setup = Setup(
            RULES_VERSION,
            roster.name_with(self._me),
            roster.course_text,
            roster.settings,
            tuple(each.player for each in roster.robots),
            opener=self._me,
            on_network=self._connection is not None,
            follows=roster.follows,
        )
        holders = tuple(each.key for each in roster.robots)
        founders = tuple(sorted({self._me, *filter(None, holders)}))
        race = self._chance.id("race", roster.follows or "")
        self._begin(Founding(RECORD_FORMAT, self._table, race, founders, holders, as_json(setup)))

    def _begin(self, founding: Founding, memory: Memory | None = None, like: Sequence[Step] = ()) -> Racing:
        path = saves.path_for(self._me, self._preferences.record, is_first=not self.racing)
        return self.race(path, Reading(Ledger(founding)), memory or Memory(self._identity.secret), like)

    def try_again(self) -> None:
        if self.racing and not self._connection:
            before = self.racing.peer.ledger
            self._begin(
                replace(before.founding, race=self._chance.id("again", before.founding.race)),
                like=before.steps,
            )

    def join_other_game(self) -> None:
        if (racing := self.racing) and (others := racing.peer.regrouper.forks.diverged()):
            self.leave(retire=False)
            old, self._only = racing.memory, set(others)
            memory = Memory(old.secret_key, old.process, old.promised, addresses=old.addresses)
            self._begin(racing.founding, memory).peer.is_follower = True

    # The network

    def link(self, key: Key) -> None:
        self._links.add(key)
        if self.racing and (not self.lobby or key in self.racing.peer.known()):
            if not self.lobby:
                self._post.send(key, Start(self.racing.founding))
            self.racing.peer.link(key)
        if self.lobby:
            self.lobby.link(key)

    def unlink(self, key: Key) -> None:
        self._links.discard(key)
        self._rosters.pop(key, None)
        self._next_races.pop(key, None)
        if self.racing:
            self.racing.peer.unlink(key)
        if self.lobby:
            self.lobby.unlink(key)

    def receive(self, key: Key, frame: bytes) -> None:
        tag, body = frame[:TAG], frame[TAG:]
        if tag == TABLE_TAG:
            self._hear(key, self._post.read(key, body))
        elif self.racing and tag == race_tag(self.racing.peer.ledger):
            if self._only is None or key in self._only:
                self.racing.peer.receive(key, body)
        elif (past := self._past_races.get(tag)) and (reply := answer_straggler(past, key, body)):
            self._post.send_race(past, [(key, reply)])

    def _hear(self, key: Key, message: TableMessage) -> None:
        from_opener = bool(self.lobby and key == self.lobby.opener)
        from_player = bool(self.racing and self.racing.peer.regrouper.trusts(key))
        if isinstance(message, Start):
            if from_opener or from_player:
                self._note_race(key, message.founding)
            return
        if isinstance(message, Roster) and from_player:
            self._rosters[key] = message
        if self.lobby:
            self.lobby.receive(key, message)

    def _note_race(self, key: Key, founding: Founding) -> None:
        played = (*self._past_races.values(), *([self.racing.peer.ledger] if self.racing else ()))
        if all(ledger.founding.race != founding.race for ledger in played):
            try:
                setup_of(founding)
            except Refusal as error:
                raise Malformed(str(error)) from None
            self._next_races[key] = founding

    def _next_race(self) -> Founding | None:
        """Only once ours is over, and not from someone who ended it in a game of their own."""
        racing = self.racing
        if racing and (self._preferences.headless or not racing.peer.ledger.over):
            return None
        rivals = racing.peer.regrouper.forks.declined if racing else set()
        return next((founding for key, founding in self._next_races.items() if key not in rivals), None)

    # Time

    def say(self, text: str) -> None:
        if self.lobby:
            self.lobby.request(Say(clean_text(text, MAX_CHAT)))
        elif self.racing:
            self.racing.say(text)

    def tick(self, clock: float) -> None:
        elapsed, self._clock = min(clock - (self._clock or clock), LONGEST_TICK), clock
        waiting = isinstance(self.lobby, Guest) and not (
            self.lobby.opener in self._links and self.lobby.roster
        )
        self._opener_silence = self._opener_silence + elapsed if waiting else 0.0
        if self._opener_silence > OPENER_SILENCE and not self.racing:
            self.closed = _("The opener's computer does not answer, so the table has closed.")
        if self.racing:
            self.racing.peer.tick(clock)
        if self._connection:
            self._connection.seek(self._address_book())
            if self.racing:
                self.racing.peer.addresses = self._connection.addresses

    def _address_book(self) -> dict[Key, tuple[str, ...]]:
        """Everyone with whom we should be linked, and where they were last seen."""
        if not self.racing:
            return self._doors
        last_seen, keys = self.racing.peer.last_addresses(), self.racing.peer.known().union(self._doors)
        return {key: (*last_seen.get(key, ()), *self._doors.get(key, ())) for key in keys}

    def advance(self) -> bool:
        """Acts on all that has come in. Returns whether there is more to do at once."""
        if isinstance(self.lobby, Opener) and self.start_at is not None:
            seated = {place.key for place in self.lobby.roster.places if place.key} | {self._me}
            if len(seated) >= self.start_at:
                self.start()
        if self.racing:
            self.racing.flush(self._post)
        if founding := self._next_race():
            self._begin(founding)
            return True
        self.closed = self.closed or (self.lobby.closed if self.lobby else None)
        if not (racing := self.racing):
            return False
        if racing.peer.regrouper.playing:
            self._only = None
        if racing.peer.ledger.over and not self._preferences.headless:
            self._reopen_lobby(racing)
        return racing.act()

    def _reopen_lobby(self, racing: Racing) -> None:
        here = {self._me, *self._links}
        opener = rematch.next_opener(racing, here)
        if self.lobby and self.lobby.opener == opener:
            return
        if opener != racing.setup.opener:
            self._chat.append(ChatLine("opens", racing.names_of(opener)[0]))
        if opener == self._me:
            self.open_lobby(rematch.next_roster(racing, self.lobby.roster if self.lobby else None, here))
        else:
            self.lobby = Guest(self._me, opener, self.people(), self._post.send, self._chat.append)
            with suppress(KeyError, Malformed):
                self.lobby.receive(opener, self._rosters[opener])

    def view(self) -> TableView:
        roster, racing = self.lobby.roster if self.lobby else None, self.racing
        name = racing.setup.table_name if racing else ""
        addresses = self._connection.addresses if self._connection else None
        if self.lobby and roster:
            name = roster.name_with(self.lobby.opener)
            addresses = self._address_book().get(self.lobby.opener) or addresses
        view = TableView(
            clean_text(name, MAX_TABLE_NAME),
            address=None if addresses is None else next(iter(addresses), ""),
            lobby=lobby.view_of(roster, self._me, self.lobby.opener) if self.lobby and roster else None,
            race=race_view.view_of(racing) if racing else None,
            chat=tuple(self._chat),
            closed=self.closed,
        )
        if self._connection:
            self._connection.describe(
                about.describe(view, lets_in=bool(racing and racing.peer.ledger.charter.entitles(self._me)))
            )
        return view

    def leave(self, retire: bool) -> None:
        if self.lobby:
            self.lobby.leave()
        if self.racing:
            self.racing.peer.leave(retire)
            self.racing.flush(self._post)

    def close(self) -> None:
        self._thinker.close()
        if self.racing:
            self.racing.close()
        if self._connection:
            self._connection.close()
