"""What the log says of those who come and go."""

from roborally.table.commands import Pause
from roborally.table.race.movements import movement


def told_of(screen, seat):
    """Why, by that computer's latest charter, the seat's person has come or gone."""
    peer = screen.race.peer
    *_, before, after = peer.ledger.charters.values()
    return [movement(seat, before, after, peer, is_resuming) for is_resuming in (False, True)]


def test_a_silent_player_is_logged_alike_by_those_who_saw_it_and_those_who_did_not(race):
    room, ada, _bo, _cy = race(1, 1, 1)
    room.present.pop()
    room.wait(120, step=2)
    assert told_of(ada, 2) == ["absent", "absent"]


def test_no_bot_is_said_to_drive_during_a_pause(race):
    room, ada, bo, cy = race(1, 1, 1)
    ada.send(Pause(True))
    room.leave(cy)
    room.wait(3)
    assert told_of(ada, 2) == told_of(bo, 2) == ["away", "away"]
