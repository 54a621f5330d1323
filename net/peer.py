"""The front door of `net`: all that a game can tell one peer, and ask of it."""

from collections.abc import Collection
from typing import Generic

from net.core import Core, Output
from net.identity import Identity, Key
from net.membership.claims import People
from net.membership.presence import HEARTBEAT, LONGEST_TICK
from net.membership.stalls import Stall, why_waiting
from net.membership.view_change import Intent
from net.messages import Admission, JoinRequest, Pause
from net.record.entries import Bar, Charter, Offence
from net.record.ledger import Ledger
from net.record.private_state import PrivateState
from net.record.sync import answer_straggler
from net.step.commit_reveal import Nonces
from net.step.game_driver import Checkpoint, Mismatch, NewGame, Shown
from net.step.stages import Stage

# A game imports these from here, and never from the inner modules that define them.
__all__ = [
    "GRACE",
    "LONGEST_TICK",
    "JoinRequest",
    "Mismatch",
    "Nonces",
    "Output",
    "Peer",
    "PrivateState",
    "Shown",
    "Stage",
    "Stall",
    "answer_straggler",
]

GRACE = 30.0  # seconds for which a missing peer is waited for


class Peer(Generic[Checkpoint]):
    """One computer's part in a lockstep game. It has no socket, file or clock of its own.

    Tell it of links, frames, the time and answers, in any order. Then call `flush`, and carry out the
    `Output`. The peer adds to `ledger` and changes `memory`, so the caller should only read them.
    """

    def __init__(
        self,
        ledger: Ledger,
        memory: PrivateState,
        new_game: NewGame[Checkpoint],
        nonces: Nonces,
        grace: float = GRACE,
        people: People = (),
    ) -> None:
        """`people` has the key of each seat's person, if they are to `claim`. All peers must get the same."""
        self._core = Core(ledger, memory, new_game, nonces, grace, people)
        self.key, self.ledger, self.grace = self._core.key, ledger, grace

    # Driving it

    def link(self, key: Key) -> None:
        """There is now a connection to that peer."""
        self._core.link(key)

    def unlink(self, key: Key) -> None:
        self._core.unlink(key)

    def receive(self, sender: Key, frame: bytes) -> bool:
        """Takes a frame from a link. Raises `Malformed` if that link should be cut.

        Returns False for a mere heartbeat, after which `flush` can wait for the next tick.
        """
        return self._core.receive(sender, frame)

    def tick(self, clock: float) -> None:
        """Tells the time, in seconds on any steady clock. Call it a few times a second."""
        self._core.tick(clock)

    def flush(self) -> Output[Checkpoint]:
        """Acts on all that has come in, and returns what to store, send and show."""
        return self._core.flush()

    # Where the game stands

    @property
    def step(self) -> int:
        """The index of the step under way, which is the number of final steps."""
        return len(self.ledger.steps)

    @property
    def stage(self) -> Stage:
        """The stage of the step under way."""
        if self.is_over:
            return Stage.OVER
        return self._core.step.stage if self.is_playing else Stage.SUSPENDED

    @property
    def charter(self) -> Charter:
        """The newest charter: who the members are, and who answers for each seat."""
        return self.ledger.charter

    @property
    def is_over(self) -> bool:
        return self.ledger.over

    @property
    def is_playing(self) -> bool:
        """Whether this process has signed the newest charter, and no change of charter is under way."""
        return self._core.view_change.playing

    @property
    def mismatch(self) -> Mismatch[Checkpoint] | None:
        return self._core.step.mismatch

    def others_steps(self) -> int | None:
        """How many steps the longest record of another player has. None while no player is in touch."""
        return max((status.steps for status in self._core.view_change.group().values()), default=None)

    def is_behind(self) -> bool:
        """Whether another player has a longer record, so that the step under way here is already final."""
        return (self.others_steps() or 0) > self.step

    def everyone_has_the_result(self) -> bool:
        """Whether the game is over, and the others have the last step or have had the grace time for it."""
        presence = self._core.presence
        statuses = map(presence.status_of, {*self.charter.members, *presence.recent} - {self.key})
        done = all(each and (each.gone or each.steps == self.step) for each in statuses)
        return self.is_over and (done or self._core.waited >= self.grace)

    # Answering

    def owed(self) -> list[int]:
        """This peer's seats that have no seal yet, also while play is suspended.

        They include those that it has claimed, which will seal afresh here unless the step has been opened.
        """
        core = self._core
        claimed = (claim.seat for claim in core.claims.own if not core.step.pending.opened)
        coming = (seat for seat in claimed if self.charter.seats[seat].owner != self.key)
        return [*core.step.unsealed(), *coming]

    def unsealed(self) -> list[int]:
        """The seats for which this peer can call `answer` now."""
        return self._core.step.unsealed() if self.stage is Stage.SEALING and not self.at_roll_call else []

    def sealed(self) -> set[int]:
        """The seats that have answered, as far as this peer can tell."""
        return self._core.step.sealed()

    def answer(self, seat: int, answer: str) -> None:
        """Seals an answer of at most `MAX_ANSWER` printable ASCII characters, if the seat is `unsealed`."""
        if seat in self.unsealed():
            self._core.step.seal(seat, answer)

    def mark_irrevocable(self, step: int, seat: int) -> None:
        """Stores that a seat has done something before sealing, which no restart or claim must undo.

        The other peers are told.
        """
        self._core.mark_irrevocable(step, seat)

    def is_irrevocable(self, step: int, seat: int) -> bool:
        return (step, seat) in self._core.private.irrevocable

    # Time and breaks

    @property
    def running_time(self) -> float:
        """Seconds since the first tick. A gap between two ticks counts as `LONGEST_TICK` at most."""
        return self._core.presence.now

    @property
    def unpaused_time(self) -> float:
        """The running time without the breaks. The grace time is measured by it."""
        return self._core.presence.unpaused_time

    @property
    def is_paused(self) -> bool:
        return self._core.pause.on

    @property
    def paused_by(self) -> Key | None:
        """The peer that began the break, if there is one now."""
        return self._core.pause.by if self.is_paused else None

    def set_paused(self, paused: bool) -> None:
        """Begins or ends a break for the whole table. Only a player can."""
        if paused != self.is_paused and self.charter.entitles(self.key):
            self._core.pause = Pause(self._core.pause.changes + 1, self.key)

    # Stopping for everyone, and the roll call

    @property
    def can_stop(self) -> bool:
        return self.charter.entitles(self.key) and not self.is_over

    def stop(self, person: Key = "") -> None:
        """Stops the game until someone calls `play_on`. Every peer that hears of it now `is_closing`."""
        if self.can_stop:
            self._core.stops.stop(person)

    @property
    def is_closing(self) -> bool:
        """Whether the game has just been stopped. Go on flushing until `may_close`."""
        return self._core.stops.is_closing

    @property
    def may_close(self) -> bool:
        """Whether the game has been stopped, and the others have heard so or have had time to."""
        return self._core.stops.has_told_everyone

    def untold(self) -> list[Key]:
        """While this peer `is_closing`: the members that the stop has not reached, as far as it can tell."""
        return self._core.stops.untold()

    @property
    def stopped_by(self) -> Key | None:
        """The peer that stopped the game, until play goes on. It is kept over a restart."""
        latest = self._core.stops.latest
        return latest.by if latest.on else None

    @property
    def stopping_person(self) -> Key | None:
        """The person that `stopped_by` passed to `stop`."""
        return self._core.stops.latest.person or None

    @property
    def stop_count(self) -> int:
        """It rises whenever anyone stops the game or plays on, and falls when a stop lapses."""
        return self._core.stops.latest.changes

    def begin_roll_call(self) -> None:
        """For a resumed game that was not stopped: waits for `play_on`, or for a peer that is playing."""
        self._core.stops.is_resuming = True

    @property
    def at_roll_call(self) -> bool:
        """While it is, this peer seals nothing and joins no new charter."""
        return self._core.stops.at_roll_call and not self.is_over

    def present(self) -> set[Key]:
        """This peer, and those in the same game that are in touch with it. A watcher need only hear them."""
        presence, is_player = self._core.presence, self.charter.entitles(self.key)
        return {self.key, *(presence.in_touch if is_player else presence.audible())} - set(self.diverged())

    def routes(self) -> dict[Key, Key]:
        """The link by which to reach each other peer that is present: its own, or else a player's."""
        presence, present = self._core.presence, self.present()
        linked = present.intersection(presence.live_links())
        relayed = {
            key: link
            for link in sorted(filter(self.trusts, linked))
            for key in present.intersection(presence.recent[link].links) - {self.key}
        }
        return relayed | {key: key for key in linked}

    def can_play_on(self) -> bool:
        """Whether enough players are present. If not, the way on is `go_on_without_them`."""
        view_change = self._core.view_change
        group = view_change.group()
        are_enough = view_change.may_go_on(group) or view_change.replaces_all_absentees(group)
        return self.can_stop and not self.is_closing and are_enough

    def play_on(self) -> None:
        """Ends the roll call for everyone. The missing are left out at once, without the grace time."""
        if self.can_play_on():
            view_change = self._core.view_change
            self._core.stops.play_on()
            if view_change.absent(view_change.group()):
                view_change.intent = (view_change.intent or Intent())._replace(skips_grace=True)
                self._core.watching = False

    # When play waits

    def stall(self) -> Stall | None:
        """Why play waits, if it is for more than the usual answers."""
        if self.is_over:
            return None
        core = self._core
        return why_waiting(
            self.key, self.charter, core.presence, core.view_change, core.step, core.watching, core.waited
        )

    hold = stall  # its name in release 0.3.0

    def go_on_without_them(self, sparing: Collection[Key] = ()) -> None:
        """A person has chosen to go on without those whom `stall` names. It bars none of `sparing`."""
        stall, view_change = self.stall(), self._core.view_change
        if stall and stall.reason == "diverged":
            view_change.forks.ignored = stall.keys
        if stall and stall.can_go_on:
            offence = stall.reason if stall.reason == "slow" or stall.reason == "mismatch" else None
            bars = tuple(Bar(key, offence) for key in stall.keys if key not in sparing) if offence else ()
            view_change.intent = Intent(bars, forced=True)
            self._core.watching = False
            if self.at_roll_call and not self.is_closing:
                self._core.stops.play_on()

    # The other peers

    def known(self) -> frozenset[Key]:
        """The peers that have a seat in this game, or are about to get one."""
        return self._core.known()

    def trusts(self, key: Key) -> bool:
        """Whether that peer is a player of this game, and is neither barred nor known to have cheated."""
        return self._core.view_change.trusts(key)

    def offences(self) -> dict[Key, Offence]:
        """Who is barred or is about to be, and for what."""
        return {bar.key: bar.offence for bar in (*self._core.view_change.bars(), *self.charter.barred)}

    def has_company(self) -> bool:
        """Whether another player is in touch, with whom a charter could be made."""
        return bool(self._core.view_change.group())

    def absent_players(self) -> set[Key]:
        """The other players' peers that cannot be heard, even through a relay, or that have closed."""
        presence = self._core.presence
        if presence.now < HEARTBEAT:
            return set()  # a peer that has just started has had no time to hear anyone
        return set(self.charter.known) - {self.key, *presence.audible()}

    def has_gone(self, key: Key) -> bool:
        """Whether that peer's last word was that it is closing. One that just fell silent has not gone."""
        status = self._core.presence.status_of(key)
        return bool(status and status.gone)

    def set_addresses(self, addresses: tuple[str, ...]) -> None:
        """Tells the others where this peer listens."""
        self._core.addresses = addresses

    def last_addresses(self) -> dict[Key, tuple[str, ...]]:
        """Where the other players last said that they listen. It is kept over a restart."""
        return dict(self._core.private.addresses)

    # The game's own state, outside the record

    def set_note(self, note: str) -> None:
        """Shares a text with every peer, for chat or the like. It replaces the note before."""
        self._core.note = note

    def notes(self) -> dict[Key, str]:
        """What each other peer has last passed to `set_note`."""
        return {key: heard.status.note for key, heard in self._core.presence.heard.items()}

    def set_private_note(self, note: str) -> None:
        """Stores the game's own secrets as `PrivateState.note`. They are never sent."""
        self._core.private.note = note

    def set_drafts(self, drafts: str) -> None:
        """Stores unfinished answers as `PrivateState.drafts`. They are never sent."""
        self._core.private.drafts = drafts

    # Taking a seat in a game that has begun

    def ask_for_seat(
        self,
        seat: int | None,
        name: str = "",
        person: Key | None = None,
        replaces: Key | None = None,
        other_seats: tuple[int, ...] = (),
        even_if_held: bool = False,
    ) -> None:
        """Asks the members for a seat whose player is not there. `None` withdraws the request."""
        self._core.admissions.request = (
            None if seat is None else JoinRequest(seat, name, person, replaces, other_seats, even_if_held)
        )

    @property
    def asked_for(self) -> int | None:
        return self._core.admissions.request.seat if self._core.admissions.request else None

    def seat_requests(self) -> dict[Key, JoinRequest]:
        """Who asks for what, by key and with this peer last. Empty unless this peer can `let_in`."""
        can_let_in = self.key in self.charter.members and not self.is_watching and not self.is_over
        in_touch = sorted(self._core.presence.in_touch.items()) if can_let_in else []
        own = self._core.admissions.request if can_let_in and (self.is_playing or self.at_roll_call) else None
        return {key: status.wish for key, status in in_touch if status.wish} | (
            {self.key: own} if own else {}
        )

    def let_in(self, key: Key) -> None:
        """Gives that peer the seat that it asks for in the next charter, whoever proposes that."""
        if wish := self.seat_requests().get(key):
            self._core.admissions.grant(Admission(key, wish))

    def admitted(self) -> dict[Key, int]:
        """The present peers that any player has let in, and the seats that they have yet to get."""
        standing = self._core.admissions.standing()
        return {each.key: each.wish.seat for each in standing if each.key in self.present()}

    # People who move from peer to peer

    @property
    def can_claim(self) -> bool:
        return self.charter.entitles(self.key) and not (self.is_over or self._core.gone)

    def claim(self, seat: int, person: Identity) -> bool:
        """That seat's person is at this peer now, so the next charter is to put the seat here.

        Nobody has to let them in. Returns whether the claim was made.
        """
        core = self._core
        if is_made := self.can_claim and core.claims.person_at(seat) == person.key:
            core.claims.make(seat, person)
            core.watching = False
        return is_made

    def holders(self) -> tuple[Key | None, ...]:
        """Where each seat's person is: at the peer with the best claim, or else where the charter says."""
        return self._core.claims.holders()

    # Leaving

    def step_back(self, retire: bool = False, spared: tuple[int, ...] = ()) -> None:
        """Says goodbye, and stays to watch.

        To retire is to ask that no bot play on for this peer's seats, except for those that are `spared`.
        """
        core = self._core
        if self.charter.entitles(self.key):
            core.goodbyes.say(retire, spared)
        core.watching = True
        core.view_change.intent, core.admissions.granted = None, ()
        core.claims.withdraw()
        core.view_change.withdraw()

    def leave(self, retire: bool = False, spared: tuple[int, ...] = ()) -> None:
        """Says goodbye before closing. The others hear it with the next `flush`.

        At a roll call only a peer that retires says goodbye, so that the same majorities can resume later.
        """
        if retire or not self.at_roll_call:
            self.step_back(retire, spared)
        self._core.has_left = True

    @property
    def is_watching(self) -> bool:
        """Whether this peer has stepped back."""
        return self._core.watching

    def has_retired(self) -> bool:
        goodbye = self._core.goodbyes.said.get(self.key)
        return bool(goodbye and goodbye.retire)

    # When the table has split into two games

    def diverged(self) -> tuple[Key, ...]:
        """The players who can be heard, and are playing another game that began as this one."""
        return self._core.view_change.forks.diverged()

    def has_declined(self, key: Key) -> bool:
        """Whether this peer has refused that peer's charter or steps. It still holds after the end."""
        return key in self._core.view_change.forks.declined

    def state_for_other_game(self) -> PrivateState:
        """What a new `Peer` with an empty record needs of this one, in order to `follow_other_game`."""
        old = self._core.private
        return PrivateState(old.secret_key, old.process, old.promised, addresses=old.addresses)

    def follow_other_game(self) -> None:
        """Takes whichever charters the others send, until this peer is a member again."""
        self._core.follows_other_game = True
