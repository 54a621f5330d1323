"""When a session acts, and when it is worth a new view."""

import gc
from collections.abc import Callable, Iterator
from time import monotonic

from net.transport.inbox import Inbox
from roborally.table.session import Session
from roborally.table.views import TableView

TICK = 0.2
HUSH = 0.1  # about the longest that a step takes from its last seal
VIEW_GAP = 0.04
BURST = 0.04  # how long a message may wait for the others that the step needs


def serve(session: Session, inbox: Inbox, publish: Callable[[TableView], None]) -> None:
    """Until the session is over."""
    try:
        inbox.serve(_turns(session, publish), session.network)
    finally:
        gc.enable()
    publish(session.view())


def _turns(session: Session, publish: Callable[[TableView], None]) -> Iterator[float]:
    last_tick = next_tick = next_view = 0.0
    latest, is_opened = None, False
    while not session.has_left and not session.closed:
        if (now := monotonic()) >= next_tick:
            gc.enable()
            session.tick(now)
            last_tick, next_tick = now, now + TICK
        busy, racing = session.advance(), session.racing
        was_opened, is_opened = is_opened, bool(racing and racing.peer.stepper.pending.opened)
        if is_opened and not was_opened:
            # The outcome is a moment away, and all wait for the slowest. The rest keeps until it is in.
            gc.disable()
            next_view = next_tick = min(max(next_tick, now + HUSH), last_tick + 2 * TICK)
        earlier, latest = latest, racing and (racing.story.latest, racing.story.milestones)
        wake_at = min(next_tick, next_view)
        if now >= next_view or latest != earlier or session.lobby:
            publish(session.view())
            next_view, wake_at = now + VIEW_GAP, next_tick
        yield now if busy else wake_at
        until = min(next_tick, monotonic() + BURST)
        while racing and not busy and monotonic() < until and racing.peer.is_gathering():
            yield until
