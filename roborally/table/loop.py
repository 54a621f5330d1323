"""The loop that the table's thread runs."""

from collections.abc import Callable
from time import monotonic

from net.transport.inbox import Inbox
from roborally.table.session import Session
from roborally.table.views import TableView

TICK = 0.2  # seconds between two readings of the clock


def serve(session: Session, inbox: Inbox, publish: Callable[[TableView], None]) -> None:
    """Acts on what has come in, publishes a view and waits for more, until the session is over."""
    next_tick = 0.0
    while not session.has_left and not session.closed:
        if (now := monotonic()) >= next_tick:
            session.tick(now)
            next_tick = now + TICK
        has_more_to_do = session.advance()
        publish(session.view())
        inbox.run_jobs(timeout=0.0 if has_more_to_do else next_tick - monotonic())
    publish(session.view())
