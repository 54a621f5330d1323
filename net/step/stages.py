"""The stages of a step, and every transition between them."""

from enum import Enum, auto


class Stage(Enum):
    """Where the step under way stands at one peer."""

    SEALING = auto()  # Some seat has yet to seal its answer.
    OPENING = auto()  # This peer holds every seal and has opened. It waits for the others to open.
    CHECKING = auto()  # This peer has played the step and voted. It waits for the others' votes.
    MISMATCH = auto()  # Every member has voted, and their hashes differ.
    FINAL = auto()  # Every member has signed the same result. It is recorded at once, and the next begins.

    # `Peer.stage` reports these two when this peer takes part in no step.
    SUSPENDED = auto()  # The charter is being changed, or this peer only watches.
    OVER = auto()  # The last step of the game is in the record.


class Trigger(Enum):
    """What moves a step on."""

    ALL_SEALED = auto()
    ALL_OPENED = auto()
    VOTES_AGREE = auto()
    VOTES_DIFFER = auto()


# A new charter interrupts a step at any stage. The step then begins again with what the charter carries
# over: in OPENING if some member had opened, and otherwise in SEALING.
TRANSITIONS = {
    Stage.SEALING: {Trigger.ALL_SEALED: Stage.OPENING},
    Stage.OPENING: {Trigger.ALL_OPENED: Stage.CHECKING},
    Stage.CHECKING: {Trigger.VOTES_AGREE: Stage.FINAL, Trigger.VOTES_DIFFER: Stage.MISMATCH},
    # Only a member's newest vote counts, so one that dissented can still come round.
    Stage.MISMATCH: {Trigger.VOTES_AGREE: Stage.FINAL},
}
