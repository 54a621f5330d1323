"""A modified client: the honest core, with what it says altered on the way out."""

from msgspec.structs import replace

from net.hashing import Hash, decode, digest, encode
from net.identity import Identity, Key, Signed
from net.messages import Message, Status
from net.record.entries import Offence, Opening, Slot, Slots

CHEATS: tuple[Offence, ...] = ("two_seals", "false_opening", "withheld_opening")


class Cheat:
    """Alters the statuses that one peer sends, and signs them again with its key."""

    def __init__(self, kind: Offence, secret: bytes, context: Hash, step: int, dupe: Key) -> None:
        """Cheats at one step. `dupe` is the peer that gets the second of two seals."""
        self._kind, self._identity = kind, Identity(secret)
        self._context, self._step, self._dupe = context, step, dupe

    def __call__(self, to: Key, frame: bytes) -> bytes:
        message = decode(frame, Message)
        if not isinstance(message, Signed) or message.key != self._identity.key:
            return frame
        status: Status = decode(message.body, Status)
        if status.steps != self._step:
            return frame
        status = replace(status, slots=self._all_altered(to, status.slots))
        return encode(self._identity.signed(self._context, status))

    def _all_altered(self, to: Key, slots: Slots) -> Slots:
        return tuple(
            self._altered(to, seat, slot) if slot and slot.by == self._identity.key else slot
            for seat, slot in enumerate(slots)
        )

    def _altered(self, to: Key, seat: int, slot: Slot) -> Slot:
        other = Opening("", digest("a better idea"))
        match self._kind:
            case "two_seals" if to == self._dupe:
                return Slot(slot.by, other.seal(self._context, self._step, seat), slot.opening and other)
            case "false_opening":
                return replace(slot, opening=slot.opening and other)
            case "withheld_opening":
                return replace(slot, opening=None)
        return slot
