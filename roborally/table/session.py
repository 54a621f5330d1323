"""This computer's time at one table: lobby, race, lobby again. All of it runs on the table's thread."""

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
from roborally.table.chance import Chance
from roborally.table.lobby import rematch
from roborally.table.lobby import roster as lobby
from roborally.table.lobby.roster import Guest, Opener, Roster, Say
from roborally.table.lobby.seating import Sit
from roborally.table.lobby.start import founding_of
from roborally.table.network import advert
from roborally.table.network.connection import Connection
from roborally.table.network.router import TABLE_TAG, TAG, Postman, Start, TableMessage, race_tag
from roborally.table.network.series import Series
from roborally.table.plans import Preferences
from roborally.table.players import MAX_CHAT, MAX_NAME, MAX_TABLE_NAME, clean_text
from roborally.table.race import view as race_view
from roborally.table.race.bot_pool import Thinker
from roborally.table.race.runner import Racing
from roborally.table.records import saves
from roborally.table.views import ChatLine, TableView
from roborally.words import _, language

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
        self._rosters: dict[Key, Roster] = {}  # from players whose race has ended, perhaps before ours
        self._only: set[Key] | None = None  # while joining the other game: those who play it
        self._doors: dict[Key, tuple[str, ...]] = {}
        self.start_at: int | None = None
        self.lobby: Opener | Guest | None = None
        self.racing: Racing | None = None
        self.closed: str | None = None
        self.has_left = False
        self.language = language()
        self._connection = Connection(self._identity, table, preferences, self, post) if on_network else None
        self._post = Postman(self._identity, table, self._connection.mesh if self._connection else None)
        self._series = Series(self._post)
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

    def race(self, path: Path, reading: Reading, memory: PrivateState, like: Sequence[Step] = ()) -> Racing:
        nonces = self._chance.nonces(reading.ledger.founding.race, like)
        racing = Racing(path, reading, memory, nonces, self._preferences, self._thinker, self._chat.append)
        if self.racing:
            self.racing.close()
        self._series.move_on(self.racing)
        self.racing, self.lobby, self._rosters = racing, None, {}
        for key in sorted(self._links):
            self.link(key)
        return racing

    def start(self) -> None:
        if not isinstance(self.lobby, Opener) or self.lobby.roster.obstacle:
            return
        roster, self.start_at = self.lobby.roster, None
        race = self._chance.id("race", roster.follows or "")
        self._begin(founding_of(roster, self._table, race, self._me, on_network=bool(self._connection)))

    def _begin(
        self, founding: Founding, memory: PrivateState | None = None, like: Sequence[Step] = ()
    ) -> Racing:
        path = saves.path_for(self._me, self._preferences.record, is_first=not self.racing)
        return self.race(path, Reading(Ledger(founding)), memory or PrivateState(self._identity.secret), like)

    def try_again(self) -> None:
        if self.racing and not self._connection:
            before = self.racing.peer.ledger
            self._begin(
                replace(before.founding, race=self._chance.id("again", before.founding.race)),
                like=before.steps,
            )

    def join_other_game(self) -> None:
        if (racing := self.racing) and (others := racing.peer.diverged()):
            self._say_goodbye(retire=False)
            self._only, memory = set(others), racing.peer.state_for_other_game()
            self._begin(racing.founding, memory).peer.follow_other_game()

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
        self._series.forget(key)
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
        else:
            self._series.answer(key, tag, body)

    def _hear(self, key: Key, message: TableMessage) -> None:
        from_opener = bool(self.lobby and key == self.lobby.opener)
        from_player = bool(self.racing and self.racing.peer.trusts(key))
        if isinstance(message, Start):
            if from_opener or from_player:
                self._series.note(key, message.founding, self.racing)
            return
        if isinstance(message, Roster) and from_player:
            self._rosters[key] = message
        if self.lobby:
            self.lobby.receive(key, message)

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
                self.racing.peer.set_addresses(self._connection.addresses)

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
        is_last_race = self.racing and self._preferences.headless
        if not is_last_race and (founding := self._series.next_after(self.racing)):
            self._begin(founding)
            return True
        self.closed = self.closed or (self.lobby.closed if self.lobby else None)
        if not (racing := self.racing):
            return False
        if racing.peer.is_playing:
            self._only = None
        if racing.peer.is_over and not self._preferences.headless:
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
            language=self.language,
        )
        if self._connection:
            round_ = racing.story.latest.state.round if racing else 0
            lets_in = bool(racing and racing.peer.charter.entitles(self._me))
            self._connection.describe(advert.describe(view, round_, lets_in))
        return view

    def leave(self, retire: bool) -> None:
        self.has_left = True
        self._say_goodbye(retire)

    def _say_goodbye(self, retire: bool) -> None:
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
