"""Sending the record to whoever is behind."""

from net.hashing import decode, encode
from net.identity import Key, Signed
from net.ledger import Ledger
from net.messages import CatchUp, Message, Status
from net.presence import HEARTBEAT, Presence


def catch_up_for(ledger: Ledger, status: Status) -> CatchUp | None:
    behind = status.steps < len(ledger.steps) or status.charter < ledger.charter.epoch
    if behind and ledger.contains(status.steps, status.head):
        return CatchUp(ledger.missing_from(status.steps, status.charter))
    return None


def answer_straggler(ledger: Ledger, sender: Key, frame: bytes) -> bytes | None:
    """For a race that is over, so that a player who slept through its end gets the result."""
    signed = decode(frame, Message)
    if isinstance(signed, Signed) and signed.key == sender and sender in ledger.charter.known:
        catch_up = catch_up_for(ledger, decode(signed.body, Status))
        return encode(catch_up) if catch_up else None
    return None


class Tutor:
    """Acts only on a tick: a member that is a moment behind needs nothing, and nobody can ask for a flood."""

    def __init__(self, ledger: Ledger, presence: Presence) -> None:
        self._ledger, self._presence = ledger, presence
        self._last_time = 0.0
        self._sent: dict[Key, tuple[object, float]] = {}  # where each link stood, and when

    def due(self) -> list[tuple[Key, CatchUp]]:
        now, sends = self._presence.now, []
        if now == self._last_time:
            return []
        self._last_time = now
        self._sent = {link: sent for link, sent in self._sent.items() if now - sent[1] < HEARTBEAT}
        for link in self._presence.links:
            if not (status := self._presence.recent.get(link)):
                continue
            position = (status.steps, status.charter)
            if position != self._sent.get(link, (None,))[0] and (
                catch_up := catch_up_for(self._ledger, status)
            ):
                self._sent[link] = (position, now)
                sends.append((link, catch_up))
        return sends
