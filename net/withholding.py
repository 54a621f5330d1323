"""Giving up on a peer that has had every chance to open its answer, and has not."""

from net.entries import Charter
from net.presence import SILENCE, Presence

# A status may be SILENCE old, and say that it hears someone whom it last heard SILENCE before that.
SHORTEST_SUSPICION = 3 * SILENCE


class Suspicion:
    """It lasts for one step under one charter."""

    def __init__(self, presence: Presence, grace: float) -> None:
        self._presence, self._patience = presence, max(grace, SHORTEST_SUSPICION)
        self._could_open_since = presence.patience

    def is_overdue(self, charter: Charter, has_opened: bool) -> bool:
        """Whether this peer has opened, and every member has heard every other, for long enough."""
        members, touch = set(charter.members), self._presence.in_touch
        others = members - {self._presence.me}
        if not (has_opened and all(key in touch and members <= {key, *touch[key].hears} for key in others)):
            self._could_open_since = self._presence.patience
        return self._presence.patience - self._could_open_since >= self._patience
