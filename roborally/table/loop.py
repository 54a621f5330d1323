"""The loop that the table's thread runs."""

from collections.abc import Callable
from time import monotonic, sleep

from net.peer import Stage
from net.transport.inbox import Inbox
from roborally.table.session import Session

TICK = 0.2  # seconds between two readings of the clock
REST = 0.005  # after each turn, so that frames which arrive close together are handled in one


def serve(session: Session, inbox: Inbox, publish: Callable[[bool], None]) -> None:
    """Acts on what has come in, publishes the views and waits for more, until the session is over.

    `publish` is told whether anything has happened since its last call, other than time passing.
    """
    next_tick, has_news = 0.0, True
    while not session.is_closed:
        now = monotonic()
        if is_tick := now >= next_tick:
            session.tick(now)
            next_tick = now + TICK
        has_more_to_do = session.advance()
        if is_tick or not _awaits_outcome(session):
            publish(has_news or has_more_to_do)
            has_news = False
        if has_more_to_do:
            inbox.run_jobs(timeout=0.0)
            has_news = True
        else:
            sleep(REST)
            has_news |= inbox.run_jobs(timeout=next_tick - monotonic())
    publish(True)


def _awaits_outcome(session: Session) -> bool:
    """Whether every answer is in. Many frames arrive then, and there is nothing to show until the last."""
    return bool(session.race and session.race.peer.stage in (Stage.OPENING, Stage.CHECKING))
