"""Why play waits, for whom, and what a person can do about it."""

from typing import Literal, NamedTuple

from net.identity import Key

Reason = Literal["regrouping", "missing", "minority", "slow", "mismatch", "diverged", "barred"]


class Hold(NamedTuple):
    reason: Reason
    keys: tuple[Key, ...] = ()
    seconds: float | None = None  # of the grace time
    can_go_on: bool = True
    automatic: bool = False  # enough are left to go on unasked when it ends
