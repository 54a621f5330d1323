"""The states of a session, and every transition between them."""

from enum import Enum, auto


class SessionState(Enum):
    """What this computer is doing at its table."""

    CONNECTING = auto()  # It has neither a roster nor a race yet.
    LOBBY = auto()  # A race is being set up, and this computer has seen none here.
    RACING = auto()  # A race is under way. A headless table stays here when it has ended.
    RESULTS = auto()  # The race has ended, and stays in view beside the lobby for the next.
    CLOSED = auto()  # This computer has left, or cannot stay.


TRANSITIONS = {
    SessionState.CONNECTING: {
        SessionState.CONNECTING,  # it calls at another computer's table
        SessionState.LOBBY,  # it opens a table, or the opener's roster arrives
        SessionState.RACING,  # it resumes a record, or finds a race under way
        SessionState.CLOSED,
    },
    SessionState.LOBBY: {
        SessionState.CONNECTING,  # it came after a race, and the lobby passes to another opener
        SessionState.RACING,  # the opener starts the race
        SessionState.CLOSED,
    },
    SessionState.RACING: {
        SessionState.RACING,  # it tries again, joins the other game, or finds the next race under way
        SessionState.RESULTS,  # the race ends
        SessionState.CLOSED,
    },
    SessionState.RESULTS: {
        SessionState.RESULTS,  # the lobby passes to another opener
        SessionState.RACING,  # the next race starts
        SessionState.CLOSED,
    },
    SessionState.CLOSED: set[SessionState](),
}
