"""Play with no window: one JSON line for each thing that happens."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

import msgspec

from roborally import Refusal
from roborally.table.awake import WakeLock, in_network_race
from roborally.table.table import Preferences, Table
from roborally.table.views import RaceView, TableView
from roborally.web.host import PageHost

MISMATCH_LINGER = 1.0  # so that the others get our hashes too
LAST_ROUND_LINGER = 90.0  # at most, for guests to watch the race end

Line = dict[str, Any]


def run(open_table: Callable[[], Table], preferences: Preferences) -> None:
    stop_at = float("inf")

    def stop(*_: object) -> None:
        nonlocal stop_at
        stop_at = 0.0

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    table, before, failure = open_table(), TableView(), None
    page = PageHost(table, preferences.interface) if preferences.serves_guests else None
    wake_lock = WakeLock()
    try:
        while monotonic() < stop_at:
            table.changed.wait(0.2)
            table.changed.clear()
            view = table.view
            wake_lock.hold(in_network_race(view))
            for line in _news(before, view, page.url if page else None):
                print(json.dumps(line), flush=True)
            before, race = view, view.race
            if view.closed and race and race.roll_call and race.roll_call.is_closing:
                break
            if view.closed:
                raise Refusal(view.closed)
            if race and race.everyone_has_the_result:
                if not page or not page.is_showing_a_race:
                    break
                stop_at = min(stop_at, monotonic() + LAST_ROUND_LINGER)
            if race and race.hold and race.hold.reason == "mismatch" and not failure:
                failure = f"This computer and {', '.join(race.hold.names)} disagree. See {race.hold.report}."
                stop_at = monotonic() + MISMATCH_LINGER
    finally:
        wake_lock.hold(False)
        table.leave()
        if page:
            page.wait_until_closed()
    if failure:
        raise Refusal(failure)


def _news(before: TableView, view: TableView, url: str | None) -> Iterator[Line]:
    if view.unadvertised and view.unadvertised != before.unadvertised:
        print(f"roborally: Friends might not find this table. {view.unadvertised}", file=sys.stderr)
    if view.is_knocking and not before.is_knocking:
        yield {"event": "knocking"}
    if view.lobby and (not before.lobby or before.lobby.seats != view.lobby.seats):
        names = [seat.player.name for seat in view.lobby.seats]
        where = {"address": view.address, "other_addresses": view.other_addresses}
        yield {"event": "lobby", "table": view.name, **where, "url": url, "names": names}
    if view.race:
        yield from _race_news(before.race, view.race)


def _race_news(before: RaceView | None, race: RaceView) -> Iterator[Line]:
    if not before:
        yield {"event": "started", "course": race.course.name, "record": str(race.record)}
    if race.warning and race.warning != (before and before.warning):
        print(f"roborally: {race.warning}", file=sys.stderr)
    for milestone in race.milestones[len(before.milestones) if before else 0 :]:
        yield msgspec.to_builtins(milestone)
    for foul in race.fouls:
        if not before or foul not in before.fouls:
            yield {"event": "foul", "name": foul.name, "kind": foul.kind}
    call, called = race.roll_call, before and before.roll_call
    if call and call.is_closing and not (called and called.is_closing):
        yield {"event": "stopped", "name": call.stopped_by}
    hold, held = race.hold, before and before.hold
    if (
        hold
        and hold.reason != "regrouping"
        and not (held and (held.reason, held.names) == (hold.reason, hold.names))
    ):
        if hold.reason == "mismatch":
            where = {"round": hold.round, "phase": hold.phase, "report": str(hold.report)}
            yield {"event": "mismatch", "names": hold.names, **where}
        else:
            yield {"event": "waiting", "reason": hold.reason, "names": hold.names}
