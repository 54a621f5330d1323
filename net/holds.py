"""Why play waits, for whom, and what a person can do about it."""

from typing import Literal, NamedTuple

from net.identity import Key

Reason = Literal["regrouping", "missing", "minority", "slow", "mismatch", "diverged", "barred"]


class Hold(NamedTuple):
    reason: Reason
    keys: tuple[Key, ...] = ()
    seconds: float | None = None  # until the game goes on by itself
    can_go_on: bool = True
