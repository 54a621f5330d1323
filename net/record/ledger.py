"""The record in memory."""

from collections.abc import Sequence

from net.hashing import LONGEST_LEAP, Hash, digest, encode
from net.identity import Key, is_signature
from net.record.entries import Charter, Epoch, Founding, RecordEntry, SignedCharter, SignedStep, Step

BYTES_AT_ONCE = 150_000  # limits a catch-up message, since every neighbour may send one


class Ledger:
    """A game's record. It holds only what every member has signed, so nothing in it is ever undone."""

    def __init__(self, founding: Founding) -> None:
        self.founding = founding
        self.context = digest(encode(founding))  # every signature covers it
        self.entries: list[RecordEntry] = []
        self.steps: list[Step] = []
        self.head: Hash = ""  # the last hash of the last step
        self.heads = {self.head: 0}  # each head that the record has had, and after how many steps
        self.charter = founding.first_charter()  # the newest
        self.charters: dict[Epoch, Charter] = {}
        self.pardoned: dict[Key, Epoch] = {}  # when each barred peer was last let in again

    @property
    def over(self) -> bool:
        return bool(self.steps) and self.steps[-1].last

    @property
    def all_charters(self) -> tuple[Charter, ...]:
        """In order, from the founders' on."""
        return (self.founding.first_charter(), *self.charters.values())

    def contains(self, steps: int, head: Hash) -> bool:
        """Whether a record with so many steps and that head is the beginning of this one."""
        return self.heads.get(head) == steps

    def has(self, entry: RecordEntry) -> bool:
        """Whether the record has the entry, or has gone past its place."""
        if isinstance(entry, SignedStep):
            return entry.step.index < len(self.steps)
        return entry.charter.epoch <= self.charter.epoch

    def fits(self, entry: RecordEntry) -> bool:
        """Whether the entry can come next."""
        seats = len(self.founding.holders)
        if isinstance(entry, SignedStep):
            step = entry.step
            return (
                (step.index, step.follows, len(step.openings)) == (len(self.steps), self.head, seats)
                and not self.over
                and (not step.again or (bool(self.steps) and self.steps[-1].snapshot is None))
                and entry.epoch in self.charters
                and (entry.epoch == self.charter.epoch or self.charter.carries(step))
            )
        charter = entry.charter
        return (
            self.charter.epoch < charter.epoch
            and charter.epoch.number <= self.charter.epoch.number + LONGEST_LEAP
            and self.contains(charter.after, charter.head)
            and all(map(charter.carries, self.steps[charter.after :]))
            and len(charter.seats) == len(charter.slots) == seats
            and all(seat.owner in charter.members for seat in charter.seats)
        )

    def signers(self, entry: RecordEntry) -> Sequence[Key]:
        return (entry.charter if isinstance(entry, SignedCharter) else self.charters[entry.epoch]).members

    def is_proved(self, entry: RecordEntry) -> bool:
        """Whether every member has signed the entry, which must fit."""
        if isinstance(entry, SignedCharter):
            statement = entry.charter.statement(self.context)
        else:
            statement = entry.step.statement(self.context, entry.epoch)
        signers = self.signers(entry)
        return len(signers) == len(entry.signatures) and all(
            is_signature(signature, key, statement)
            for signature, key in zip(entry.signatures, signers, strict=True)
        )

    def add(self, entry: RecordEntry) -> None:
        self.entries.append(entry)
        if isinstance(entry, SignedStep):
            self.steps.append(entry.step)
            self.head = entry.step.hashes[-1]
            self.heads[self.head] = len(self.steps)
            return
        charter = entry.charter
        self.pardoned |= {key: charter.epoch for key in charter.members if self.charter.bars(key)}
        self.charter = self.charters[charter.epoch] = charter

    def missing_from(self, steps: int, epoch: Epoch) -> tuple[RecordEntry, ...]:
        """The next entries for a peer that has so many steps, and the charter of that epoch."""
        news, size = [], 0
        for entry in self.entries:
            if entry.step.index >= steps if isinstance(entry, SignedStep) else entry.charter.epoch > epoch:
                news.append(entry)
                if (size := size + len(encode(entry))) > BYTES_AT_ONCE:
                    break
        return tuple(news)
