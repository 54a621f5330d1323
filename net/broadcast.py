"""Sending this peer's status, and passing on those of others."""

from msgspec.structs import replace

from net.hashing import Hash, encode
from net.identity import Identity, Key
from net.membership.presence import HEARTBEAT, Presence, SignedStatus
from net.messages import Status


class StatusBroadcaster:
    """Signs this peer's status when it has changed or is a heartbeat old, and works out who needs what."""

    def __init__(self, identity: Identity, process: int, context: Hash, presence: Presence) -> None:
        self._identity, self._context, self._presence = identity, context, presence
        self.number = (process, 0)  # of the latest status
        self._latest: SignedStatus | None = None
        self._sent: dict[Key, dict[Key, tuple[int, int]]] = {}  # for each link, whose statuses it has had

    def forget_link(self, key: Key) -> None:
        self._sent.pop(key, None)

    def due(self, status: Status, known: frozenset[Key]) -> list[tuple[Key, bytes]]:
        """Returns the frames to send. `status` is how things stand now, under the latest number."""
        own, sends = self._signed(status), []
        for link in self._presence.links:
            sent = self._sent.setdefault(link, {})
            for each in (own, *self._to_relay(link, known)):
                if sent.get(each.signed.key) != each.status.number:
                    sent[each.signed.key] = each.status.number
                    sends.append((link, encode(each.signed)))
        return sends

    def _signed(self, status: Status) -> SignedStatus:
        latest, now = self._latest, self._presence.now
        if not latest or now - latest.at >= HEARTBEAT or self._has_news(status, latest):
            self.number = (self.number[0], self.number[1] + 1)
            status = replace(status, number=self.number)
            latest = self._latest = SignedStatus(status, self._identity.signed(self._context, status), now)
        return latest

    def _has_news(self, status: Status, latest: SignedStatus) -> bool:
        """That a step has become final can wait for the next tick, since everyone works that out alone.

        Sent at once, it would hold up the peers that are still checking the votes.
        """
        said = latest.status
        if status.steps == said.steps + 1 and not any(status.slots) and latest.at == self._presence.now:
            said = replace(said, steps=status.steps, head=status.head, slots=status.slots, opened=False)
        return status != said

    def _to_relay(self, link: Key, known: frozenset[Key]) -> list[SignedStatus]:
        """The statuses of the game's peers that this link does not get at first hand."""
        theirs = self._presence.status_of(link)
        unheard = known.intersection(self._presence.recent).difference(
            (link,), theirs.links if theirs else ()
        )
        return [self._presence.heard[key] for key in sorted(unheard)]
