"""The parts of a peer, and how a frame, a tick and a flush pass through them."""

from copy import copy
from typing import Generic, NamedTuple

from net.broadcast import StatusBroadcaster
from net.hashing import LONGEST_LEAP, Malformed, decode, encode
from net.identity import Identity, Key, Signed
from net.membership.claims import People
from net.membership.goodbyes import Goodbyes
from net.membership.presence import Presence
from net.membership.stops import Stops
from net.membership.view_change import ViewChange
from net.messages import CatchUp, Evidence, Message, Pause, Status
from net.record.entries import RecordEntry, SignedStep
from net.record.ledger import Ledger
from net.record.private_state import PrivateState
from net.record.sync import CatchUpSender, acceptable_entries
from net.step.cheating import CheatDetector, WithholdingTimer
from net.step.commit_reveal import CommitReveal, Nonces
from net.step.game_driver import Checkpoint, GameDriver, NewGame, Shown, ShowQueue


class Output(NamedTuple, Generic[Checkpoint]):
    """What to do after a flush, in this order. Nothing may be sent or shown before the rest is stored."""

    entries: list[RecordEntry]  # to append to the record
    memory: PrivateState | None  # to store, if it has changed
    sends: list[tuple[Key, bytes]]
    shown: list[Shown[Checkpoint]]


class Core(Generic[Checkpoint]):
    """The inside of a `Peer`. It passes each message to the part that needs it, and gathers their output."""

    def __init__(
        self,
        ledger: Ledger,
        private: PrivateState,
        new_game: NewGame[Checkpoint],
        nonces: Nonces,
        grace: float,
        people: People,
    ) -> None:
        self.ledger, self.private = ledger, private
        self._stored_private, self._stored_entries = copy(private), len(ledger.entries)
        private.process += 1
        identity = Identity(private.secret_key)
        self.key = identity.key

        self._driver = GameDriver(new_game)
        self._to_show = ShowQueue([self._driver.commit(step) for step in ledger.steps])
        self.presence = Presence(self.key)
        self.goodbyes = Goodbyes(identity, private, ledger)
        self.stops = Stops(private, ledger, self.presence)
        self._detector = CheatDetector(self.key, ledger)
        self._withholding = WithholdingTimer(self.presence, grace)
        self.step = CommitReveal(identity, private, ledger, self.presence, self._driver, nonces)
        self.view_change = ViewChange(
            identity, private, ledger, self.presence, self._detector, self.goodbyes, grace, people
        )
        self.admissions, self.claims = self.view_change.admissions, self.view_change.claims
        self._broadcaster = StatusBroadcaster(identity, private.process, ledger.context, self.presence)
        self._catch_up = CatchUpSender(ledger, self.presence)

        # What the game and its people have set
        self.note = ""
        self.addresses: tuple[str, ...] = ()
        self.pause = Pause()
        self.watching = False
        self.has_left = False
        self.follows_other_game = False

        self._progress_at = 0.0

    @property
    def waited(self) -> float:
        """The unpaused time since the game last moved on."""
        return self.presence.unpaused_time - self._progress_at

    @property
    def gone(self) -> bool:
        return self.has_left or self.stops.is_closing

    def known(self) -> frozenset[Key]:
        proposed = proposal.members if (proposal := self.view_change.proposal) else ()
        return self.ledger.charter.known.union(proposed, (each.key for each in self.admissions.all_granted()))

    def mark_irrevocable(self, step: int, seat: int) -> None:
        kept = tuple(mark for mark in self.private.irrevocable if mark[0] == step and mark[1] != seat)
        self.private.irrevocable = (*kept, (step, seat))

    # Input

    def link(self, key: Key) -> None:
        self.presence.link(key)
        self._forget_what_was_sent(key)

    def unlink(self, key: Key) -> None:
        self.presence.unlink(key)
        self._forget_what_was_sent(key)
        if key not in self.known():
            self.presence.forget(key)

    def _forget_what_was_sent(self, key: Key) -> None:
        """The last frames on an old link may have been lost, so a new link is told everything again."""
        self._broadcaster.forget_link(key)
        self._detector.forget_link(key)

    def tick(self, clock: float) -> None:
        self.presence.tick(clock, self.pause.on)

    def receive(self, sender: Key, frame: bytes) -> bool:
        self.presence.note_frame(sender)
        match decode(frame, Message):
            case Signed(key) as signed if key != self.key and (key == sender or key in self.known()):
                before = self.presence.recent.get(key)
                self._take_status(signed)
                return not (before and self.presence.repeats(key, before))
            case CatchUp(entries):
                for entry in acceptable_entries(
                    entries, sender, self.ledger, self.view_change, self.follows_other_game
                ):
                    self._record(entry)
            case Evidence() as evidence if self.ledger.charter.entitles(sender):
                self._detector.examine(evidence, self.step.pending)
        return True

    def _take_status(self, signed: Signed) -> None:
        status: Status = decode(signed.body, Status)
        if not self.presence.is_news(signed.key, status):
            return
        signed.check(self.ledger.context)
        epoch = max(self.private.promised, self.ledger.charter.epoch)
        leap = max(
            status.promised.number - epoch.number,
            status.pause.changes - self.pause.changes,
            status.stop.changes - self.stops.latest.changes,
        )
        if leap > LONGEST_LEAP:
            raise Malformed("a counter that has leapt")
        self.presence.hear(signed, status)
        self.step.hear(signed.key, status)
        if self.view_change.trusts(signed.key):
            self._detector.observe(signed, status, self.step.pending)
            self.goodbyes.collect(status.goodbyes)
            self.pause = max(self.pause, status.pause)
            if status.stop != self.stops.latest and signed.key not in self.view_change.forks.diverged():
                self.stops.hear(signed.key, status)
            addresses = dict(self.private.addresses) | {signed.key: status.addresses}
            self.private.addresses = tuple(addresses.items())
            self._take_irrevocable(signed.key, status)

    def _take_irrevocable(self, key: Key, status: Status) -> None:
        """A seat's mark follows it. Only a peer that drives the seat, or has claimed it, is believed."""
        step = len(self.ledger.steps)
        for seat in status.irrevocable if status.steps == step else ():
            owners = (each.owner for each in self.ledger.charter.seats[seat : seat + 1])
            claimants = (each.peer for each in self.claims.standing() if each.seat == seat)
            if (step, seat) not in self.private.irrevocable and key in (*owners, *claimants):
                self.mark_irrevocable(step, seat)

    # Output

    def flush(self) -> Output[Checkpoint]:
        if self.stops.at_roll_call:
            self._progress_at = self.presence.unpaused_time  # nobody is slow while nothing is asked
            self.stops.join_if_under_way(self.view_change.group().values())
        while entry := self._advance():
            self._record(entry)
        self.claims.drop_outbid()
        has_opened = self.view_change.playing and self.step.pending.opened
        if self._withholding.is_overdue(self.ledger.charter, has_opened):
            self.view_change.withholders = self.step.unopened() - {self.key}

        entries = self.ledger.entries[self._stored_entries :]
        self._stored_entries += len(entries)
        changed = None
        if self.private != self._stored_private:
            changed = self._stored_private = copy(self.private)
        return Output(entries, changed, self._sends(), self._to_show.take())

    def _advance(self) -> RecordEntry | None:
        """Returns the next entry for the record, if the step or a change of charter can be completed now."""
        if self.ledger.over or self.gone:
            return None
        if self.view_change.playing:
            if step := self.step.advance():
                return step
            if mismatch := self.step.mismatch:
                self._to_show.add_what_matched(mismatch)
        if not self.stops.at_roll_call:
            self.view_change.consider(self.watching)
        return self.view_change.advance(self._status()) if self.view_change.proposal else None

    def _record(self, entry: RecordEntry) -> None:
        before = self.ledger.charter
        self.ledger.add(entry)
        if isinstance(entry, SignedStep):
            self._to_show.add_final(self._driver.commit(entry.step))
        else:
            self.view_change.adopt(before)
            if self.view_change.playing:
                self.watching, self.follows_other_game, self.admissions.request = False, False, None
        # A repeated charter is no progress. Otherwise a member could stall for ever by asking for more.
        if isinstance(entry, SignedStep) or not entry.charter.repeats(before):
            self._progress_at = self.presence.unpaused_time
        self.stops.drop_if_lapsed()
        self.step.begin()
        self._detector.begin_step()
        self._withholding.restart()
        self.view_change.withholders = set()

    def _sends(self) -> list[tuple[Key, bytes]]:
        if not (links := self.presence.links):
            return []
        others = (*self._detector.due(links), *self._catch_up.due())
        statuses = self._broadcaster.due(self._status(), self.known())
        return statuses + [(link, encode(message)) for link, message in others]

    def _status(self) -> Status:
        ledger, view_change, private = self.ledger, self.view_change, self.private
        return Status(
            number=self._broadcaster.number,
            hears=self.presence.hears(),
            links=self.presence.live_links(),
            steps=len(ledger.steps),
            head=ledger.head,
            charter=ledger.charter.epoch,
            diverged=view_change.forks.seen(),
            playing=view_change.playing,
            slots=self.step.published(view_change.playing),
            opened=self.step.pending.opened,
            vote=self.step.vote,
            promised=private.promised,
            proposal=view_change.proposal,
            signature=view_change.signature,
            signed=private.signed,
            goodbyes=private.goodbyes,
            watching=self.watching,
            gone=self.gone,
            wish=self.admissions.request,
            admissions=self.admissions.granted,
            pause=self.pause,
            stop=self.stops.latest,
            at_roll_call=self.stops.at_roll_call,
            addresses=self.addresses,
            note=self.note,
            claims=self.claims.made,
            irrevocable=tuple(seat for step, seat in private.irrevocable if step == len(ledger.steps)),
        )
