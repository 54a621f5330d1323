"""This computer's time at one table: lobby, race, lobby again. All of it runs on the table's thread."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from net.entries import RECORD_FORMAT, Founding, Step
from net.hashing import Data, Malformed, decode, encode
from net.identity import Identity, Key, Signed
from net.ledger import Ledger
from net.messages import Memory
from net.presence import LONGEST_TICK
from net.storage import Reading, free_path
from roborally import Refusal
from roborally.engine.race import RULES_VERSION
from roborally.table import lobby, race_view, seating
from roborally.table.about import About
from roborally.table.chance import Chance
from roborally.table.connection import Connection
from roborally.table.lobby import Guest, LobbyMessage, Opener, Roster, Say
from roborally.table.lockstep_game import Setup, as_json, setup_of
from roborally.table.plans import Preferences
from roborally.table.players import MAX_TABLE_NAME, clean_text
from roborally.table.racing import Racing
from roborally.table.saves import new_record_path
from roborally.table.seating import Place, Sit
from roborally.table.thinker import Thinker
from roborally.table.views import ChatLine, TableView
from roborally.words import _

CHAT_LINES = 200
OPENER_SILENCE = 6.0
TAG = 16  # a frame starts with a hash of its race, or with dashes if it is for the table
TABLE_TAG = b"-" * TAG


class Start(Data, frozen=True, tag=True):
    founding: Founding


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
        self._rosters: dict[Key, Roster] = {}  # from peers whose race has ended, perhaps before ours
        self._next_race: Founding | None = None
        self._only: set[Key] | None = None  # while joining the other game: those who play it
        self._doors: dict[Key, tuple[str, ...]] = {}
        self.start_at: int | None = None
        self.lobby: Opener | Guest | None = None
        self.racing: Racing | None = None
        self.closed: str | None = None
        self._connection = Connection(self._identity, table, preferences, self, post) if on_network else None
        self._thinker = Thinker(not preferences.headless, partial(post, lambda: None))

    # Arriving

    def people(self) -> list[Sit]:
        if self.racing and (held := self.racing.seats_of(self._me)):
            return [Sit(self.racing.players[seat].name, self.racing.players[seat].model) for seat in held]
        return [Sit(name, self._preferences.model) for name in self._preferences.names]

    def open_lobby(self, roster: Roster) -> Opener:
        self.lobby = Opener(self._me, roster, sorted(self._links), self._send, self._chat.append)
        return self.lobby

    def call_at(self, key: Key, address: str) -> None:
        self._doors[key] = (address,)
        if not self.racing:
            self.lobby = Guest(self._me, key, self.people(), self._send, self._chat.append)

    def race(self, path: Path, reading: Reading, memory: Memory, like: Sequence[Step] = ()) -> None:
        nonces = self._chance.nonces(reading.ledger.founding.race, like)
        racing = Racing(path, reading, memory, nonces, self._preferences, self._thinker, self._chat.append)
        if self.racing:
            self.racing.close()
        self.racing, self.lobby, self._rosters, self._next_race = racing, None, {}, None
        for key in sorted(self._links):
            self.link(key)

    def start(self) -> None:
        if not isinstance(self.lobby, Opener):
            return
        roster, self.start_at = self.lobby.roster, None
        if seating.obstacle(len(roster.places), roster.course, roster.settings):
            return
        players, holders = (
            tuple(each.player for each in roster.places),
            tuple(each.key for each in roster.places),
        )
        setup = Setup(
            RULES_VERSION,
            roster.name_with(self._me),
            roster.course_text,
            roster.settings,
            players,
            opener=self._me,
            on_network=self._connection is not None,
            follows=roster.follows,
        )
        founders = tuple(sorted({self._me, *filter(None, holders)}))
        race = self._chance.id("race", roster.follows or "")
        self._begin(Founding(RECORD_FORMAT, self._table, race, founders, holders, as_json(setup)))

    def _begin(self, founding: Founding, memory: Memory | None = None, like: Sequence[Step] = ()) -> None:
        path = free_path(self._preferences.record) if self._preferences.record else new_record_path(self._me)
        self.race(path, Reading(Ledger(founding)), memory or Memory(self._identity.secret), like)

    def try_again(self) -> None:
        if self.racing and not self._connection:
            before = self.racing.peer.ledger
            self._begin(
                replace(before.founding, race=self._chance.id("again", before.founding.race)),
                like=before.steps,
            )

    def join_other_game(self) -> None:
        if (racing := self.racing) and (others := racing.peer.regrouper.diverged()):
            racing.peer.leave()
            racing.flush(self._send_race)
            old, self._only = racing.memory, set(others)
            self._begin(
                racing.founding, Memory(old.secret_key, old.process, old.promised, addresses=old.addresses)
            )

    # The network

    def link(self, key: Key) -> None:
        self._links.add(key)
        if self.racing and (not self.lobby or key in self.racing.peer.known()):
            if not self.lobby:
                self._send(key, Start(self.racing.founding))
            self.racing.peer.link(key)
        if self.lobby:
            self.lobby.link(key)

    def unlink(self, key: Key) -> None:
        self._links.discard(key)
        self._rosters.pop(key, None)
        if self.racing:
            self.racing.peer.unlink(key)
        if self.lobby:
            self.lobby.unlink(key)

    def receive(self, key: Key, frame: bytes) -> None:
        tag, body = frame[:TAG], frame[TAG:]
        if tag == TABLE_TAG:
            signed: Signed = decode(body, Signed)
            replace(signed, key=key).check(self._table)
            self._hear(key, decode(signed.body, LobbyMessage | Start))
        elif self.racing and tag == self._race_tag(self.racing) and (self._only is None or key in self._only):
            self.racing.peer.receive(key, body)

    def _hear(self, key: Key, message: LobbyMessage | Start) -> None:
        racing = self.racing
        from_opener = bool(self.lobby and key == self.lobby.opener)
        from_player = bool(racing and racing.peer.regrouper.trusts(key))
        if isinstance(message, Start):
            if (from_opener or from_player) and not (
                racing and racing.founding.race == message.founding.race
            ):
                self._next_race = self._checked(message.founding)
            return
        if isinstance(message, Roster) and from_player:
            self._rosters[key] = message
        if self.lobby:
            self.lobby.receive(key, message)

    def _checked(self, founding: Founding) -> Founding | None:
        """Someone who slept through the end of a race may offer it again; that is not the next one."""
        try:
            follows = setup_of(founding).follows
        except Refusal as error:
            raise Malformed(str(error)) from None
        return founding if not self.racing or follows == self.racing.founding.race else self._next_race

    def _send(self, key: Key, message: LobbyMessage | Start) -> None:
        if self._connection:
            self._connection.mesh.send(
                [(key, TABLE_TAG + encode(self._identity.signed(self._table, message)))]
            )

    def _send_race(self, frames: Sequence[tuple[Key, bytes]]) -> None:
        if frames and self._connection and self.racing:
            tag = self._race_tag(self.racing)
            self._connection.mesh.send([(key, tag + frame) for key, frame in frames])

    @staticmethod
    def _race_tag(racing: Racing) -> bytes:
        return racing.peer.ledger.context[:TAG].encode()

    # Time

    def say(self, text: str) -> None:
        if self.lobby:
            self.lobby.request(Say(text))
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
        if self._next_race and not (self.racing and not self.lobby and self.racing.peer.regrouper.playing):
            self._begin(self._next_race)
        self.closed = self.closed or (self.lobby.closed if self.lobby else None)
        if not (racing := self.racing):
            return False
        racing.flush(self._send_race)
        if racing.peer.regrouper.playing:
            self._only = None
        if racing.peer.ledger.over and not self._preferences.headless:
            self._reopen_lobby(racing)
        return racing.act()

    def _reopen_lobby(self, racing: Racing) -> None:
        """It belongs to the first of the opener and the players who is still here."""
        charter, setup, here = racing.peer.ledger.charter, racing.setup, {self._me, *self._links}
        in_line = [key for key in (setup.opener, *(seat.holder for seat in charter.seats)) if key in here]
        opener = next((key for key in in_line if key and charter.entitles(key)), self._me)
        if self.lobby and self.lobby.opener == opener:
            return
        if opener != self._me:
            self.lobby = Guest(self._me, opener, self.people(), self._send, self._chat.append)
            with suppress(KeyError, Malformed):
                self.lobby.receive(opener, self._rosters[opener])
            return
        held = zip(racing.players, charter.seats, strict=True)
        places = tuple(Place(player, tenure.holder, ready=not tenure.holder) for player, tenure in held)
        roster = (self.lobby and self.lobby.roster) or Roster(
            setup.course_text, setup.settings, places, racing.founding.race
        )
        self.open_lobby(
            replace(roster, places=tuple(each for each in roster.places if each.key in {None, *here}))
        )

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
            self._connection.describe(self._about(view))
        return view

    def _about(self, view: TableView) -> About:
        if view.lobby:
            course, models = view.lobby.course, tuple(seat.player.model for seat in view.lobby.seats)
            return About(
                view.name, course.name, models, seating.capacity(course), door=view.lobby.i_am_opener
            )
        if not (racing := self.racing):
            return About()
        models, round_ = tuple(player.model for player in racing.players), racing.story.latest.state.round
        door = racing.peer.ledger.charter.entitles(self._me)
        return About(
            view.name, racing.setup.course.name, models, len(models), racing.founding.race, round_, door
        )

    def leave(self, retire: bool) -> None:
        if self.lobby:
            self.lobby.leave()
        if self.racing:
            self.racing.peer.leave(retire)
            self.racing.flush(self._send_race)

    def close(self) -> None:
        self._thinker.close()
        if self.racing:
            self.racing.close()
        if self._connection:
            self._connection.close()
