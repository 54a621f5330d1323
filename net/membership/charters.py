"""Working out a new charter. Every member does so from the same reports, and gets the same result."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from net.identity import Key
from net.messages import Admission, Goodbye, MemberList, Proposal, Status
from net.record.entries import MAX_PEERS, Charter, SeatAssignment, Slot, Slots
from net.record.ledger import Ledger


def is_automatic(
    members: Collection[Key], charters: Iterable[MemberList], goodbyes: Mapping[Key, Goodbye]
) -> bool:
    """Whether these members may go on without a person's choice.

    They must be a majority of each of the charters, not counting those who have said goodbye to it. Then no
    other group can be one too.
    """

    def keeps_majority_of(listed: MemberList) -> bool:
        staying = [key for key in listed.members if key not in goodbyes or listed not in goodbyes[key].rolls]
        kept = [key for key in staying if key in members]
        return set(listed.members) <= set(members) or 2 * len(kept) > len(staying)

    return all(map(keeps_majority_of, charters))


def draft(ledger: Ledger, proposal: Proposal, reports: Mapping[Key, Status]) -> Charter:
    """Returns the charter. `reports` are its members' statuses, once all have promised and caught up.

    The proposal's claims must be the winners among those that were proposed.
    """
    old = ledger.charter
    seats = _assign_seats(old, proposal)
    slots, opened = _carry_over(ledger, seats, reports)
    bars = {bar.key: bar for bar in (*old.barred, *proposal.bars) if bar.key not in proposal.members}
    left = (old.seats[each.seat].holder for each in proposal.claims)
    former = dict.fromkeys(key for key in (*old.former_holders, *left) if key)
    return Charter(
        proposal.epoch,
        proposal.members,
        seats,
        after=len(ledger.steps),
        head=ledger.head,
        slots=slots,
        opened=opened,
        barred=tuple(bars.values())[-MAX_PEERS:],
        forced=proposal.forced,
        former_holders=tuple(former)[-MAX_PEERS:],
    )


def _assign_seats(old: Charter, proposal: Proposal) -> tuple[SeatAssignment, ...]:
    """Each seat goes to its player's peer if that is a member, and otherwise to the least loaded member."""
    members = proposal.members
    load = Counter(seat.owner for seat in old.seats if seat.owner != seat.holder)
    seats = []
    for number, seat in enumerate(old.seats):
        for claim in proposal.claims:
            if claim.seat == number:
                seat = replace(seat, holder=claim.peer, claim=claim.number)
        for admission in proposal.admissions:
            if number in admission.wish.seats and (seat.holder not in members or admission.wish.even_if_held):
                seat = _admit(seat, admission)
        holder, owner = seat.holder, seat.owner
        if holder is not None and holder in members:
            owner = holder
        elif owner not in members:
            owner = min(members, key=load.__getitem__)
            load[owner] += 1
        retires = holder in proposal.retiring and number not in proposal.spared
        retired = holder not in members and (seat.retired or retires)
        seats.append(replace(seat, owner=owner, retired=retired))
    return tuple(seats)


def _admit(seat: SeatAssignment, admission: Admission) -> SeatAssignment:
    """A newcomer brings a name. Someone who comes back to their own seat keeps the one that it has."""
    wish = admission.wish
    if wish.replaces:
        return replace(
            seat, holder=admission.key, person=wish.person, replaces=seat.replaces or wish.replaces
        )
    return replace(seat, holder=admission.key, person=wish.person, replaces=None, name=wish.name)


def _carry_over(
    ledger: Ledger, seats: Sequence[SeatAssignment], reports: Mapping[Key, Status]
) -> tuple[Slots, bool]:
    """Returns the slots that stand of the unfinished step, and whether it has been opened."""
    found = [_reported_slot(ledger, seat, reports) for seat in range(len(seats))]
    if all(found) and any(report.opened for report in reports.values()):
        # Every seal stands, since a member may know the answers, or a peer elsewhere have seen the result.
        return tuple(slot and _forfeit_if_lost(slot, reports) for slot in found), True
    return tuple(
        Slot(slot.by, slot.seal) if slot and slot.by == seat.owner and not slot.forfeited else None
        for slot, seat in zip(found, seats, strict=True)
    ), False


def _forfeit_if_lost(slot: Slot, members: Collection[Key]) -> Slot:
    """A seal is lost if nobody has its opening, and its sealer is no longer a member."""
    return slot if slot.opening or slot.by in members else Slot(slot.by, slot.seal, forfeited=True)


def _reported_slot(ledger: Ledger, seat: int, reports: Mapping[Key, Status]) -> Slot | None:
    """What the reports, taken together, say of one seat. If they name two seals, it is forfeited."""
    old, index = ledger.charter, len(ledger.steps)
    standing = old.slots[seat] if old.slots and old.after == index else None
    if standing and (standing.forfeited or standing.opening):
        return standing
    sealer = standing.by if standing else old.seats[seat].owner
    # If the sealer is present and reports no seal, another member's word for one does not count.
    if sealer in reports and not reports[sealer].slots[seat]:
        return None
    slots = [slot for _, report in sorted(reports.items()) if (slot := report.slots[seat])]
    seals = sorted({slot.seal for slot in slots})
    if not seals:
        return None
    if len(seals) > 1:
        return Slot(sealer, seals[0], forfeited=True)
    openings = (slot.opening for slot in slots if slot.opening)
    true = (opening for opening in openings if opening.seal(ledger.context, index, seat) == seals[0])
    return Slot(sealer, seals[0], next(true, None))
