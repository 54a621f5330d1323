"""Keeps the computer awake in a network race, where its sleep would hold up the other players."""

from threading import Event, Thread

from roborally.table.views import TableView


def in_network_race(view: TableView) -> bool:
    race = view.race
    if view.closed or view.address is None or not race:
        return False
    return not (race.moments and race.moments[-1].state.result)


class WakeLock:
    """A request that the system does not go to sleep by itself. A system that refuses it is no error."""

    def __init__(self) -> None:
        self._released: Event | None = None

    def hold(self, wanted: bool) -> None:
        """Returns at once. The system may be slow to answer, so a thread makes the request."""
        if wanted and not self._released:
            self._released = Event()
            Thread(target=_stay_awake, args=(self._released,), name="wake lock", daemon=True).start()
        elif self._released and not wanted:
            self._released.set()
            self._released = None


def _stay_awake(released: Event) -> None:
    from wakepy import keep  # a local game need not wait for this import

    with keep.running(on_fail="pass"):
        released.wait()
