"""What a peer says of itself, and when."""

from msgspec.structs import replace

from net.identity import Identity, Key
from net.ledger import Ledger
from net.messages import Ballot, Message, Status, Vote
from net.presence import HEARTBEAT, Heard, Presence

LULL = 0.3  # by when a step is long over, and a status gets in nobody's way


class Speaker:
    """A status is dear to send and to check, so one that a ballot can stand for waits for a lull."""

    def __init__(self, identity: Identity, process: int, ledger: Ledger, presence: Presence) -> None:
        self._identity, self._ledger, self._presence = identity, ledger, presence
        self.number = (process, 0)  # of the latest status
        self._said: Heard | None = None
        self._cast: Vote | None = None

    def due(self, status: Status, relayed: frozenset[Key]) -> list[tuple[Key, Message]]:
        """`status` is how things stand now, under the latest number."""
        said, now = self._said, self._presence.now
        if not said or now - said.at >= self._patience(status, said.status):
            self.number = (self.number[0], self.number[1] + 1)
            status = replace(status, number=self.number)
            said = self._said = Heard(status, self._identity.signed(self._ledger.context, status), now)
        sends: list[tuple[Key, Message]] = [*self._presence.due(said, relayed)]
        if status.vote and status.vote not in (self._cast, said.status.vote):
            self._cast, ballot = status.vote, Ballot(status.vote.signature)
            sends += [(key, ballot) for key in self._presence.links if key in self._ledger.charter.members]
        return sends

    def _patience(self, status: Status, said: Status) -> float:
        """How long after the last status this one is due."""
        if status == said:
            return HEARTBEAT
        # Nobody passes a ballot on, so it will not do if a member is reached only through a relay.
        reaches_all = {self._identity.key, *status.links}.issuperset(self._ledger.charter.members)
        return LULL if reaches_all and not self._ledger.over and _has_only_voted(status, said) else 0.0


def _has_only_voted(status: Status, said: Status) -> bool:
    """And perhaps seen the step become final."""
    if status.steps == said.steps + 1 and not any(status.slots):
        said = replace(said, steps=status.steps, head=status.head, slots=status.slots, opened=False)
    return status.playing and status == replace(said, vote=status.vote)
