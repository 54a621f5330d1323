"""Why play waits, for whom, and what a person can do about it."""

from typing import Any, Literal, NamedTuple

from net.identity import Key
from net.membership.presence import HEARTBEAT, SILENCE, Presence
from net.membership.view_change import ViewChange
from net.record.entries import FIRST_EPOCH, Charter
from net.step.commit_reveal import CommitReveal

Reason = Literal[
    "regrouping",  # a change of charter is under way
    "missing",  # members have fallen silent, and the grace time is running
    "minority",  # too few are left to go on without a person's choice
    "slow",  # members are in touch, but have not done their part for the whole grace time
    "mismatch",  # the members' hashes differ
    "diverged",  # players are in another game
    "barred",  # the others have put this peer out
]


class Stall(NamedTuple):
    """Why play waits, and for which peers."""

    reason: Reason
    keys: tuple[Key, ...] = ()
    seconds: float | None = None  # that are left of the grace time
    can_go_on: bool = True  # whether `Peer.go_on_without_them` would do anything
    automatic: bool = False  # enough are left to go on unasked when the grace time ends


def why_waiting(
    me: Key,
    charter: Charter,
    presence: Presence,
    view_change: ViewChange,
    step: CommitReveal[Any],
    watching: bool,
    waited: float,
) -> Stall | None:
    """Returns the first reason that applies. `waited` is the time since the game last moved on."""
    if step.mismatch:
        return Stall("mismatch", step.mismatch.dissenters)
    if charter.bars(me):
        return Stall("barred", charter.members, can_go_on=False)
    entitled, group = charter.entitles(me), view_change.group()
    rivals = view_change.forks.diverged()
    if rivals == view_change.forks.ignored:
        rivals = ()
    if rivals and not view_change.playing:
        return Stall("diverged", rivals, can_go_on=entitled)
    # Nobody relays a watcher's status, so a player whom it hears through a relay does not hear it.
    here = set(group) if entitled else presence.audible() & charter.known
    absent = tuple(view_change.absent(here))
    has_just_come = not entitled and presence.now < HEARTBEAT
    if absent and (has_just_come or (charter.epoch == FIRST_EPOCH and presence.now < SILENCE)):
        return Stall("regrouping", can_go_on=False)
    is_leaving_them_out = view_change.proposal and not set(absent) & set(view_change.proposal.members)
    if not is_leaving_them_out and (left := view_change.grace_left(absent)):
        return Stall("missing", absent, left, can_go_on=entitled, automatic=view_change.may_go_on(group))

    lost = tuple(key for key in charter.members if key != me and key not in here)
    overdue = waited >= view_change.grace
    if watching or not entitled:
        return Stall("minority", lost, can_go_on=entitled) if lost and (overdue or not here) else None
    slow = (step.awaited() if view_change.playing else view_change.laggards).intersection(group)
    if overdue and slow and not (view_change.playing and (lost or step.unsealed())):
        return Stall("slow", tuple(sorted(slow)))
    if (lost or not view_change.playing) and not view_change.may_go_on(group):
        return Stall("minority", lost)
    if not view_change.is_settled(group):
        return Stall("regrouping", can_go_on=overdue)
    # Play need not wait for another game, but those who are outnumbered may prefer it.
    if len(rivals) >= len(charter.members):
        return Stall("diverged", rivals)
    return None
