"""Catching a peer that seals two answers, opens a false one, or does not open at all."""

from collections.abc import Sequence

from net.hashing import Hash, decode
from net.identity import Key, Signed
from net.membership.presence import SILENCE, Presence
from net.messages import Evidence, Status
from net.record.entries import FIRST_EPOCH, Charter, Offence
from net.record.ledger import Ledger
from net.record.private_state import PendingStep

# A status may be SILENCE old, and say that it hears someone whom it last heard SILENCE before that.
SHORTEST_WITHHOLDING = 3 * SILENCE


class CheatDetector:
    """Finds double seals and false openings in the players' statuses, and sends the evidence round.

    The evidence is the offender's own signed statuses, so nobody can be framed.
    """

    def __init__(self, me: Key, ledger: Ledger) -> None:
        self._me, self._ledger = me, ledger
        self._proved: dict[Key, tuple[Offence, Status, Evidence]] = {}
        self._first_seen: dict[tuple[Key, int], tuple[Signed, Status]] = {}  # by sealer and seat
        self._disputed: list[Evidence] = []  # seals that another peer reports otherwise than we saw them
        self._sent: dict[Key, list[Evidence]] = {}

    def offenders(self) -> dict[Key, Offence]:
        """The peers against which there is proof, and which the charter does not yet bar."""
        return {
            key: offence
            for key, (offence, status, _) in self._proved.items()
            if self._ledger.charter.entitles(key) and self._is_unpardoned(key, status)
        }

    def begin_step(self) -> None:
        self._first_seen, self._disputed, self._sent = {}, [], {}

    def forget_link(self, key: Key) -> None:
        self._sent.pop(key, None)

    def observe(self, signed: Signed, status: Status, pending: PendingStep) -> None:
        """Compares a status with its own seals, and with the first status in which each seal was seen."""
        key = signed.key
        if _opens_falsely(key, status, self._ledger.context):
            self._convict("false_opening", status, (signed,))
        if (status.charter, status.steps) != (pending.epoch, pending.index):
            return
        for seat, slot in enumerate(status.slots[: len(pending.slots)]):
            if not slot:
                continue
            if slot.by == key:
                self._first_seen.setdefault((key, seat), (signed, status))
            earlier, first = self._first_seen.get((slot.by, seat), (None, None))
            if not earlier or not first or ((sealed := first.slots[seat]) and sealed.seal == slot.seal):
                continue
            if slot.by == key:
                self._convict("two_seals", status, (earlier, signed))
            elif Evidence((earlier,)) not in self._disputed:
                self._disputed.append(Evidence((earlier,)))

    def examine(self, evidence: Evidence, pending: PendingStep) -> None:
        """Checks what another peer has sent, without taking its word for anything."""
        statuses = []
        for signed in evidence.statuses:
            signed.check(self._ledger.context)
            statuses.append(status := decode(signed.body, Status))
            if self._ledger.charter.entitles(signed.key):
                self.observe(signed, status, pending)
        keys = {signed.key for signed in evidence.statuses}
        if len(keys) == 1 and _seals_twice(keys.pop(), statuses):
            self._convict("two_seals", statuses[0], evidence.statuses)

    def due(self, links: Sequence[Key]) -> list[tuple[Key, Evidence]]:
        """Returns the evidence that each link has yet to get."""
        held = [*(self._proved[key][2] for key in self.offenders()), *self._disputed]
        sends = [(link, each) for each in held for link in links if each not in self._sent.get(link, ())]
        for link, evidence in sends:
            self._sent.setdefault(link, []).append(evidence)
        return sends

    def _is_unpardoned(self, key: Key, status: Status) -> bool:
        """What a peer did before it was let in again no longer counts."""
        return status.charter >= self._ledger.pardoned.get(key, FIRST_EPOCH)

    def _convict(self, offence: Offence, status: Status, proof: tuple[Signed, ...]) -> None:
        key = proof[0].key
        is_new = key != self._me and key not in self.offenders()
        if is_new and self._ledger.charter.entitles(key) and self._is_unpardoned(key, status):
            self._proved[key] = (offence, status, Evidence(proof))


class WithholdingTimer:
    """Times how long the others have had every chance to open their answers, in the step under way.

    Withholding leaves no proof. So the timer starts again whenever any member could have an honest excuse.
    """

    def __init__(self, presence: Presence, grace: float) -> None:
        self._presence, self._limit = presence, max(grace, SHORTEST_WITHHOLDING)
        self.restart()

    def restart(self) -> None:
        self._could_open_since = self._presence.unpaused_time

    def is_overdue(self, charter: Charter, has_opened: bool) -> bool:
        """Whether this peer has opened, and all the others could have, for long enough."""
        others = set(charter.members) - {self._presence.me}
        if not (has_opened and all(self._could_open(key, charter) for key in others)):
            self.restart()
        return self._presence.unpaused_time - self._could_open_since >= self._limit

    def _could_open(self, key: Key, charter: Charter) -> bool:
        """A peer can open only if it is playing under this charter, and hears every member."""
        status = self._presence.in_touch.get(key)
        if not status or not status.playing or status.charter != charter.epoch:
            return False
        return {key, *status.hears}.issuperset(charter.members)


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
