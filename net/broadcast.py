"""What a peer says of itself, and when."""

from msgspec.structs import replace

from net.hashing import Hash, encode
from net.identity import Identity, Key
from net.membership.presence import HEARTBEAT, Heard, Presence
from net.messages import Ballot, Reveal, Slip, Status
from net.record.ledger import Ledger

LULL = 0.3  # by when a step is long over, and a status gets in nobody's way


class StatusBroadcaster:
    """A status is dear to send and to check, so one that slips can stand for waits for a lull."""

    def __init__(self, identity: Identity, process: int, ledger: Ledger, presence: Presence) -> None:
        self._identity, self._ledger, self._presence = identity, ledger, presence
        self.number = (process, 0)  # of the latest status
        self._said: Heard | None = None
        self._has_revealed, self._cast = False, b""  # as the members know, from that status or a slip
        self._lull: float | None = None  # when the status for those slips is due

    def due(self, status: Status, relayed: frozenset[Key]) -> list[tuple[Key, bytes]]:
        """`status` is how things stand now, under the latest number."""
        said, now, slips = self._said, self._presence.now, self._slips(status)
        if not said or not self._can_wait(status, said):
            self.number = (self.number[0], self.number[1] + 1)
            status = replace(status, number=self.number)
            said = self._said = Heard(status, self._identity.signed(self._ledger.context, status), now)
            slips, self._lull = [], None
        elif self._lull is None and status != said.status:
            self._lull = now + LULL
        members = [key for key in self._presence.links if key in self._ledger.charter.members]
        statuses = [(link, encode(signed)) for link, signed in self._presence.due(said, relayed)]
        return statuses + [(key, frame) for frame in map(encode, slips) for key in members]

    def _slips(self, status: Status) -> list[Slip]:
        """What is new since the last call."""
        slips: list[Slip] = [Reveal(status.slots)] if status.opened and not self._has_revealed else []
        self._has_revealed = status.opened
        if status.vote and status.vote.signature != self._cast:
            self._cast = status.vote.signature
            slips.append(Ballot(self._cast))
        return slips

    def _can_wait(self, status: Status, said: Heard) -> bool:
        now = self._presence.now
        if now - said.at >= HEARTBEAT or (self._lull is not None and now >= self._lull):
            return False
        if status == said.status:
            return True
        # Nobody passes a slip on, so it will not do if a member is reached only through a relay.
        reaches_all = {self._identity.key, *status.links}.issuperset(self._ledger.charter.members)
        return reaches_all and not self._ledger.over and self._has_only_gone_on(status, said.status)

    def _has_only_gone_on(self, status: Status, said: Status) -> bool:
        """Whether all its news is that this peer has opened, voted, or seen the step become final."""
        if status.steps == said.steps + 1 and not any(status.slots):
            said = replace(said, steps=status.steps, head=status.head, slots=status.slots, opened=False)
        elif status.opened and self._own_seals(status) == self._own_seals(said):
            said = replace(said, slots=status.slots, opened=True)
        return status.playing and status == replace(said, vote=status.vote)

    def _own_seals(self, status: Status) -> list[Hash]:
        return [slot.seal for slot in status.slots if slot and slot.by == self._identity.key]
