"""What a peer says of itself, and when."""

from msgspec.structs import replace

from net.hashing import Hash
from net.identity import Identity, Key
from net.ledger import Ledger
from net.messages import Ballot, Message, Reveal, Slip, Status
from net.presence import HEARTBEAT, Heard, Presence

LULL = 0.3  # by when a step is long over, and a status gets in nobody's way


class Speaker:
    """A status is dear to send and to check, so one that slips can stand for waits for a lull."""

    def __init__(self, identity: Identity, process: int, ledger: Ledger, presence: Presence) -> None:
        self._identity, self._ledger, self._presence = identity, ledger, presence
        self.number = (process, 0)  # of the latest status
        self._said: Heard | None = None
        self._told: Status  # what the members know, from that status and the slips since
        self._lull: float | None = None  # when the status for those slips is due

    def due(self, status: Status, relayed: frozenset[Key]) -> list[tuple[Key, Message]]:
        """`status` is how things stand now, under the latest number."""
        said, now = self._said, self._presence.now
        if said and self._can_wait(status, said):
            slips = _slips(status, self._told)
            if self._lull is None and status != said.status:
                self._lull = now + LULL
        else:
            self.number = (self.number[0], self.number[1] + 1)
            status = replace(status, number=self.number)
            said = self._said = Heard(status, self._identity.signed(self._ledger.context, status), now)
            slips, self._lull = [], None
        self._told = status
        members = [key for key in self._presence.links if key in self._ledger.charter.members]
        return [*self._presence.due(said, relayed), *[(key, slip) for slip in slips for key in members]]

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


def _slips(status: Status, told: Status) -> list[Slip]:
    slips: list[Slip] = [Reveal(status.slots)] if status.opened and not told.opened else []
    if status.vote and status.vote != told.vote:
        slips.append(Ballot(status.vote.signature))
    return slips
