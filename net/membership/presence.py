"""Which peers are there, and the clocks by which that is judged."""

from typing import NamedTuple

from msgspec.structs import replace

from net.identity import Key, Signed
from net.messages import Status
from net.record.entries import MAX_PEERS

HEARTBEAT = 1.0  # a peer sends its status at least so often
SILENCE = 2.5  # without a status for so long, a peer is missing
RELAY_AFTER = (
    1.6  # a link that is quiet for so long counts as lost, so a relay begins before anyone is missing
)
LONGEST_TICK = 1.0  # a longer gap in our own clock counts as this, so a laptop that wakes drops nobody


class SignedStatus(NamedTuple):
    status: Status
    signed: Signed  # the same, as it travels
    at: float  # when this peer got it or made it


class Presence:
    """Keeps each peer's newest status, and knows for how long each has been out of touch."""

    def __init__(self, me: Key) -> None:
        self.me = me
        self.now = 0.0  # the running time
        self.unpaused_time = 0.0  # stands still during a break, and measures the grace time
        self.links: list[Key] = []
        self.heard: dict[Key, SignedStatus] = {}
        self.recent: dict[Key, Status] = {}  # of the peers that are not silent
        self.in_touch: dict[Key, Status] = {}  # of those among them that hear us, and have not gone
        self._clock: float | None = None
        self._last_contact: dict[Key, float] = {}  # in unpaused time
        self._last_frame: dict[Key, float] = {}

    def tick(self, clock: float, paused: bool) -> None:
        elapsed = 0.0 if self._clock is None else min(clock - self._clock, LONGEST_TICK)
        self._clock = clock
        self.now += elapsed
        self.unpaused_time += 0.0 if paused else elapsed
        self.recent = {key: each.status for key, each in self.heard.items() if self.now - each.at < SILENCE}
        self.in_touch = {key: status for key, status in self.in_touch.items() if key in self.recent}

    def link(self, key: Key) -> None:
        if key not in self.links:
            self.links.append(key)

    def unlink(self, key: Key) -> None:
        self.links = [link for link in self.links if link != key]
        self._last_frame.pop(key, None)

    def forget(self, key: Key) -> None:
        self.heard.pop(key, None)
        self.recent.pop(key, None)
        self.in_touch.pop(key, None)
        self._last_contact.pop(key, None)

    def note_frame(self, sender: Key) -> None:
        self._last_frame[sender] = self.now

    def is_news(self, key: Key, status: Status) -> bool:
        return key not in self.heard or status.number > self.heard[key].status.number

    def hear(self, signed: Signed, status: Status) -> None:
        self.heard[signed.key] = SignedStatus(status, signed, self.now)
        self.recent[signed.key] = status
        self.in_touch.pop(signed.key, None)
        if self.me in status.hears:
            self._last_contact[signed.key] = self.unpaused_time
            if not status.gone:
                self.in_touch[signed.key] = status

    def repeats(self, key: Key, earlier: Status) -> bool:
        """Whether that peer's latest status says the same as an earlier one, as a heartbeat does."""
        latest = self.heard[key].status
        return latest == replace(earlier, number=(earlier.number[0], latest.number[1]))

    def restart_grace_time(self, key: Key) -> None:
        self._last_contact[key] = self.unpaused_time

    def absence(self, key: Key) -> float:
        """The unpaused time since that peer last said that it hears us."""
        return self.unpaused_time - self._last_contact.get(key, 0.0)

    def status_of(self, key: Key) -> Status | None:
        return self.heard[key].status if key in self.heard else None

    def audible(self) -> set[Key]:
        """The peers that can be heard and have not closed, whether or not they hear us."""
        return {key for key, status in self.recent.items() if not status.gone}

    def hears(self) -> tuple[Key, ...]:
        return tuple(sorted(self.recent))[:MAX_PEERS]

    def live_links(self) -> tuple[Key, ...]:
        """The links on which a frame has lately arrived."""
        live = (key for key, at in self._last_frame.items() if self.now - at < RELAY_AFTER)
        return tuple(sorted(live))[:MAX_PEERS]
