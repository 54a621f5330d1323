"""Changing the charter. One mechanism serves the start, a departure, a drop, a return and a resume."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from net.identity import Identity, Key, is_signature
from net.membership.admissions import Admissions
from net.membership.charters import draft, is_automatic
from net.membership.claims import Claims, People
from net.membership.forks import Forks
from net.membership.goodbyes import Goodbyes
from net.membership.presence import Presence
from net.messages import Admission, MemberList, Proposal, Status
from net.record.entries import Bar, Charter, Epoch, SignedCharter
from net.record.ledger import Ledger
from net.record.private_state import PrivateState
from net.step.cheating import CheatDetector

RETRY_DELAY = 1.0  # how long a change may take before a higher epoch tries again; it grows with each try
LONGEST_RETRY_DELAY = 4.0
REUNION_TIME = 1.5  # when a network heals, its links come back one by one, so the rest are given this long


class Intent(NamedTuple):
    """What this peer wants of the next charter. Whoever has an intent proposes."""

    bars: tuple[Bar, ...] = ()
    forced: bool = False
    skips_grace: bool = False


class ViewChange:
    """This peer's part in agreeing on a new charter, which is called a view change in consensus protocols.

    One peer proposes the members under a higher epoch. Each of them promises to that epoch and stops
    playing, drafts the charter from the others' statuses, and signs it. With every signature, it holds.
    """

    def __init__(
        self,
        identity: Identity,
        private: PrivateState,
        ledger: Ledger,
        presence: Presence,
        detector: CheatDetector,
        goodbyes: Goodbyes,
        grace: float,
        people: People,
    ) -> None:
        self._identity, self._private, self._ledger = identity, private, ledger
        self._presence, self._detector, self._goodbyes, self.grace = presence, detector, goodbyes, grace
        self._me = identity.key
        self.forks = Forks(self._me, ledger, presence)
        self.admissions = Admissions(presence, self._may_grant)
        self.claims = Claims(ledger, presence, people, self._may_grant)
        # A new process plays only under a new charter, so what it may have lost in a crash does no harm.
        self.playing = False
        self.proposal: Proposal | None = None  # the one that this peer has promised to
        self.signature: bytes | None = None
        self.intent: Intent | None = None
        self.withholders: set[Key] = set()  # they could have opened their answers for the whole grace time
        self.laggards: set[Key] = set()  # those for which the last try at a charter was still waiting
        self._draft: Charter | None = None
        self._latest_try = (private.promised, -LONGEST_RETRY_DELAY)  # the highest epoch seen, and since when
        self._tries = 0
        self._awaited: set[Key] = set()
        self._last_group: set[Key] = set()
        self._reunited_at = -REUNION_TIME

    # Who belongs

    def trusts(self, key: Key) -> bool:
        """Whether that peer is a player, and is neither barred nor known to have cheated."""
        return self._ledger.charter.entitles(key) and key not in self._detector.offenders()

    def _may_grant(self, key: Key) -> bool:
        return self.trusts(key) and key not in self.forks.diverged()

    def _admitted(self) -> dict[Key, Admission]:
        """Those whom a proposal from this peer must include, unless a person here has chosen to bar them."""
        if not self._ledger.charter.entitles(self._me):
            return {}
        barred = {bar.key for bar in self.intent.bars} if self.intent else set()
        return {
            each.key: each
            for each in self.admissions.standing()
            if each.key not in barred and (each.key == self._me or each.key in self._presence.in_touch)
        }

    def group(self) -> dict[Key, Status]:
        """The other peers with which a charter could be made now."""
        unwanted = {*self.forks.diverged(), *(bar.key for bar in self.bars())}
        admitted = self._admitted()
        return {
            key: status
            for key, status in self._presence.in_touch.items()
            if key in admitted
            or (self._ledger.charter.entitles(key) and key not in unwanted and not status.watching)
        }

    def absent(self, group: Collection[Key]) -> list[Key]:
        """The members that have fallen silent without a goodbye."""
        touch = self._presence.in_touch
        return [
            key
            for key in self._ledger.charter.members
            if key != self._me and key not in group and key not in touch and not self._goodbyes.has_left(key)
        ]

    def grace_left(self, absent: Iterable[Key]) -> float:
        """For how many more seconds these peers must be waited for."""
        reunion = self._reunited_at + REUNION_TIME - self._presence.unpaused_time
        return max([0.0, *(max(reunion, self.grace - self._presence.absence(key)) for key in absent)])

    def may_go_on(self, others: Mapping[Key, Status]) -> bool:
        """Whether these peers and this one can form a charter without a person's choice."""
        charter, goodbyes = self._ledger.charter, self._goodbyes.said
        signed = [*self._private.signed, *(listed for status in others.values() for listed in status.signed)]
        named = [listed for goodbye in goodbyes.values() for listed in goodbye.rolls]
        newer = [listed for listed in (*signed, *named) if listed.epoch > charter.epoch]
        return is_automatic(
            {self._me, *others}, [MemberList(charter.epoch, charter.members), *newer], goodbyes
        )

    def yields_to(self, charter: Charter) -> bool:
        """Whether to take a newer charter that another peer has sent.

        One that leaves this peer out is refused if a minority accuses it, or if those still with it can go on
        by themselves. So one person's impatience cannot end the others' game.
        """
        ours = self._ledger.charter
        if self._me in charter.members:
            return True
        if self.forks.declined.intersection(charter.members):
            return False
        accused = any(
            bar.key == self._me and bar.offence != "slow" for bar in set(charter.barred) - set(ours.barred)
        )
        if accused and not is_automatic(
            charter.members, [MemberList(ours.epoch, ours.members)], self._goodbyes.said
        ):
            return False
        with_us = {
            key: status
            for key, status in self.group().items()
            if status.charter == ours.epoch and key not in charter.members
        }
        return not self.may_go_on(with_us)

    def bars(self) -> tuple[Bar, ...]:
        """Whom this peer wants the next charter to bar."""
        proved = tuple(Bar(key, offence) for key, offence in self._detector.offenders().items())
        withheld = tuple(Bar(key, "withheld_opening") for key in sorted(self.withholders))
        return withheld + proved + (self.intent.bars if self.intent else ())

    # Propose and promise

    def consider(self, watching: bool) -> None:
        """Promises to the highest proposal that names this peer, or makes one if one is due."""
        if not self.proposal:
            self.admissions.drop_lapsed()
        group = self.group()
        if group.keys() - self._last_group:
            self._reunited_at = self._presence.unpaused_time
        self._last_group = set(group)
        offers = [
            status.proposal
            for key, status in self._presence.recent.items()
            if status.proposal
            and status.proposal.epoch == (status.promised.number, key)
            and self._is_acceptable(status.proposal)
        ]
        if offers:
            self._promise(max(offers, key=lambda proposal: proposal.epoch))
        highest = max([self._highest_own_epoch(), *(status.promised for status in group.values())])
        if highest > self._latest_try[0]:
            self._latest_try = (highest, self._presence.now)
        if (self.intent or not watching) and self._should_propose(group, highest):
            self._tries += 1
            self._promise(self._own_proposal(Epoch(highest.number + 1, self._me), group))
            self._latest_try = (self._private.promised, self._presence.now)

    def _own_proposal(self, epoch: Epoch, group: Mapping[Key, Status]) -> Proposal:
        members = tuple(sorted({self._me, *group}))
        return Proposal(
            epoch,
            members,
            self.bars(),
            self._goodbyes.retiring(),
            tuple(self._admitted().values()),
            self._is_forced(group),
            tuple(claim for claim in self.claims.standing() if claim.peer in members),
            self._goodbyes.spared(),
        )

    def _is_forced(self, group: Mapping[Key, Status]) -> bool:
        return bool(self.intent and self.intent.forced) or self.replaces_all_absentees(group)

    def replaces_all_absentees(self, group: Mapping[Key, Status]) -> bool:
        """Whoever lets someone into a seat has chosen to go on without that seat's old peer."""
        charter = self._ledger.charter
        if any(status.charter > charter.epoch for status in group.values()):
            return False  # this peer does not yet know who the members are
        seats = {each.wish.seat for each in self._admitted().values()}
        replaced = {seat.holder for number, seat in enumerate(charter.seats) if number in seats}
        absentees = set(charter.members) - {self._me, *group}
        return bool(absentees) and absentees <= replaced

    def _highest_own_epoch(self) -> Epoch:
        return max(self._private.promised, self._ledger.charter.epoch)

    def _is_acceptable(self, proposal: Proposal) -> bool:
        proposer = proposal.epoch.proposer
        return (
            proposal.epoch > self._highest_own_epoch()
            and {self._me, proposer} <= set(proposal.members)
            and self.trusts(proposer)
            and proposer not in self.forks.diverged()
        )

    def _should_propose(self, group: Mapping[Key, Status], highest: Epoch) -> bool:
        """Unless a person here wants a change, the lowest key in the group proposes, when one is needed."""
        ledger, forced = self._ledger, self._is_forced(group)
        wants_change = self.intent or any(each.key in (self._me, *group) for each in self.admissions.granted)
        first = min(filter(self.trusts, group), default=self._me)
        is_needed = not self.is_settled(group) or self.claims.calls_for_charter({self._me, *group})
        if not wants_change and (not is_needed or first < self._me):
            return False
        delay = min(RETRY_DELAY * max(1, self._tries), LONGEST_RETRY_DELAY)
        if highest > ledger.charter.epoch and self._presence.now - self._latest_try[1] < delay:
            return False
        if forced:
            return True
        behind = any(
            each.charter > ledger.charter.epoch or each.steps > len(ledger.steps) for each in group.values()
        )
        return (
            ledger.charter.entitles(self._me)
            and not behind
            and (bool(self.intent and self.intent.skips_grace) or not self.grace_left(self.absent(group)))
            and self.may_go_on(group)
        )

    def is_settled(self, group: Mapping[Key, Status]) -> bool:
        """Whether this peer and the group are playing under one charter of just themselves."""
        epoch = self._ledger.charter.epoch
        return (
            self.playing
            and {self._me, *group} == set(self._ledger.charter.members)
            # One that has signed, and has yet to see the last signature, will soon be playing.
            and all(
                each.promised == epoch and (each.playing or each.charter < epoch) for each in group.values()
            )
        )

    def _promise(self, proposal: Proposal) -> None:
        self.laggards = self._awaited
        self._private.promised = proposal.epoch
        self.admissions.drop({bar.key for bar in proposal.bars}.difference(proposal.members))
        self.withdraw()
        self.proposal = proposal

    def withdraw(self) -> None:
        """Stops playing, and drops the change that is under way."""
        self.playing, self.proposal, self.signature, self._draft = False, None, None, None

    # Sign

    def advance(self, own_report: Status) -> SignedCharter | None:
        """Signs the promised charter once all have reported, and returns it once all have signed."""
        proposal, ledger = self.proposal, self._ledger
        if not proposal:
            return None
        others = {
            key: status
            for key in proposal.members
            if (status := self._presence.status_of(key)) and status.promised == proposal.epoch
        }
        self._awaited = set(proposal.members) - {self._me, *others}
        if not self._awaited and not self._draft and self._can_draft(proposal, others):
            claims = self.claims.winners(each for each in proposal.claims if each.peer in proposal.members)
            self._draft = draft(ledger, replace(proposal, claims=claims), {self._me: own_report, **others})
            self._private.signed = (*self._private.signed, MemberList(proposal.epoch, proposal.members))
            self.signature = self._identity.sign(self._draft.statement(ledger.context))
        if not self._draft:
            return None
        statement = self._draft.statement(ledger.context)
        given = {self._me: self.signature} | {key: status.signature for key, status in others.items()}
        valid = {key: each for key, each in given.items() if each and is_signature(each, key, statement)}
        self._awaited = set(proposal.members) - set(valid)
        return (
            None
            if self._awaited
            else SignedCharter(self._draft, tuple(valid[key] for key in proposal.members))
        )

    def _can_draft(self, proposal: Proposal, others: Mapping[Key, Status]) -> bool:
        """All must have caught up first, so that nobody has to choose between different records."""
        ledger, charter = self._ledger, self._ledger.charter
        ours = (len(ledger.steps), ledger.head, charter.epoch, len(charter.seats))
        let_in = (*(each.key for each in proposal.admissions), proposal.forced and proposal.epoch.proposer)
        return (
            all((each.steps, each.head, each.charter, len(each.slots)) == ours for each in others.values())
            and all(charter.entitles(key) or key in let_in for key in proposal.members)
            and (proposal.forced or self.may_go_on(others))
        )

    def adopt(self, before: Charter) -> None:
        """Called when the record has got a new charter, whether or not this peer is in it."""
        charter = self._ledger.charter
        self._private.signed = tuple(
            listed for listed in self._private.signed if listed.epoch > charter.epoch
        )
        self._goodbyes.prune()
        self.admissions.drop(charter.members)
        self.claims.adopt(before)
        self._tries, self.laggards = 0, set()
        self.forks.declined -= set(charter.members)
        for key in charter.members:
            # While either of us was not a member, the silence between us must not count against them.
            if self._me not in charter.members or key not in before.members:
                self._presence.restart_grace_time(key)
        signed_here = self._draft == charter
        if charter.epoch >= self._private.promised:
            self.withdraw()
        self.playing = signed_here
        if charter.epoch.proposer == self._me or charter.bars(self._me):
            self.intent = None
