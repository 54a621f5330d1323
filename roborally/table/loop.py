"""The loop that the table's thread runs."""

from collections.abc import Callable
from time import monotonic

from net.transport.inbox import Inbox
from roborally.table.session import Session

TICK = 0.2  # seconds between two readings of the clock


def serve(session: Session, inbox: Inbox, publish: Callable[[], None]) -> None:
    """Acts on what has come in, publishes the views and waits for more, until the session is over."""
    next_tick = 0.0
    while not session.is_closed:
        if (now := monotonic()) >= next_tick:
            session.tick(now)
            next_tick = now + TICK
        has_more_to_do = session.advance()
        publish()
        inbox.run_jobs(timeout=0.0 if has_more_to_do else next_tick - monotonic())
    publish()
