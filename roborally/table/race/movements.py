"""Who has come or gone with a new charter, and why."""

from net.peer import Peer
from net.record.entries import Charter
from roborally.engine.race import Checkpoint
from roborally.engine.state import Seat
from roborally.table.views import Movement


def movement(
    seat: Seat, before: Charter, after: Charter, peer: Peer[Checkpoint], is_resuming: bool
) -> Movement | None:
    """Silence is not given as a reason, since a computer that came later has not seen anyone fall silent."""
    key = after.seats[seat].holder
    if key != before.seats[seat].holder:
        has_moved = after.seats[seat].replaces or after.seats[seat].claim != before.seats[seat].claim
        return "new_computer" if has_moved else "took_over"
    if not key or (key in after.members) == (key in before.members):
        return None
    if key in after.members:
        return "returned"
    if after.seats[seat].retired:
        return "retired"
    if offence := next((bar.offence for bar in after.barred if bar.key == key), None):
        return "slow" if offence == "slow" else "barred"
    if peer.is_paused:
        return "away"
    return "goodbye" if not is_resuming and key != peer.key and peer.has_gone(key) else "absent"
