"""Catching a peer that seals two answers or opens a false one. Its own signed statuses are the proof."""

from collections.abc import Sequence

from net.hashing import Hash, decode
from net.identity import Key, Signed
from net.messages import Exhibit, Pending, Status
from net.record.entries import FIRST_EPOCH, Offence
from net.record.ledger import Ledger


class Referee:
    def __init__(self, me: Key, ledger: Ledger) -> None:
        self._me, self._ledger = me, ledger
        self._proved: dict[Key, tuple[Offence, Status, Exhibit]] = {}
        self._witnesses: dict[tuple[Key, int], tuple[Signed, Status]] = {}  # the first sight of each seal
        self._disputed: list[Exhibit] = []
        self._sent: dict[Key, list[Exhibit]] = {}

    def offenders(self) -> dict[Key, Offence]:
        """Those against whom there is proof, and whom the charter does not yet bar."""
        return {
            key: offence
            for key, (offence, status, _) in self._proved.items()
            if self._ledger.charter.entitles(key) and self._is_unpardoned(key, status)
        }

    def begin_step(self) -> None:
        self._witnesses, self._disputed, self._sent = {}, [], {}

    def forget_link(self, key: Key) -> None:
        self._sent.pop(key, None)

    def observe(self, signed: Signed, status: Status, pending: Pending) -> None:
        key = signed.key
        if _opens_falsely(key, status, self._ledger.context):
            self._convict("false_opening", status, (signed,))
        if (status.charter, status.steps) != (pending.epoch, pending.index):
            return
        for seat, slot in enumerate(status.slots[: len(pending.slots)]):
            if not slot:
                continue
            if slot.by == key:
                self._witnesses.setdefault((key, seat), (signed, status))
            witness, first = self._witnesses.get((slot.by, seat), (None, None))
            if not witness or not first or ((sealed := first.slots[seat]) and sealed.seal == slot.seal):
                continue
            if slot.by == key:
                self._convict("two_seals", status, (witness, signed))
            elif Exhibit((witness,)) not in self._disputed:
                self._disputed.append(Exhibit((witness,)))

    def examine(self, exhibit: Exhibit, pending: Pending) -> None:
        statuses = []
        for signed in exhibit.statuses:
            signed.check(self._ledger.context)
            statuses.append(status := decode(signed.body, Status))
            if self._ledger.charter.entitles(signed.key):
                self.observe(signed, status, pending)
        keys = {signed.key for signed in exhibit.statuses}
        if len(keys) == 1 and _seals_twice(keys.pop(), statuses):
            self._convict("two_seals", statuses[0], exhibit.statuses)

    def due(self, links: Sequence[Key]) -> list[tuple[Key, Exhibit]]:
        exhibits = [*(self._proved[key][2] for key in self.offenders()), *self._disputed]
        sends = [(link, each) for each in exhibits for link in links if each not in self._sent.get(link, ())]
        for link, exhibit in sends:
            self._sent.setdefault(link, []).append(exhibit)
        return sends

    def _is_unpardoned(self, key: Key, status: Status) -> bool:
        return status.charter >= self._ledger.pardoned.get(key, FIRST_EPOCH)

    def _convict(self, offence: Offence, status: Status, proof: tuple[Signed, ...]) -> None:
        key = proof[0].key
        is_new = key != self._me and key not in self.offenders()
        if is_new and self._ledger.charter.entitles(key) and self._is_unpardoned(key, status):
            self._proved[key] = (offence, status, Exhibit(proof))


def _own_seals(key: Key, status: Status) -> dict[int, Hash]:
    return {seat: slot.seal for seat, slot in enumerate(status.slots) if slot and slot.by == key}


def _opens_falsely(key: Key, status: Status, context: Hash) -> bool:
    return any(
        slot.opening.seal(context, status.steps, seat) != slot.seal
        for seat, slot in enumerate(status.slots)
        if slot and slot.by == key and slot.opening
    )


def _seals_twice(key: Key, statuses: Sequence[Status]) -> bool:
    first, second = statuses[0], statuses[-1]
    later = _own_seals(key, second)
    same_step = (first.charter, first.steps) == (second.charter, second.steps)
    return same_step and any(later.get(seat, seal) != seal for seat, seal in _own_seals(key, first).items())
