"""One step of a game: seal, open, apply and check."""

from collections.abc import Callable
from itertools import takewhile
from typing import Generic

from msgspec.structs import replace

from net.hashing import Hash
from net.identity import Identity, Key, is_signature
from net.membership.presence import Presence
from net.messages import Status, Vote
from net.record.entries import Opening, SignedStep, Slot, Slots, openings_in, seals_in
from net.record.ledger import Ledger
from net.record.private_state import PendingStep, PrivateState, Secret
from net.step.game_driver import Checkpoint, GameDriver, Mismatch, Trial
from net.step.stages import TRANSITIONS, Stage, Trigger

Nonces = Callable[[int, int], Hash]  # gives the nonce for a step and a seat


class CommitReveal(Generic[Checkpoint]):
    """The step under way at this peer. The other members' statuses move it through the `Stage`s.

    Each seat first sends only a hash of its answer, the seal. The answers are opened once every seat has
    sealed, so nobody can choose with knowledge of another's choice.
    """

    def __init__(
        self,
        identity: Identity,
        private: PrivateState,
        ledger: Ledger,
        presence: Presence,
        driver: GameDriver[Checkpoint],
        nonces: Nonces,
    ) -> None:
        self._identity, self._private, self._ledger = identity, private, ledger
        self._presence, self._driver, self._nonces = presence, driver, nonces
        self._me = identity.key
        self.vote: Vote | None = None  # outlives its step, for those who have yet to see it
        self._trial: Trial[Checkpoint]  # set on entering CHECKING
        self.begin(private.pending)

    def begin(self, stored: PendingStep | None = None) -> None:
        """Starts the step that follows the record, or takes it up from what an earlier process stored."""
        charter, index = self._ledger.charter, len(self._ledger.steps)
        if stored and (stored.epoch, stored.index) == (charter.epoch, index):
            self.pending = stored
        elif charter.after == index and charter.slots:
            self.pending = PendingStep(charter.epoch, index, charter.slots, charter.opened)
        else:
            self.pending = PendingStep(charter.epoch, index, (None,) * len(charter.seats))
        self.stage = Stage.OPENING if self.pending.opened else Stage.SEALING
        self.mismatch: Mismatch[Checkpoint] | None = None
        self._statuses: dict[Key, Status] = {}  # the other members', if they are about this step
        self._votes: dict[Key, Vote] = {}
        self._signatures: dict[Key, bytes] = {}  # from the votes that agree with ours
        for key, heard in self._presence.heard.items():
            self.hear(key, heard.status)

    def hear(self, key: Key, status: Status) -> None:
        """Takes a peer's newest status."""
        pending, vote = self.pending, status.vote
        self._statuses.pop(key, None)
        self._votes.pop(key, None)
        if key not in self._ledger.charter.members:
            return
        step = (pending.epoch, pending.index)
        if (status.charter, status.steps) == step and len(status.slots) == len(pending.slots):
            self._statuses[key] = status
        if vote and (vote.epoch, vote.index) == step:
            self._votes[key] = vote

    def seal(self, seat: int, answer: str) -> None:
        index = self.pending.index
        opening = Opening(answer, self._nonces(index, seat))
        kept = tuple(secret for secret in self._private.secrets if secret.index == index)
        self._private.secrets = (*kept, Secret(index, seat, opening))
        self._put(seat, Slot(self._me, opening.seal(self._ledger.context, index, seat)))
        self._private.pending = self.pending

    def advance(self) -> SignedStep | None:
        """Goes as far as the members' statuses allow, and returns the step once it is final."""
        while (trigger := self._work()) and trigger in TRANSITIONS[self.stage]:
            self.stage = TRANSITIONS[self.stage][trigger]
            match self.stage:
                case Stage.OPENING:
                    self.pending = self._private.pending = replace(self.pending, opened=True)
                case Stage.CHECKING:
                    self._apply()
                case Stage.FINAL:
                    return self._signed_step()
        return None

    def _work(self) -> Trigger | None:
        """Takes in what the present stage waits for, and returns the trigger if all of it has come."""
        match self.stage:
            case Stage.SEALING:
                self._collect_seals()
                self._collect_openings()
                return Trigger.ALL_SEALED if self._all_sealed() else None
            case Stage.OPENING:
                self._collect_openings()
                self._open_own()
                return None if self.unopened() or self._out_of_step() else Trigger.ALL_OPENED
            case _:
                return self._count_votes()

    # Where the step stands

    def unsealed(self) -> list[int]:
        """This peer's seats that still owe an answer."""
        seats = zip(self._ledger.charter.seats, self.pending.slots, strict=True)
        return [seat for seat, (each, slot) in enumerate(seats) if each.owner == self._me and not slot]

    def sealed(self) -> set[int]:
        """The seats for which any member reports a seal."""
        reports = [self.pending.slots, *(each.slots for each in self._statuses.values())]
        return {seat for slots in reports for seat, slot in enumerate(slots) if slot}

    def unopened(self) -> set[Key]:
        """The peers that have sealed an answer, and not opened it."""
        return {slot.by for slot in self.pending.slots if slot and not slot.opening and not slot.forfeited}

    def awaited(self) -> set[Key]:
        """The peers for which the present stage waits."""
        charter = self._ledger.charter
        match self.stage:
            case Stage.SEALING:
                seats = zip(charter.seats, self.pending.slots, strict=True)
                return {each.owner for each, slot in seats if not slot}
            case Stage.OPENING:
                return self.unopened() or self._out_of_step()
            case _:
                return set(charter.members) - set(self._signatures)

    def published(self, playing: bool) -> Slots:
        """The slots for this peer's status.

        In play they are its own, and once it has opened also the seals that it opened against. During a
        change of charter it reports all that it holds.
        """

        def in_play(slot: Slot | None) -> Slot | None:
            if not slot or slot.by == self._me:
                return slot
            return Slot(slot.by, slot.seal) if self.pending.opened else None

        return tuple(map(in_play, self.pending.slots)) if playing else self.pending.slots

    # Sealing

    def _collect_seals(self) -> None:
        for seat, assignment in enumerate(self._ledger.charter.seats):
            if self.pending.slots[seat] or not (status := self._statuses.get(assignment.owner)):
                continue
            if (theirs := status.slots[seat]) and theirs.by == assignment.owner:
                self._put(seat, Slot(theirs.by, theirs.seal))

    def _all_sealed(self) -> bool:
        return all(self.pending.slots)

    def _put(self, seat: int, slot: Slot) -> None:
        slots = self.pending.slots
        self.pending = replace(self.pending, slots=(*slots[:seat], slot, *slots[seat + 1 :]))

    # Opening

    def _opened(self) -> dict[Key, Slots]:
        """The slots of each other member that has opened."""
        return {key: each.slots for key, each in self._statuses.items() if each.opened}

    def _out_of_step(self) -> set[Key]:
        """The members that have not opened against the same seals as this peer."""
        seals = seals_in(self.pending.slots)
        agreeing = {key for key, slots in self._opened().items() if seals_in(slots) == seals}
        return set(self._ledger.charter.members) - agreeing - {self._me}

    def _collect_openings(self) -> None:
        for slots in self._opened().values():
            for seat, theirs in enumerate(slots):
                if theirs and theirs.opening:
                    self._open_if_it_fits(seat, theirs.opening)

    def _open_own(self) -> None:
        for secret in self._private.secrets:
            self._open_if_it_fits(secret.seat, secret.opening)

    def _open_if_it_fits(self, seat: int, opening: Opening) -> None:
        slot = self.pending.slots[seat]
        wanted = slot and not slot.opening and not slot.forfeited
        if slot and wanted and opening.seal(self._ledger.context, self.pending.index, seat) == slot.seal:
            self._put(seat, replace(slot, opening=opening))

    # Checking

    def _apply(self) -> None:
        # The openings are stored before the vote goes out, so every member has those of a final step.
        pending = self._private.pending = self.pending
        self._trial = self._driver.attempt(openings_in(pending.slots))
        self._statement = self._trial.step.statement(self._ledger.context, pending.epoch)
        signature = self._signatures[self._me] = self._identity.sign(self._statement)
        self.vote = Vote(pending.epoch, pending.index, self._trial.step.hashes, signature)

    def _count_votes(self) -> Trigger | None:
        step, members, dissent = self._trial.step, self._ledger.charter.members, {}
        for key, vote in sorted(self._votes.items()):
            if vote.hashes != step.hashes:
                dissent[key] = vote.hashes
            elif key not in self._signatures and is_signature(vote.signature, key, self._statement):
                self._signatures[key] = vote.signature
        if len(self._signatures) == len(members):
            return Trigger.VOTES_AGREE
        if set(members) != {*self._signatures, *dissent}:
            return None
        columns = zip(step.hashes, *dissent.values(), strict=False)
        matched = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
        self.mismatch = Mismatch(step, self._trial.checkpoints, matched, tuple(dissent))
        return Trigger.VOTES_DIFFER

    def _signed_step(self) -> SignedStep:
        signatures = tuple(self._signatures[key] for key in self._ledger.charter.members)
        return SignedStep(self.pending.epoch, self._trial.step, signatures)
