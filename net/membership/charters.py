"""The arithmetic of a new charter. Every member works it out from the same reports, and signs the result."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from net.identity import Key
from net.messages import Goodbye, Proposal, Roll, Status
from net.record.entries import MAX_PEERS, Charter, Slot, Slots, Tenure
from net.record.ledger import Ledger


def is_automatic(members: Collection[Key], rolls: Iterable[Roll], goodbyes: Mapping[Key, Goodbye]) -> bool:
    """Whether no other group can be going on from any of these charters without a person's choice."""

    def outweighs(roll: Roll) -> bool:
        staying = [key for key in roll.members if key not in goodbyes or roll not in goodbyes[key].rolls]
        kept = [key for key in staying if key in members]
        return set(roll.members) <= set(members) or 2 * len(kept) > len(staying)

    return all(map(outweighs, rolls))


def draft(ledger: Ledger, proposal: Proposal, reports: Mapping[Key, Status]) -> Charter:
    """The reports are the statuses of the proposed members, once all have promised and have our record."""
    old = ledger.charter
    seats = _assign_seats(old, proposal)
    slots, opened = _settle(ledger, seats, reports)
    bars = {bar.key: bar for bar in (*old.barred, *proposal.bars) if bar.key not in proposal.members}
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
    )


def _assign_seats(old: Charter, proposal: Proposal) -> tuple[Tenure, ...]:
    members, admission = proposal.members, proposal.admission
    load = Counter(seat.owner for seat in old.seats if seat.owner != seat.holder)
    seats = []
    for number, seat in enumerate(old.seats):
        holder, name, person, owner = seat.holder, seat.name, seat.person, seat.owner
        if admission and admission.wish.seat == number and holder not in members:
            holder, name, person = admission.key, admission.wish.name, admission.wish.person
        if holder is not None and holder in members:
            owner = holder
        elif owner not in members:
            owner = min(members, key=load.__getitem__)
            load[owner] += 1
        retired = holder not in members and (seat.retired or holder in proposal.retiring)
        seats.append(Tenure(holder, owner, name, retired, person))
    return tuple(seats)


def _settle(ledger: Ledger, seats: Sequence[Tenure], reports: Mapping[Key, Status]) -> tuple[Slots, bool]:
    """What stands of the unfinished step, and whether it has been opened."""
    found = [_reported_slot(ledger, seat, reports) for seat in range(len(seats))]
    if all(found) and any(report.opened for report in reports.values()):
        # Someone here may know the answers, and someone elsewhere may have seen the step played.
        return tuple(slot and _binding(slot, reports) for slot in found), True
    return tuple(
        Slot(slot.by, slot.seal) if slot and slot.by == seat.owner and not slot.forfeited else None
        for slot, seat in zip(found, seats, strict=True)
    ), False


def _binding(slot: Slot, members: Collection[Key]) -> Slot:
    return slot if slot.opening or slot.by in members else Slot(slot.by, slot.seal, forfeited=True)


def _reported_slot(ledger: Ledger, seat: int, reports: Mapping[Key, Status]) -> Slot | None:
    old, index = ledger.charter, len(ledger.steps)
    standing = old.slots[seat] if old.slots and old.after == index else None
    if standing and (standing.forfeited or standing.opening):
        return standing
    sealer = standing.by if standing else old.seats[seat].owner
    # Nobody can vouch for a seal that its sealer, being present, does not report.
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
