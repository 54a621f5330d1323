"""Sending the record to whoever is behind, and taking it from whoever is ahead."""

from collections.abc import Iterable, Iterator

from net.broadcast import LULL
from net.hashing import decode, encode
from net.identity import Key, Signed
from net.membership.presence import HEARTBEAT, Presence
from net.membership.view_change import Regrouper
from net.messages import CatchUp, Message, Status
from net.record.entries import Entry, SignedCharter
from net.record.ledger import Ledger


def acceptable(
    entries: Iterable[Entry], sender: Key, ledger: Ledger, regrouper: Regrouper, is_follower: bool
) -> Iterator[Entry]:
    """Each must be added to the ledger before the next is asked for."""
    for entry in entries:
        if ledger.has(entry):
            continue
        if not ledger.fits(entry):
            regrouper.forks.decline([sender])
            return
        if not any(map(regrouper.trusts, (sender, *ledger.signers(entry)))) or not ledger.is_proved(entry):
            return
        if isinstance(entry, SignedCharter) and not (is_follower or regrouper.yields_to(entry.charter)):
            regrouper.forks.decline([sender, *entry.charter.members])
            return
        yield entry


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


class CatchUpSender:
    """Acts only on a tick: a member that is a moment behind needs nothing, and nobody can ask for a flood."""

    def __init__(self, ledger: Ledger, presence: Presence) -> None:
        self._ledger, self._presence = ledger, presence
        self._last_time = 0.0
        self._latest = (0, 0.0)  # the number of steps in the record, and since when
        self._sent: dict[Key, tuple[object, float]] = {}  # where each link stood, and when

    def due(self) -> list[tuple[Key, CatchUp]]:
        now, sends = self._presence.now, []
        if now == self._last_time:
            return []
        self._last_time = now
        if self._latest[0] != len(self._ledger.steps):
            self._latest = (len(self._ledger.steps), now)
        self._sent = {link: sent for link, sent in self._sent.items() if now - sent[1] < HEARTBEAT}
        for link in self._presence.links:
            if not (status := self._presence.recent.get(link)) or self._has_just_voted(status):
                continue
            position = (status.steps, status.charter)
            if position != self._sent.get(link, (None,))[0] and (
                catch_up := catch_up_for(self._ledger, status)
            ):
                self._sent[link] = (position, now)
                sends.append((link, catch_up))
        return sends

    def _has_just_voted(self, status: Status) -> bool:
        """Then it has the step too, most likely, and will say so in the lull."""
        steps, since = self._latest
        is_in_play = status.playing and status.charter == self._ledger.charter.epoch
        return is_in_play and status.steps + 1 == steps and self._presence.now - since < 1.5 * LULL
