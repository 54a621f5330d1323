"""Which other computers are at the table, and which are still waited for."""

from net.identity import Key
from net.peer import GRACE


class Contacts:
    """The computers that this one is linked to, and those whose link was lost a short while ago.

    A race has its own account of who is there. This one serves the lobbies before and after it.
    """

    def __init__(self, grace: float) -> None:
        self.linked: set[Key] = set()
        self.departed: set[Key] = set()  # they said that they were leaving
        self.time_alone = 0.0  # seconds since there last was a link
        # A short grace time keeps a race moving, but a lobby gains nothing by it.
        self.patience = max(grace, GRACE)
        self._seconds_left: dict[Key, float] = {}

    @property
    def expected(self) -> set[Key]:
        """Those that are here, or are waited for."""
        return (self.linked | self._seconds_left.keys()) - self.departed

    def seconds_left(self, key: Key) -> float:
        return self._seconds_left.get(key, 0.0)

    def link(self, key: Key) -> None:
        self.linked.add(key)
        self.departed.discard(key)
        self._seconds_left.pop(key, None)

    def unlink(self, key: Key) -> None:
        self.linked.discard(key)
        self._seconds_left[key] = self.patience

    def pass_time(self, seconds: float) -> None:
        self.time_alone = 0.0 if self.linked else self.time_alone + seconds
        self._seconds_left = {
            key: left - seconds for key, left in self._seconds_left.items() if left > seconds
        }
