"""What a peer stores, and when."""

from copy import copy

from net.entries import Entry, SignedStep, openings_in
from net.ledger import Ledger
from net.messages import Memory


class Scribe:
    def __init__(self, ledger: Ledger, memory: Memory) -> None:
        self._ledger, self._memory = ledger, memory
        self._entries_stored, self._stored = len(ledger.entries), copy(memory)

    def due(self, only_shows: bool) -> tuple[list[Entry], Memory | None]:
        """The new entries, and the memory if it has changed.

        A step whose openings are on disk would be played again just so after a crash.
        So it is shown without waiting for the disk a second time, and is stored by the next call.
        """
        entries, changed = self._ledger.entries[self._entries_stored :], self._memory != self._stored
        if only_shows and not changed and all(map(self._is_safe, entries)):
            return [], None
        self._entries_stored += len(entries)
        if changed:
            self._stored = copy(self._memory)
        return entries, self._stored if changed else None

    def _is_safe(self, entry: Entry) -> bool:
        if not isinstance(entry, SignedStep) or not (kept := self._stored.pending):
            return False
        step = entry.step
        return (kept.epoch, kept.index, openings_in(kept.slots)) == (entry.epoch, step.index, step.openings)
