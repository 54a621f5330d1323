"""The lockstep core. Frames and the time go in; lines to store, frames to send and checkpoints come out."""

from copy import copy
from typing import Generic, NamedTuple

from net.broadcast import StatusBroadcaster
from net.hashing import LONGEST_LEAP, Malformed, decode, encode
from net.identity import Identity, Key, Signed
from net.membership.goodbyes import Goodbyes
from net.membership.presence import LONGEST_TICK, Presence
from net.membership.stalls import Stall, why_waiting
from net.membership.view_change import Intent, Regrouper
from net.messages import (
    Admission,
    Ballot,
    CatchUp,
    Exhibit,
    Message,
    Pause,
    PrivateState,
    Reveal,
    Slip,
    Status,
    Wish,
)
from net.record.entries import Bar, Charter, Entry, Offence, SignedStep
from net.record.ledger import Ledger
from net.record.sync import CatchUpSender, acceptable, answer_straggler
from net.step.cheating import Referee
from net.step.commit_reveal import Mismatch, Nonces, Stepper
from net.step.game_driver import Checkpoint, NewGame, Playthrough, Shown
from net.step.showing import Showing
from net.step.stages import Stage
from net.step.withholding import Suspicion

# With the record, the game driver and the transport, these are all that a game needs of `net`.
__all__ = [
    "GRACE",
    "LONGEST_TICK",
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

GRACE = 30.0


class Output(NamedTuple, Generic[Checkpoint]):
    """To be carried out in this order: nothing is sent or shown before what it rests on is stored."""

    entries: list[Entry]
    memory: PrivateState | None
    sends: list[tuple[Key, bytes]]
    shown: list[Shown[Checkpoint]]


class Peer(Generic[Checkpoint]):
    """Call anything in any order, then `flush`."""

    def __init__(
        self,
        ledger: Ledger,
        memory: PrivateState,
        new_game: NewGame[Checkpoint],
        nonces: Nonces,
        grace: float = GRACE,
    ) -> None:
        self.ledger, self.grace = ledger, grace
        self._memory, self._stored = memory, copy(memory)
        memory.process += 1
        self._identity = Identity(memory.secret_key)
        self.key = self._identity.key
        self._playthrough = Playthrough(new_game)
        self._showing = Showing([self._playthrough.commit(step) for step in ledger.steps])
        self._entries_stored = len(ledger.entries)

        self.presence = Presence(self.key)
        self.referee = Referee(self.key, ledger)
        self.goodbyes = Goodbyes(self._identity, memory, ledger)
        self.stepper = Stepper(self._identity, memory, ledger, self.presence, self._playthrough, nonces)
        self.regrouper = Regrouper(
            self._identity, memory, ledger, self.presence, self.referee, self.goodbyes, grace
        )

        self.note = ""
        self.addresses: tuple[str, ...] = ()
        self.wish: Wish | None = None
        self.pause = Pause()
        self.watching = False
        self.is_follower = False  # a person has chosen to join another game, whatever it has decided
        self._gone = False
        self._should_regroup = True  # a slip alone changes nothing about who is there
        self._speaker = StatusBroadcaster(self._identity, memory.process, ledger, self.presence)
        self._tutor = CatchUpSender(ledger, self.presence)
        self._waiting_since, self._suspicion = 0.0, Suspicion(self.presence, grace)

    # The network and the clock

    def link(self, key: Key) -> None:
        self.presence.link(key)
        self.referee.forget_link(key)

    def unlink(self, key: Key) -> None:
        self.presence.unlink(key)
        self.referee.forget_link(key)
        if key not in self.known():
            self.presence.forget(key)

    def tick(self, clock: float) -> None:
        self.presence.tick(clock, self.pause.on)
        self._should_regroup = True

    def receive(self, sender: Key, frame: bytes) -> None:
        """Raises `Malformed` if the link should be cut."""
        self.presence.note_frame(sender)
        message = decode(frame, Message)
        self._should_regroup |= not isinstance(message, Slip)
        match message:
            case Signed() as signed if signed.key != self.key and (
                signed.key == sender or signed.key in self.known()
            ):
                self._hear(signed)
            case Reveal(slots) if sender in self.ledger.charter.members:
                self.stepper.reveals[sender] = slots
            case Ballot(signature) if sender in self.ledger.charter.members:
                self.stepper.ballots[sender] = signature
            case CatchUp(entries):
                for entry in acceptable(entries, sender, self.ledger, self.regrouper, self.is_follower):
                    self._record(entry)
            case Exhibit() as exhibit if self.ledger.charter.entitles(sender):
                self.referee.examine(exhibit, self.stepper.pending)

    def known(self) -> frozenset[Key]:
        """The peers of this race, as against passers-by."""
        known, proposal = self.ledger.charter.known, self.regrouper.proposal
        return known.union(proposal.members) if proposal else known

    def last_addresses(self) -> dict[Key, tuple[str, ...]]:
        return dict(self._memory.addresses)

    def _hear(self, signed: Signed) -> None:
        status: Status = decode(signed.body, Status)
        if not self.presence.is_news(signed.key, status):
            return
        signed.check(self.ledger.context)
        epoch = max(self._memory.promised, self.ledger.charter.epoch)
        if (
            max(status.promised.number - epoch.number, status.pause.changes - self.pause.changes)
            > LONGEST_LEAP
        ):
            raise Malformed("a counter that has leapt")
        self.presence.hear(signed, status)
        self.stepper.hear(signed.key, status)
        if self.regrouper.trusts(signed.key):
            self.referee.observe(signed, status, self.stepper.pending)
            self.goodbyes.collect(status.goodbyes)
            self.pause = max(self.pause, status.pause)
            if (signed.key, status.addresses) not in self._memory.addresses:
                self._memory.addresses = (*(self.last_addresses() | {signed.key: status.addresses}).items(),)

    # Where the game stands

    @property
    def stage(self) -> Stage:
        """The stage of the step under way."""
        if self.is_over:
            return Stage.OVER
        return self.stepper.stage if self.is_playing else Stage.SUSPENDED

    @property
    def step(self) -> int:
        """The index of the step under way, which is the number of final steps."""
        return len(self.ledger.steps)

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
        return self.regrouper.playing

    @property
    def mismatch(self) -> Mismatch[Checkpoint] | None:
        return self.stepper.mismatch

    @property
    def running_time(self) -> float:
        """Seconds since the first tick. A gap between two ticks counts as `LONGEST_TICK` at most."""
        return self.presence.now

    @property
    def unpaused_time(self) -> float:
        """The running time without the breaks. The grace time is measured by it."""
        return self.presence.patience

    @property
    def is_paused(self) -> bool:
        return self.pause.on

    @property
    def paused_by(self) -> Key | None:
        """The peer that began the break, if there is one now."""
        return self.pause.by if self.pause.on else None

    def owed(self) -> list[int]:
        """This peer's seats that have no seal yet. Unlike `unsealed`, also while play is suspended."""
        return self.stepper.unsealed()

    def is_behind(self) -> bool:
        """Whether another player has a longer record, so that the step under way here is already final."""
        return any(status.steps > self.step for status in self.regrouper.group().values())

    def has_retired(self) -> bool:
        """Whether this peer has said goodbye, and asked that no bot play on for it."""
        goodbye = self.goodbyes.said.get(self.key)
        return bool(goodbye and goodbye.retire)

    # The other peers

    def trusts(self, key: Key) -> bool:
        """Whether that peer is a player of this game, and is neither barred nor known to have cheated."""
        return self.regrouper.trusts(key)

    def has_company(self) -> bool:
        """Whether another player is in touch, with whom a charter could be made."""
        return bool(self.regrouper.group())

    def has_gone(self, key: Key) -> bool:
        """Whether that peer's last word was that it is closing. If it just fell silent, it has not."""
        status = self.presence.status_of(key)
        return bool(status and status.gone)

    def notes(self) -> dict[Key, str]:
        """What each other peer has last passed to `set_note`."""
        return {key: heard.status.note for key, heard in self.presence.heard.items()}

    def set_note(self, note: str) -> None:
        """Shares the game's own state, such as chat, with every peer. It replaces the note before."""
        self.note = note

    def set_private_note(self, note: str) -> None:
        """Stores the game's own secrets as `PrivateState.note`. They are never sent."""
        self._memory.note = note

    def set_addresses(self, addresses: tuple[str, ...]) -> None:
        """Tells the others where this peer listens. They store that, and find it in `last_addresses`."""
        self.addresses = addresses

    # Taking a seat in a game that has begun

    def ask_for_seat(self, seat: int | None, name: str = "", person: Key | None = None) -> None:
        """Asks the members for a seat whose player is not there. `None` withdraws the request."""
        self.wish = None if seat is None else Wish(seat, name, person)

    @property
    def asked_for(self) -> int | None:
        return self.wish.seat if self.wish else None

    def seat_requests(self) -> dict[Key, int]:
        """Who asks for which seat, in the order of their keys. Empty unless this peer can `let_in`."""
        in_touch = sorted(self.presence.in_touch.items()) if self.is_playing else []
        return {key: status.wish.seat for key, status in in_touch if status.wish}

    # When the table has split into two games

    def diverged(self) -> tuple[Key, ...]:
        """The players who can be heard, and are playing another game that began as this one."""
        return self.regrouper.forks.diverged()

    def has_declined(self, key: Key) -> bool:
        """Whether this peer has refused that peer's charter or steps. It still holds after the end."""
        return key in self.regrouper.forks.declined

    def state_for_other_game(self) -> PrivateState:
        """What a new `Peer` with an empty record needs of this one, in order to `follow_other_game`."""
        old = self._memory
        return PrivateState(old.secret_key, old.process, old.promised, addresses=old.addresses)

    def follow_other_game(self) -> None:
        """Takes whichever charters the others send, until this peer is a member again."""
        self.is_follower = True

    # The people at this peer

    def mark_irrevocable(self, step: int, seat: int) -> None:
        """Stores that a seat has done something before sealing, which a restart must not undo."""
        kept = tuple(mark for mark in self._memory.bound if mark[0] == step and mark[1] != seat)
        self._memory.bound = (*kept, (step, seat))

    def is_irrevocable(self, step: int, seat: int) -> bool:
        return (step, seat) in self._memory.bound

    def unsealed(self) -> list[int]:
        """The seats for which this peer should now call `answer`."""
        return self.stepper.unsealed() if self.regrouper.playing and not self.ledger.over else []

    def sealed(self) -> set[int]:
        """The seats that have answered, as far as anyone can tell."""
        views = [self.stepper.pending.slots, *(each.slots for each in self.stepper.statuses.values())]
        return {seat for slots in views for seat, slot in enumerate(slots) if slot}

    def offences(self) -> dict[Key, Offence]:
        return {bar.key: bar.offence for bar in (*self.regrouper.bars(), *self.ledger.charter.barred)}

    def answer(self, seat: int, answer: str) -> None:
        if seat in self.unsealed():
            self.stepper.seal(seat, answer)

    def set_paused(self, paused: bool) -> None:
        if paused != self.pause.on and self.ledger.charter.entitles(self.key):
            self.pause = Pause(self.pause.changes + 1, self.key)

    def step_back(self, retire: bool = False) -> None:
        """Says goodbye, and stays to watch."""
        if self.ledger.charter.entitles(self.key):
            self.goodbyes.say(retire)
        self.watching = True
        self.regrouper.intent = None
        self.regrouper.withdraw()

    def leave(self, retire: bool = False) -> None:
        self.step_back(retire)
        self._gone = True

    def let_in(self, key: Key) -> None:
        status = self.presence.status_of(key)
        if status and status.wish and self.regrouper.playing:
            self.regrouper.intent = Intent(admission=Admission(key, status.wish))

    def go_on_without_them(self) -> None:
        hold = self.stall()
        if hold and hold.reason == "diverged":
            self.regrouper.forks.ignored = hold.keys
        if hold and hold.can_go_on:
            offence = hold.reason if hold.reason == "slow" or hold.reason == "mismatch" else None
            bars = tuple(Bar(key, offence) for key in hold.keys) if offence else ()
            self.regrouper.intent = Intent(bars, forced=True)
            self.watching = False

    def stall(self) -> Stall | None:
        """Why play waits, if it is for more than the usual answers."""
        if self.ledger.over:
            return None
        waited = self.presence.patience - self._waiting_since
        return why_waiting(self.key, self.ledger.charter, self.regrouper, self.stepper, self.watching, waited)

    hold = stall  # its name in release 0.3.0

    def everyone_has_the_result(self) -> bool:
        """Or has had the grace time in which to get it."""
        statuses = map(
            self.presence.status_of, {*self.ledger.charter.members, *self.presence.recent} - {self.key}
        )
        done = all(each and (each.gone or each.steps == len(self.ledger.steps)) for each in statuses)
        return self.ledger.over and (done or self.presence.patience - self._waiting_since >= self.grace)

    # Acting on all that has come in

    def is_gathering(self) -> bool:
        """Whether a flush would leave the step where it is. If so, more frames are worth a short wait."""
        return self.regrouper.playing and not self.ledger.over and self.stepper.is_gathering()

    def flush(self) -> Output[Checkpoint]:
        while entry := self._advance():
            self._record(entry)
        has_opened = self.regrouper.playing and self.stepper.pending.opened
        if self._should_regroup and self._suspicion.is_overdue(self.ledger.charter, has_opened):
            self.regrouper.withholders = self.stepper.unopened() - {self.key}
        self._should_regroup = False
        entries = self.ledger.entries[self._entries_stored :]
        self._entries_stored += len(entries)
        changed = self._memory != self._stored
        if changed:
            self._stored = copy(self._memory)
        return Output(entries, self._stored if changed else None, self._sends(), self._showing.take())

    def _advance(self) -> Entry | None:
        if self.ledger.over or self._gone:
            return None
        if self.regrouper.playing:
            if step := self.stepper.advance():
                return step
            if mismatch := self.stepper.mismatch:
                self._showing.add_what_matched(mismatch)
            if not self._should_regroup and not self.regrouper.intent:
                return None
        self.regrouper.consider(self.watching)
        return self.regrouper.advance(self._status()) if self.regrouper.proposal else None

    def _record(self, entry: Entry) -> None:
        before = self.ledger.charter
        self.ledger.add(entry)
        if isinstance(entry, SignedStep):
            self._showing.add_final(self._playthrough.commit(entry.step))
        else:
            self.regrouper.adopt(before)
            if self.regrouper.playing:
                self.watching, self.is_follower, self.wish = False, False, None
        # Or a member could stall for ever, by asking for one charter after another.
        if isinstance(entry, SignedStep) or not entry.charter.repeats(before):
            self._waiting_since = self.presence.patience
        self._suspicion = Suspicion(self.presence, self.grace)
        self.stepper.begin()
        self.regrouper.withholders = set()
        self.referee.begin_step()

    def _status(self) -> Status:
        ledger, regrouper, memory = self.ledger, self.regrouper, self._memory
        return Status(
            number=self._speaker.number,
            hears=self.presence.hears(),
            links=self.presence.live_links(),
            steps=len(ledger.steps),
            head=ledger.head,
            charter=ledger.charter.epoch,
            diverged=regrouper.forks.seen(),
            playing=regrouper.playing,
            slots=self.stepper.published(regrouper.playing),
            opened=self.stepper.pending.opened,
            vote=self.stepper.vote,
            promised=memory.promised,
            proposal=regrouper.proposal,
            signature=regrouper.signature,
            signed=memory.signed,
            goodbyes=memory.goodbyes,
            watching=self.watching,
            gone=self._gone,
            wish=self.wish,
            pause=self.pause,
            addresses=self.addresses,
            note=self.note,
        )

    def _sends(self) -> list[tuple[Key, bytes]]:
        if not (links := self.presence.links):
            return []
        rare = [(link, encode(message)) for link, message in (*self.referee.due(links), *self._tutor.due())]
        return self._speaker.due(self._status(), self.known()) + rare
