"""Sending the record to whoever is behind, and taking it from whoever is ahead."""

from collections.abc import Iterable, Iterator

from net.hashing import decode, encode
from net.identity import Key, Signed
from net.membership.presence import HEARTBEAT, Presence
from net.membership.view_change import ViewChange
from net.messages import CatchUp, Message, Status
from net.record.entries import RecordEntry, SignedCharter
from net.record.ledger import Ledger

NEARLY_LIVE = 8  # steps; a watcher that is further behind is helped once a tick


def acceptable_entries(
    entries: Iterable[RecordEntry],
    sender: Key,
    ledger: Ledger,
    view_change: ViewChange,
    follows_other_game: bool,
) -> Iterator[RecordEntry]:
    """Yields the entries to take from a catch-up. The caller adds each to the ledger before the next."""
    for entry in entries:
        if ledger.has(entry):
            continue
        if not ledger.fits(entry):
            view_change.forks.decline([sender])
            return
        if not any(map(view_change.trusts, (sender, *ledger.signers(entry)))) or not ledger.is_proved(entry):
            return
        if isinstance(entry, SignedCharter) and not (
            follows_other_game or view_change.yields_to(entry.charter)
        ):
            view_change.forks.decline([sender, *entry.charter.members])
            return
        yield entry


def catch_up_for(ledger: Ledger, status: Status) -> CatchUp | None:
    behind = status.steps < len(ledger.steps) or status.charter < ledger.charter.epoch
    if behind and ledger.contains(status.steps, status.head):
        return CatchUp(ledger.missing_from(status.steps, status.charter))
    return None


def answer_straggler(ledger: Ledger, sender: Key, frame: bytes) -> bytes | None:
    """Answers a frame of a finished game, so that a player who slept through its end gets the result."""
    signed = decode(frame, Message)
    if isinstance(signed, Signed) and signed.key == sender and sender in ledger.charter.known:
        catch_up = catch_up_for(ledger, decode(signed.body, Status))
        return encode(catch_up) if catch_up else None
    return None


class CatchUpSender:
    """Sends the next entries of the record to each link whose status shows that it is behind.

    It acts only once a tick. A member that is a moment behind needs no help, and nobody can ask for a flood.
    But a watcher cannot work a step out, so it gets each one as soon as that is final.
    """

    def __init__(self, ledger: Ledger, presence: Presence) -> None:
        self._ledger, self._presence = ledger, presence
        self._last_time = 0.0
        # Where each link stood when it was last helped, and when that was
        self._sent: dict[Key, tuple[object, float]] = {}
        self._seen: dict[Key, object] = {}  # where each stood at the tick before
        self._steps = len(ledger.steps)  # that watchers have been offered

    def due(self) -> list[tuple[Key, CatchUp]]:
        return self._new_steps() + self._for_stragglers()

    def _new_steps(self) -> list[tuple[Key, CatchUp]]:
        ledger, presence, sends = self._ledger, self._presence, []
        if self._steps == len(ledger.steps):
            return []
        self._steps = len(ledger.steps)
        for link in presence.links:
            status = None if link in ledger.charter.members else presence.recent.get(link)
            if (
                status
                and self._steps - status.steps <= NEARLY_LIVE
                and (catch_up := catch_up_for(ledger, status))
            ):
                self._sent[link] = ((status.steps, status.charter), presence.now)
                sends.append((link, catch_up))
        return sends

    def _for_stragglers(self) -> list[tuple[Key, CatchUp]]:
        now, sends = self._presence.now, []
        if now == self._last_time:
            return []
        self._last_time = now
        self._sent = {link: sent for link, sent in self._sent.items() if now - sent[1] < HEARTBEAT}
        seen, self._seen = self._seen, {}
        for link in self._presence.links:
            if not (status := self._presence.recent.get(link)):
                continue
            position = self._seen[link] = (status.steps, status.charter)
            if status.vote and status.vote.index == status.steps and position != seen.get(link):
                continue  # It has voted, so it has probably finished that step, and will soon say so.
            if position != self._sent.get(link, (None,))[0] and (
                catch_up := catch_up_for(self._ledger, status)
            ):
                self._sent[link] = (position, now)
                sends.append((link, catch_up))
        return sends
