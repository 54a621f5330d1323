"""Claims, by which a person takes their seat along to another peer."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from net.hashing import LONGEST_LEAP
from net.identity import Identity, Key, is_signature
from net.membership.presence import Presence
from net.messages import Claim
from net.record.entries import Charter
from net.record.ledger import Ledger

MOVE_INTERVAL = 10.0  # a seat that has just moved is no reason for another charter for so many seconds

People = Sequence[Key | None]  # the key of each seat's person at the start, if it has one


class Claims:
    """Which claims stand, here and at the other players' peers.

    Each peer's status has its own, so that whoever proposes next can include them all.
    """

    def __init__(
        self, ledger: Ledger, presence: Presence, people: People, may_claim: Callable[[Key], bool]
    ) -> None:
        self._ledger, self._presence, self._people, self._may_claim = ledger, presence, people, may_claim
        self._made: dict[int, Claim] = {}
        self._moved_at: dict[int, float] = {}

    @property
    def made(self) -> tuple[Claim, ...]:
        """This peer's, also those that its charter holds, since others may never see that charter."""
        return tuple(self._made.values())

    @property
    def own(self) -> tuple[Claim, ...]:
        """Those of them that no charter holds yet."""
        return tuple(filter(self._is_valid, self._made.values()))

    def person_at(self, seat: int) -> Key | None:
        """The key that can claim that seat now."""
        assignment = self._ledger.charter.seats[seat]
        from_start = self._people[seat] if self._people and assignment.name is None else None
        return assignment.person or from_start

    def make(self, seat: int, person: Identity) -> None:
        """Outbids every claim on that seat that this peer has heard of."""
        heard = (claim for each in self._presence.heard.values() for claim in each.status.claims)
        rivals = [claim.number for claim in heard if claim.seat == seat and self._is_valid(claim)]
        number = max([self._ledger.charter.seats[seat].claim, *rivals]) + 1
        claim = Claim(seat, self._presence.me, number)
        self._made[seat] = replace(claim, signature=person.sign(claim.statement(self._ledger.context)))

    def withdraw(self) -> None:
        self._made = {}

    def standing(self) -> tuple[Claim, ...]:
        """The winners among those of this peer and of the players that are in touch with it."""
        heard = (
            claim
            for key, status in self._presence.in_touch.items()
            if status.claims and self._may_claim(key)
            for claim in status.claims
            if claim.peer == key
        )
        return self.winners((*self.own, *heard))

    def winners(self, claims: Iterable[Claim]) -> tuple[Claim, ...]:
        """For each seat the highest valid one, and of two such the one for the lower key."""
        best: dict[int, Claim] = {}
        for claim in sorted(filter(self._is_valid, claims), key=lambda each: (-each.number, each.peer)):
            best.setdefault(claim.seat, claim)
        return tuple(best.values())

    def calls_for_charter(self, members: Collection[Key]) -> bool:
        seats, now = self._ledger.charter.seats, self._presence.now
        return any(
            claim.peer != seats[claim.seat].holder
            and claim.peer in members
            and now - self._moved_at.get(claim.seat, -MOVE_INTERVAL) >= MOVE_INTERVAL
            for claim in self.standing()
        )

    def holders(self) -> tuple[Key | None, ...]:
        claimants = {claim.seat: claim.peer for claim in self.standing()}
        return tuple(claimants.get(seat, each.holder) for seat, each in enumerate(self._ledger.charter.seats))

    def drop_outbid(self) -> None:
        if self._made:
            holders = self.holders()
            self._made = {seat: claim for seat, claim in self._made.items() if holders[seat] == claim.peer}

    def adopt(self, before: Charter) -> None:
        """Called when the record has got a new charter."""
        for seat, (old, new) in enumerate(zip(before.seats, self._ledger.charter.seats, strict=True)):
            if new.claim != old.claim and new.holder != old.holder:
                self._moved_at[seat] = self._presence.now

    def _is_valid(self, claim: Claim) -> bool:
        charter = self._ledger.charter
        if claim.seat >= len(charter.seats) or not (person := self.person_at(claim.seat)):
            return False
        return (
            charter.entitles(claim.peer)
            and self._is_fresh(claim)
            and is_signature(claim.signature, person, claim.statement(self._ledger.context))
        )

    def _is_fresh(self, claim: Claim) -> bool:
        return 0 < claim.number - self._ledger.charter.seats[claim.seat].claim <= LONGEST_LEAP
