"""One step: seal, open, apply, check."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Generic, NamedTuple

from msgspec.structs import replace

from net.hashing import Hash
from net.identity import Identity, Key, is_signature
from net.membership.presence import Presence
from net.messages import Pending, PrivateState, Secret, Status, Vote
from net.record.entries import Opening, SignedStep, Slot, Slots, Step, openings_in, seals_in
from net.record.ledger import Ledger
from net.step.game_driver import Checkpoint, Playthrough, Trial
from net.step.stages import TRANSITIONS, Stage, Trigger

Nonces = Callable[[int, int], Hash]  # for a step and a seat


class Mismatch(NamedTuple, Generic[Checkpoint]):
    """A step for which the members got different hashes."""

    step: Step  # what this peer made of it
    checkpoints: Sequence[Checkpoint]
    matched: int  # the number of checkpoints on which all agree
    dissenters: tuple[Key, ...]

    @property
    def trial(self) -> Trial[Checkpoint]:
        return Trial(self.step, self.checkpoints)


class Stepper(Generic[Checkpoint]):
    def __init__(
        self,
        identity: Identity,
        memory: PrivateState,
        ledger: Ledger,
        presence: Presence,
        playthrough: Playthrough[Checkpoint],
        nonces: Nonces,
    ) -> None:
        self._identity, self._memory, self._ledger = identity, memory, ledger
        self._presence, self._playthrough, self._nonces = presence, playthrough, nonces
        self._me = identity.key
        self.vote: Vote | None = None  # outlives its step, for those who have yet to see it
        self.pending: Pending
        self.stage: Stage
        self.begin()
        stored = memory.pending
        if stored and (stored.epoch, stored.index) == (self.pending.epoch, self.pending.index):
            self.pending = stored
            self.stage = Stage.OPENING if stored.opened else Stage.SEALING

    def begin(self) -> None:
        """Starts from what the record says, after a new step or a new charter."""
        charter, index = self._ledger.charter, len(self._ledger.steps)
        if charter.after == index and charter.slots:
            self.pending = Pending(charter.epoch, index, charter.slots, charter.opened)
        else:
            self.pending = Pending(charter.epoch, index, (None,) * len(charter.seats))
        self.stage = Stage.OPENING if self.pending.opened else Stage.SEALING
        self.mismatch: Mismatch[Checkpoint] | None = None
        self._trial: Trial[Checkpoint]  # from CHECKING on
        self._signatures: dict[Key, bytes] = {}
        self.reveals: dict[Key, Slots] = {}  # unchecked, as the ballots are
        self.ballots: dict[Key, bytes] = {}
        self.statuses: dict[Key, Status] = {}  # the other members', if they speak of this step
        self._votes: dict[Key, Vote] = {}
        for key, heard in self._presence.heard.items():
            self.hear(key, heard.status)

    def hear(self, key: Key, status: Status) -> None:
        """Takes a peer's newest status."""
        pending, vote = self.pending, status.vote
        self.statuses.pop(key, None)
        self._votes.pop(key, None)
        if key not in self._ledger.charter.members:
            return
        step = (pending.epoch, pending.index)
        if (status.charter, status.steps) == step and len(status.slots) == len(pending.slots):
            self.statuses[key] = status
        if vote and (vote.epoch, vote.index) == step:
            self._votes[key] = vote

    def unsealed(self) -> list[int]:
        """Our seats that still owe an answer."""
        seats = zip(self._ledger.charter.seats, self.pending.slots, strict=True)
        return [seat for seat, (tenure, slot) in enumerate(seats) if tenure.owner == self._me and not slot]

    def seal(self, seat: int, answer: str) -> None:
        index = self.pending.index
        opening = Opening(answer, self._nonces(index, seat))
        kept = tuple(secret for secret in self._memory.secrets if secret.index == index)
        self._memory.secrets = (*kept, Secret(index, seat, opening))
        self._put(seat, Slot(self._me, opening.seal(self._ledger.context, index, seat)))
        self._memory.pending = self.pending

    def published(self, playing: bool) -> Slots:
        """In play, a peer speaks only for itself and of what it opened against. Otherwise it reports all."""
        if not playing:
            return self.pending.slots
        return tuple(
            slot
            if not slot or slot.by == self._me
            else Slot(slot.by, slot.seal)
            if self.pending.opened
            else None
            for slot in self.pending.slots
        )

    def advance(self) -> SignedStep | None:
        """Goes as far as the members' statuses allow, and returns the step once it is final."""
        while (trigger := self._work()) and trigger in TRANSITIONS[self.stage]:
            self.stage = TRANSITIONS[self.stage][trigger]
            match self.stage:
                case Stage.OPENING:
                    self.pending = self._memory.pending = replace(self.pending, opened=True)
                case Stage.CHECKING:
                    self._apply()
                case Stage.FINAL:
                    return self._signed_step()
        return None

    def _work(self) -> Trigger | None:
        """Takes in what the present stage waits for, and says whether that ends it."""
        match self.stage:
            case Stage.SEALING:
                self._collect_seals()
                self._collect_openings()
                return Trigger.ALL_SEALED if self._all_sealed() else None
            case Stage.OPENING:
                self._collect_openings()
                self._open_own()
                return None if self.unopened() or self.out_of_step() else Trigger.ALL_OPENED
            case _:
                return self._count_votes()

    def unopened(self) -> set[Key]:
        return {slot.by for slot in self.pending.slots if slot and not slot.opening and not slot.forfeited}

    def out_of_step(self) -> set[Key]:
        """Members who have not opened against the same seals as we have."""
        seals = seals_in(self.pending.slots)
        agreeing = {key for key, slots in self._opened().items() if seals_in(slots) == seals}
        return set(self._ledger.charter.members) - agreeing - {self._me}

    def awaited(self) -> set[Key]:
        """Whose move it is."""
        charter = self._ledger.charter
        if self.stage in (Stage.CHECKING, Stage.MISMATCH):
            return set(charter.members) - set(self._signatures)
        if self.stage is Stage.OPENING:
            return self.unopened() or self.out_of_step()
        return {
            tenure.owner for tenure, slot in zip(charter.seats, self.pending.slots, strict=True) if not slot
        }

    def is_gathering(self) -> bool:
        """Whether this peer has done its part, and what has come in since is not yet enough to go on."""
        charter, pending = self._ledger.charter, self.pending
        if self.stage in (Stage.CHECKING, Stage.MISMATCH):
            return not {*self._signatures, *self.ballots, *self._votes}.issuperset(charter.members)
        if pending.opened:
            return len(self._opened()) < len(charter.members) - 1
        statuses = self.statuses
        owing = {
            tenure.owner
            for seat, tenure in enumerate(charter.seats)
            if not (pending.slots[seat] or (tenure.owner in statuses and statuses[tenure.owner].slots[seat]))
        }
        return bool(owing) and self._me not in owing

    def _all_sealed(self) -> bool:
        return all(self.pending.slots)

    def _put(self, seat: int, slot: Slot) -> None:
        slots = self.pending.slots
        self.pending = replace(self.pending, slots=(*slots[:seat], slot, *slots[seat + 1 :]))

    def _opened(self) -> dict[Key, Slots]:
        """The slots of each other member that has opened."""
        return self.reveals | {key: each.slots for key, each in self.statuses.items() if each.opened}

    def _collect_seals(self) -> None:
        for seat, tenure in enumerate(self._ledger.charter.seats):
            if self.pending.slots[seat] or not (status := self.statuses.get(tenure.owner)):
                continue
            if (theirs := status.slots[seat]) and theirs.by == tenure.owner:
                self._put(seat, Slot(theirs.by, theirs.seal))

    def _collect_openings(self) -> None:
        for slots in self._opened().values():
            for seat, theirs in enumerate(slots[: len(self.pending.slots)]):
                if theirs and theirs.opening:
                    self._offer(seat, theirs.opening)

    def _offer(self, seat: int, opening: Opening) -> None:
        slot = self.pending.slots[seat]
        wanted = slot and not slot.opening and not slot.forfeited
        if slot and wanted and opening.seal(self._ledger.context, self.pending.index, seat) == slot.seal:
            self._put(seat, replace(slot, opening=opening))

    def _open_own(self) -> None:
        for secret in self._memory.secrets:
            self._offer(secret.seat, secret.opening)

    def _apply(self) -> None:
        # Whoever sees this step final knows that every member has stored it.
        pending = self._memory.pending = self.pending
        trial = self._trial = self._playthrough.attempt(openings_in(pending.slots))
        self._statement = trial.step.statement(self._ledger.context, pending.epoch)
        self.vote = Vote(
            pending.epoch, pending.index, trial.step.hashes, self._identity.sign(self._statement)
        )
        self._signatures[self._me] = self.vote.signature

    def _signed_step(self) -> SignedStep:
        signatures = tuple(self._signatures[key] for key in self._ledger.charter.members)
        return SignedStep(self.pending.epoch, self._trial.step, signatures)

    def _count_votes(self) -> Trigger | None:
        trial, members, dissent = self._trial, self._ledger.charter.members, {}
        while self.ballots:
            self._count(*self.ballots.popitem())
        for key, vote in sorted(self._votes.items()):
            if vote.hashes != trial.step.hashes:
                dissent[key] = vote.hashes
            else:
                self._count(key, vote.signature)
        if len(self._signatures) == len(members):
            return Trigger.VOTES_AGREE
        if set(members) == {*self._signatures, *dissent}:
            columns = zip(trial.step.hashes, *dissent.values(), strict=False)
            matched = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
            self.mismatch = Mismatch(trial.step, trial.checkpoints, matched, tuple(dissent))
            return Trigger.VOTES_DIFFER
        return None

    def _count(self, key: Key, signature: bytes) -> None:
        if key not in self._signatures and is_signature(signature, key, self._statement):
            self._signatures[key] = signature
