"""Stopping a game for everyone, and the roll call from which it is taken up again."""

from collections.abc import Iterable

from net.membership.presence import SILENCE, Presence
from net.messages import Pause, Status
from net.record.private_state import PrivateState


class Stops:
    """Whether this peer is at a roll call, where it answers nothing and takes part in no new charter.

    A stop travels like a break, and is stored too. It involves no goodbye, so any majority can resume.
    """

    def __init__(self, private: PrivateState, presence: Presence) -> None:
        self._me, self._private, self._presence = presence.me, private, presence
        self.is_resuming = False  # this process waits to learn whether the game is under way elsewhere
        self._closing_since: float | None = None

    @property
    def is_closing(self) -> bool:
        """Whether the stop came while this process ran, and so closes the table."""
        return self._closing_since is not None

    @property
    def has_told_everyone(self) -> bool:
        """A peer that has heard of the stop is closing too, and so is no longer in touch."""
        since, presence = self._closing_since, self._presence
        return since is not None and (not presence.in_touch or presence.now - since >= SILENCE)

    @property
    def latest(self) -> Pause:
        return self._private.stop

    @property
    def at_roll_call(self) -> bool:
        return self.latest.on or self.is_resuming

    def stop(self) -> None:
        self._private.stop = Pause(self.latest.changes + (2 if self.latest.on else 1), self._me)
        self._closing_since = self._presence.now

    def play_on(self) -> None:
        self._private.stop = Pause(self.latest.changes + (1 if self.latest.on else 2), self._me)
        self.is_resuming = False

    def hear(self, status: Status) -> None:
        """A stop that is heard late, from a peer that has resumed, brings a roll call but closes nothing."""
        if status.stop.changes > self.latest.changes and status.stop.on and status.gone:
            self._closing_since = self._presence.now
        if not self.is_closing or status.stop.on:
            self._private.stop = max(self.latest, status.stop)

    def join_if_under_way(self, group: Iterable[Status]) -> None:
        if any(not status.at_roll_call for status in group):
            self.is_resuming = False
