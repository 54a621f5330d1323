"""What a peer stores for itself, beside the record."""

from msgspec import Struct, field

from net.hashing import Data
from net.identity import Key, Signed
from net.messages import MemberList, Pause
from net.record.entries import FIRST_EPOCH, Epoch, Opening, Slots


class PendingStep(Data, frozen=True):
    """What a peer holds of the step under way."""

    epoch: Epoch
    index: int
    slots: Slots
    opened: bool = False


class Secret(Data, frozen=True):
    """An answer that this peer has sealed, and will have to open."""

    index: int
    seat: int
    opening: Opening


class PrivateState(Struct, omit_defaults=True):
    """A peer's private file. A change is on disk before any message that depends on it is sent."""

    secret_key: bytes
    process: int = 0  # how many times the peer has been started
    promised: Epoch = FIRST_EPOCH  # the highest that it has promised to
    signed: tuple[MemberList, ...] = ()  # the charters that it has signed, and has not seen hold
    goodbyes: tuple[Signed, ...] = ()
    pending: PendingStep | None = None
    secrets: tuple[Secret, ...] = ()
    addresses: tuple[tuple[Key, tuple[str, ...]], ...] = ()  # where the others were last seen
    irrevocable: tuple[tuple[int, int], ...] = field(default=(), name="bound")  # each a step and a seat
    note: str = ""  # the game's own secrets
    stop: Pause = field(default_factory=Pause)
    drafts: str = ""  # the game's unfinished answers; no message depends on them
