"""Stopping a game for everyone, and the roll call from which it is taken up again."""

from collections.abc import Iterable

from net.identity import Key
from net.membership.presence import SILENCE, Presence
from net.messages import Pause, Status
from net.record.ledger import Ledger
from net.record.private_state import PrivateState


class Stops:
    """Whether this peer is at a roll call, where it answers nothing and takes part in no new charter.

    A stop travels like a break, and is stored too. It involves no goodbye, so any majority can resume.
    It lapses if the game ends, or goes on among peers that never heard of it.
    """

    def __init__(self, private: PrivateState, ledger: Ledger, presence: Presence) -> None:
        self._me, self._private, self._ledger, self._presence = presence.me, private, ledger, presence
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

    def untold(self) -> list[Key]:
        """While closing: the members that are not known to be closing too, and will hardly hear now."""
        presence = self._presence
        may_yet_hear = () if self.has_told_everyone else presence.in_touch
        gone = (key for key, heard in presence.heard.items() if heard.status.gone)
        others = set(self._ledger.charter.members) - {self._me, *may_yet_hear, *gone}
        return sorted(others) if self.is_closing else []

    @property
    def latest(self) -> Pause:
        return self._private.stop

    @property
    def at_roll_call(self) -> bool:
        return self.latest.on or self.is_resuming

    def stop(self, person: Key) -> None:
        self._private.stop = Pause(self.latest.changes + (2 if self.latest.on else 1), self._me, person)
        self._closing_since = self._presence.now

    def play_on(self) -> None:
        self._private.stop = Pause(self.latest.changes + (1 if self.latest.on else 2), self._me)
        self.is_resuming = False

    def hear(self, sender: Key, status: Status) -> None:
        """A stop that is heard late, from a peer that has resumed, brings a roll call but closes nothing."""
        if self._ledger.over or (status.stop.on and not status.gone and self._is_left_behind(sender, status)):
            return
        if status.stop.changes > self.latest.changes and status.stop.on and status.gone:
            self._closing_since = self._presence.now
        if not self.is_closing or status.stop.on:
            self._private.stop = max(self.latest, status.stop)

    def _is_left_behind(self, key: Key, status: Status) -> bool:
        """Whether the game has gone on without that peer, which will drop its stop as it catches up."""
        charter = self._ledger.charter
        is_behind = status.charter < charter.epoch or status.steps < len(self._ledger.steps)
        return is_behind and key not in charter.members

    def drop_if_lapsed(self) -> None:
        """Call it when the record has grown. A stop that the members still hold is soon heard again."""
        is_left_out = self._me not in self._ledger.charter.members
        if self.latest.on and (self._ledger.over or (is_left_out and not self.is_closing)):
            self._private.stop, self._closing_since = Pause(), None

    def join_if_under_way(self, group: Iterable[Status]) -> None:
        if any(not status.at_roll_call for status in group):
            self.is_resuming = False
