"""Why play waits, for whom, and what a person can do about it."""

from typing import Any, Literal, NamedTuple

from net.identity import Key
from net.membership.presence import SILENCE
from net.membership.view_change import Regrouper
from net.record.entries import FIRST_EPOCH, Charter
from net.step.commit_reveal import Stepper

Reason = Literal["regrouping", "missing", "minority", "slow", "mismatch", "diverged", "barred"]


class Stall(NamedTuple):
    reason: Reason
    keys: tuple[Key, ...] = ()
    seconds: float | None = None  # of the grace time
    can_go_on: bool = True
    automatic: bool = False  # enough are left to go on unasked when it ends


def why_waiting(
    me: Key, charter: Charter, regrouper: Regrouper, stepper: Stepper[Any], watching: bool, waited: float
) -> Stall | None:
    if stepper.mismatch:
        return Stall("mismatch", stepper.mismatch.dissenters)
    if charter.bars(me):
        return Stall("barred", charter.members, can_go_on=False)
    entitled, group = charter.entitles(me), regrouper.group()
    rivals = regrouper.forks.diverged()
    if rivals == regrouper.forks.ignored:
        rivals = ()
    if rivals and not regrouper.playing:
        return Stall("diverged", rivals, can_go_on=entitled)
    absent = tuple(regrouper.absent(group))
    if absent and charter.epoch == FIRST_EPOCH and waited < SILENCE:
        return Stall("regrouping", can_go_on=False)
    if left := regrouper.grace_left(absent):
        return Stall("missing", absent, left, can_go_on=entitled, automatic=regrouper.may_go_on(group))

    lost, overdue = (
        tuple(key for key in charter.members if key != me and key not in group),
        waited >= regrouper.grace,
    )
    if watching or not entitled:
        return Stall("minority", lost, can_go_on=entitled) if lost and (overdue or not group) else None
    slow = (stepper.awaited() if regrouper.playing else regrouper.laggards).intersection(group)
    if overdue and slow and not (regrouper.playing and (lost or stepper.unsealed())):
        return Stall("slow", tuple(sorted(slow)))
    if (lost or not regrouper.playing) and not regrouper.may_go_on(group):
        return Stall("minority", lost)
    if not regrouper.is_settled(group):
        return Stall("regrouping", can_go_on=overdue)
    # Play need not wait for another game, but those who are outnumbered may prefer it.
    if len(rivals) >= len(charter.members):
        return Stall("diverged", rivals)
    return None
