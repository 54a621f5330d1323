"""Checks the promises from outside: from what is sent, stored and shown, not from what the core believes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from net.hashing import Hash, decode
from net.identity import Key, Signed
from net.messages import Claim, Message, Status
from net.peer import Peer
from net.record.entries import FIRST_EPOCH, Charter, Epoch, Founding, RecordEntry, SignedCharter, SignedStep
from net.record.ledger import Ledger
from net.step.game_driver import Shown


class Violation(Exception):
    """A promise of the protocol has been broken."""


def require(condition: object, promise: str) -> None:
    if not condition:
        raise Violation(promise)


class Promises:
    """Watches all peers of one simulated game, and raises `Violation` when a promise is broken."""

    def __init__(self, founding: Founding, grace: float) -> None:
        self._seats, self._grace = len(founding.holders), grace
        self._first_charter, self.context = founding.first_charter(), Ledger(founding).context
        self.people: list[Key | None] = []  # for each seat
        self.signed_by_people: set[tuple[Key | None, Hash]] = set()
        self.claims_made: list[Claim] = []  # by honest cores, before any tampering
        self.someone_chose_to_split = False
        self.steps_under_old_rules = 0  # only these may fail to give their hashes again
        self.cheats: set[Key] = set()
        self.history: dict[int, Sequence[Hash]] = {}  # the first hashes shown for each step
        self._seen: dict[tuple[Key, int], Hash] = {}
        self._answered: defaultdict[int, set[int]] = defaultdict(set)
        self._votes: set[tuple[Key, int, tuple[Hash, ...]]] = set()
        self._spoken: dict[tuple[Key, Epoch, int], Status] = {}  # each peer's last word in play on each step
        self._progress: dict[Key, tuple[object, float]] = {}
        self._drafted_from: dict[Epoch, Epoch] = {}  # a charter that few saw may lie between the two
        self._last_frame = b""
        self._stops: dict[Key, int] = {}  # the count of the last stop that each peer passed on or closed for
        self._played_on = 0  # the highest count that a person has made by playing on

    def note_stop(self, key: Key, count: int) -> None:
        self._stops[key] = max(count, self._stops.get(key, 0))

    def note_play_on(self, peer: Peer[Any]) -> None:
        self._played_on = max(self._played_on, 0 if peer.stopped_by else peer.stop_count)

    def check_answer(self, key: Key, index: int, seat: int) -> None:
        require(self._stops.get(key, 0) <= self._played_on, "stopping: a seat answered after a stop")
        self._answered[index].add(seat)

    def check_frame(self, sender: Key, frame: bytes) -> None:
        if frame == self._last_frame:
            return
        self._last_frame = frame
        message = decode(frame, Message)
        if isinstance(message, Signed) and message.key == sender:
            self._check_status(sender, decode(message.body, Status))

    def _check_status(self, sender: Key, status: Status) -> None:
        if any(slot and slot.opening and slot.by == sender for slot in status.slots):
            all_sealed = len(self._answered[status.steps]) == self._seats
            require(all_sealed, "secrecy: an answer left its peer before every seat had sealed")
        self.claims_made += (claim for claim in status.claims if claim not in self.claims_made)
        if status.signature:
            self._drafted_from.setdefault(status.promised, status.charter)
        if status.stop.on:
            self.note_stop(sender, status.stop.changes)
        if status.vote:
            self._votes.add((sender, status.vote.index, status.vote.hashes))
        if status.playing:
            key = (sender, status.charter, status.steps)
            earlier = self._spoken.get(key, status)
            kept = all(
                not old or (new and new.seal == old.seal)
                for old, new in zip(earlier.slots, status.slots, strict=True)
            )
            require(kept, "secrecy: a seal changed")
            self._spoken[key] = status

    def check_entry(self, key: Key, record: Sequence[RecordEntry], entry: RecordEntry) -> None:
        charters = {each.charter.epoch: each.charter for each in record if isinstance(each, SignedCharter)}
        if key not in (entry.charter if isinstance(entry, SignedCharter) else charters[entry.epoch]).members:
            self._stops.pop(key, None)  # The game has gone on without it, so its stop may lapse.
        if isinstance(entry, SignedCharter):
            newest, new = max(charters, default=FIRST_EPOCH), entry.charter
            self._check_charter(key, charters.get(newest), new)
            base = self._drafted_from.setdefault(new.epoch, newest)
            self._check_moves(charters.get(base, self._first_charter), new)
            return
        step, charter = entry.step, charters[entry.epoch]
        # The last member to vote stores the step before its vote has gone out.
        self._votes.add((key, step.index, step.hashes))
        voted = all((member, step.index, step.hashes) in self._votes for member in charter.members)
        require(voted, "agreement: a step became final without every member's hashes")
        for seat, opening in enumerate(step.openings):
            slot = charter.slots[seat] if charter.after == step.index else None
            gone = slot and (slot.forfeited or slot.by not in charter.members)
            require(opening or gone, "fair deals: a seat that was present added nothing to the seed")

    def _check_charter(self, key: Key, old: Charter | None, new: Charter) -> None:
        for bar in new.barred:
            require(bar.key in self.cheats or bar.offence in ("slow", "mismatch"), "an honest peer was named")
        spoken = old and key in new.members and self._spoken.get((key, old.epoch, new.after))
        for seat, slot in enumerate(spoken.slots if spoken and not self.someone_chose_to_split else ()):
            if slot and spoken and slot.by not in self.cheats and key not in self.cheats:
                may_change = not spoken.opened and new.seats[seat].owner != key
                stands = new.slots[seat]
                require(
                    may_change or (stands and stands.seal == slot.seal), "secrecy: a sealed answer was let go"
                )

    def _check_moves(self, old: Charter, new: Charter) -> None:
        for seat, (before, after) in enumerate(zip(old.seats, new.seats, strict=True)):
            was_let_in = after.name != before.name
            if was_let_in or (before.holder, before.claim) == (after.holder, after.claim):
                continue
            statement = Claim(seat, after.holder or "", after.claim).statement(self.context)
            is_signed = (self.people[seat], statement) in self.signed_by_people
            require(is_signed, "own seat: a seat moved by a claim that its person never made")
            require(after.claim > before.claim, "own seat: a seat moved by a stale claim")
            require(
                before.holder in new.former_holders, "own seat: a peer lost its place together with a seat"
            )

    def check_shown(self, key: Key, record: Sequence[RecordEntry], shown: Shown[Any]) -> None:
        stored = any(
            isinstance(each, SignedStep) and each.step.index == shown.step for each in reversed(record)
        )
        is_excused = shown.step < self.steps_under_old_rules
        require(
            stored and (shown.reproduced or is_excused),
            "agreement: a step was shown that is not in the record",
        )
        if not shown.hashes:
            return
        head = shown.hashes[-1]
        require(self._seen.setdefault((key, shown.step), head) == head, "nothing lost: a step was undone")
        agreed = self.history.setdefault(shown.step, shown.hashes)[-1] == head
        require(agreed or self.someone_chose_to_split, "no split by accident: two peers saw different steps")

    def check_waiting(self, peer: Peer[Any]) -> None:
        position, now = (peer, peer.charter.epoch, peer.step), peer.unpaused_time
        if self._progress.get(peer.key, (None,))[0] != position or peer.at_roll_call:
            self._progress[peer.key] = (position, now)
        if now - self._progress[peer.key][1] > self._grace + 2 and not peer.is_over and not peer.is_watching:
            require(
                peer.stall() or peer.unsealed(), "never stuck in silence: play waited with no reason given"
            )
