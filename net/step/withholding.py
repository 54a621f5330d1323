"""Giving up on a peer that has had every chance to open its answer, and has not."""

from net.identity import Key
from net.membership.presence import SILENCE, Presence
from net.record.entries import Charter

# A status may be SILENCE old, and say that it hears someone whom it last heard SILENCE before that.
SHORTEST_SUSPICION = 3 * SILENCE


class Suspicion:
    """It lasts for one step under one charter."""

    def __init__(self, presence: Presence, grace: float) -> None:
        self._presence, self._patience = presence, max(grace, SHORTEST_SUSPICION)
        self._could_open_since = presence.patience

    def is_overdue(self, charter: Charter, has_opened: bool) -> bool:
        """Whether this peer has opened, and all the others could have, for long enough."""
        others = set(charter.members) - {self._presence.me}
        if not (has_opened and all(self._could_open(key, charter) for key in others)):
            self._could_open_since = self._presence.patience
        return self._presence.patience - self._could_open_since >= self._patience

    def _could_open(self, key: Key, charter: Charter) -> bool:
        """It must hear every member. After a restart it must also wait for a new charter."""
        status = self._presence.in_touch.get(key)
        if not status or not status.playing or status.charter != charter.epoch:
            return False
        return {key, *status.hears}.issuperset(charter.members)
