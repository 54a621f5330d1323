"""Who has come or gone with a new charter, and why."""

from net.peer import Peer
from net.record.entries import Charter
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.views import Movement


def movement(
    seat: Seat, before: Charter, after: Charter, peer: Peer[Checkpoint], is_resuming: bool
) -> Movement | None:
    """A computer that is resuming, or was not itself a member, has not seen anyone fall silent."""
    key = after.seats[seat].holder
    if key != before.seats[seat].holder:
        return "new_computer" if after.seats[seat].replaces else "took_over"
    if not key or (key in after.members) == (key in before.members):
        return None
    if key in after.members:
        return "returned"
    if after.seats[seat].retired:
        return "retired"
    if offence := next((bar.offence for bar in after.barred if bar.key == key), None):
        return "slow" if offence == "slow" else "barred"
    if is_resuming or key == peer.key:
        return "absent"
    if peer.has_gone(key):
        return "goodbye"
    return "silent" if peer.key in before.members else "absent"
