"""Who is there: each peer's newest status, how long it has been out of touch, and relaying."""

from typing import NamedTuple

from net.identity import Key, Signed
from net.messages import Status
from net.record.entries import MAX_PEERS

HEARTBEAT = 1.0
SILENCE = 2.5  # without a status for so long, a peer is missing
LONGEST_TICK = 1.0  # so that a laptop which wakes from sleep drops nobody


class Heard(NamedTuple):
    status: Status
    signed: Signed
    at: float


class Presence:
    def __init__(self, me: Key) -> None:
        self.me = me
        self.now = 0.0  # running time
        self.heard: dict[Key, Heard] = {}
        self.recent: dict[Key, Status] = {}  # of those who are not silent
        self.in_touch: dict[Key, Status] = {}  # of those among them who hear us, and have not gone
        self._clock: float | None = None
        self._unpaused = 0.0
        self._last_contact: dict[Key, float] = {}  # in unpaused time
        self._last_frame: dict[Key, float] = {}
        self._sent: dict[Key, dict[Key, tuple[int, int]]] = {}  # for each link, what it has had from us

    def tick(self, clock: float, paused: bool) -> None:
        elapsed = 0.0 if self._clock is None else min(clock - self._clock, LONGEST_TICK)
        self._clock = clock
        self.now += elapsed
        self._unpaused += 0.0 if paused else elapsed
        self.recent = {key: each.status for key, each in self.heard.items() if self.now - each.at < SILENCE}
        self.in_touch = {key: status for key, status in self.in_touch.items() if key in self.recent}

    @property
    def patience(self) -> float:
        """The clock for the grace time, which stands still during a break."""
        return self._unpaused

    @property
    def links(self) -> list[Key]:
        return list(self._sent)

    def link(self, key: Key) -> None:
        self._sent[key] = {}

    def unlink(self, key: Key) -> None:
        self._sent.pop(key, None)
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
        self.heard[signed.key] = Heard(status, signed, self.now)
        self.recent[signed.key] = status
        self.in_touch.pop(signed.key, None)
        if self.me in status.hears:
            self._last_contact[signed.key] = self._unpaused
            if not status.gone:
                self.in_touch[signed.key] = status

    def expect(self, key: Key) -> None:
        """Starts that peer's grace time afresh."""
        self._last_contact[key] = self._unpaused

    def absence(self, key: Key) -> float:
        return self._unpaused - self._last_contact.get(key, 0.0)

    def status_of(self, key: Key) -> Status | None:
        return self.heard[key].status if key in self.heard else None

    def hears(self) -> tuple[Key, ...]:
        return tuple(sorted(self.recent))[:MAX_PEERS]

    def live_links(self) -> tuple[Key, ...]:
        return tuple(sorted(key for key, at in self._last_frame.items() if self.now - at < SILENCE))[
            :MAX_PEERS
        ]

    def due(self, own: Heard, relayed: frozenset[Key]) -> list[tuple[Key, Signed]]:
        """Our status for each link that lacks it, and others' for those who do not hear them directly."""
        origins = relayed.intersection(self.recent)
        sends = []
        for link, sent in self._sent.items():
            theirs = self.status_of(link)
            unheard = sorted(origins.difference((link,), theirs.links if theirs else ()))
            for status, signed, _ in (own, *(self.heard[key] for key in unheard)):
                if sent.get(signed.key) != status.number:
                    sent[signed.key] = status.number
                    sends.append((link, signed))
        return sends
