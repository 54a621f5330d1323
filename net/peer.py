"""The lockstep core. Frames and the time go in; lines to store, frames to send and checkpoints come out."""

from copy import copy
from typing import Generic, NamedTuple

from net.broadcast import StatusBroadcaster
from net.hashing import LONGEST_LEAP, Malformed, decode, encode
from net.identity import Identity, Key, Signed
from net.membership.goodbyes import Goodbyes
from net.membership.presence import Presence
from net.membership.stalls import Hold, why_waiting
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
from net.record.entries import Bar, Entry, Offence, SignedStep
from net.record.ledger import Ledger
from net.record.sync import CatchUpSender, acceptable
from net.step.cheating import Referee
from net.step.commit_reveal import Nonces, Stepper
from net.step.game_driver import Checkpoint, NewGame, Playthrough, Shown
from net.step.showing import Showing
from net.step.withholding import Suspicion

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

    # The people at this peer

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
        hold = self.hold()
        if hold and hold.reason == "diverged":
            self.regrouper.forks.ignored = hold.keys
        if hold and hold.can_go_on:
            offence = hold.reason if hold.reason == "slow" or hold.reason == "mismatch" else None
            bars = tuple(Bar(key, offence) for key in hold.keys) if offence else ()
            self.regrouper.intent = Intent(bars, forced=True)
            self.watching = False

    def hold(self) -> Hold | None:
        if self.ledger.over:
            return None
        waited = self.presence.patience - self._waiting_since
        return why_waiting(self.key, self.ledger.charter, self.regrouper, self.stepper, self.watching, waited)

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
