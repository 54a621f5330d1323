"""Telling one game from another, once someone has chosen to go on without the rest."""

from collections.abc import Iterable

from net.identity import Key
from net.membership.presence import Presence
from net.messages import Status
from net.record.entries import FIRST_EPOCH
from net.record.ledger import Ledger


class Forks:
    """Works out, from their statuses, which players are in another game that began as this one."""

    def __init__(self, me: Key, ledger: Ledger, presence: Presence) -> None:
        self._me, self._ledger, self._presence = me, ledger, presence
        self.declined: set[Key] = set()  # the peers whose charter or steps this one has refused
        self.ignored: tuple[Key, ...] = ()  # a person here has chosen not to join them

    def decline(self, keys: Iterable[Key]) -> None:
        self.declined.update(self._ledger.charter.known.intersection(keys))

    def seen(self) -> tuple[Key, ...]:
        """The peers that this one can itself see to be in another game.

        Its status names only these. If it repeated what others say, two peers could keep a stale claim alive.
        """
        return tuple(sorted(key for key, status in self._doubtful() if self._is_in_other_game(key, status)))

    def diverged(self) -> tuple[Key, ...]:
        """Those that are `seen`, and those that see the split when this peer is too far behind to."""
        return tuple(
            sorted(
                key
                for key, status in self._doubtful()
                if self._me in status.diverged or self._is_in_other_game(key, status)
            )
        )

    def _doubtful(self) -> list[tuple[Key, Status]]:
        """The players that can be heard, except those that are plainly in this game."""
        ledger = self._ledger
        return [
            (key, status)
            for key, status in self._presence.recent.items()
            if (ledger.heads.get(status.head) != status.steps or status.diverged or key in self.declined)
            and ledger.charter.entitles(key)
        ]

    def _is_in_other_game(self, key: Key, status: Status) -> bool:
        ledger = self._ledger
        if status.steps <= len(ledger.steps) and not ledger.contains(status.steps, status.head):
            return True
        ours, is_declined = ledger.charter, key in self.declined
        if status.charter < ours.epoch and status.steps > len(ledger.steps):
            # It has played on under an old charter. Only a step that ours carried over can be explained.
            return is_declined or not ours.opened or status.steps > ours.after + 1
        return is_declined and status.charter != FIRST_EPOCH and status.charter not in ledger.charters
