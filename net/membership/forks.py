"""Telling one game from another, once someone has chosen to go on without the rest."""

from collections.abc import Iterable

from net.identity import Key
from net.membership.presence import Presence
from net.messages import Status
from net.record.entries import FIRST_EPOCH
from net.record.ledger import Ledger


class Forks:
    def __init__(self, me: Key, ledger: Ledger, presence: Presence) -> None:
        self._me, self._ledger, self._presence = me, ledger, presence
        self.declined: set[Key] = set()  # those whose charter or steps this peer has not taken
        self.ignored: tuple[Key, ...] = ()  # a person here has chosen not to join them

    def decline(self, keys: Iterable[Key]) -> None:
        self.declined.update(self._ledger.charter.known.intersection(keys))

    def seen(self) -> tuple[Key, ...]:
        """Those whom this peer can see to be in another game. Hearsay is left out, or it would echo."""
        return tuple(sorted(key for key, status in self._doubtful() if self._is_elsewhere(key, status)))

    def diverged(self) -> tuple[Key, ...]:
        """With those who can see it when this peer, being behind, cannot."""
        return tuple(
            sorted(
                key
                for key, status in self._doubtful()
                if self._me in status.diverged or self._is_elsewhere(key, status)
            )
        )

    def _doubtful(self) -> list[tuple[Key, Status]]:
        """The players, less those who are plainly in this game."""
        ledger = self._ledger
        return [
            (key, status)
            for key, status in self._presence.recent.items()
            if (ledger.heads.get(status.head) != status.steps or status.diverged or key in self.declined)
            and ledger.charter.entitles(key)
        ]

    def _is_elsewhere(self, key: Key, status: Status) -> bool:
        ledger = self._ledger
        if status.steps <= len(ledger.steps) and not ledger.contains(status.steps, status.head):
            return True
        ours, is_declined = ledger.charter, key in self.declined
        if status.charter < ours.epoch and status.steps > len(ledger.steps):
            # It has played on under an old charter. Only a step that ours carried over can be explained.
            return is_declined or not ours.opened or status.steps > ours.after + 1
        return is_declined and status.charter != FIRST_EPOCH and status.charter not in ledger.charters
