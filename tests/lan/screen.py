"""A table with a presenter and no window, as a process. It prints what its screen says, as JSON lines.

Its arguments are a name, and then the address to join or nothing, to open a table. SIGUSR1 starts the race,
and SIGUSR2 makes its person answer from then on.
"""

import json
import signal
import sys
import time

from roborally.courses.library import load
from roborally.engine.settings import Settings
from roborally.presenter.context import ScreenHooks
from roborally.presenter.table import TablePresenter
from roborally.table.table import Plan, Preferences, Table


def what_is_shown(screen):
    view, race = screen.view, screen.race
    banner = screen.banner() if view.lobby or not race else race.banner()
    seats = view.lobby.seats if view.lobby else view.race.seats if view.race else ()
    return {
        "event": "screen",
        "place": "closed" if view.closed else "lobby" if view.lobby else "race" if view.race else None,
        "banner": banner and banner.title,
        "names": [each.player.name for each in seats],
        "away": [each.player.name for each in seats if each.away],
        "points": [each.points for each in seats],
        "opens": bool(view.lobby and view.lobby.i_am_opener),
    }


def main(name, address=None):
    preferences, answering = Preferences((name,)), []
    plan = Plan(load("Clockwork"), Settings(max_rounds=1))
    table = Table.join(address, preferences) if address else Table.host(plan, preferences)
    signal.signal(signal.SIGUSR1, lambda *_: table.start())
    signal.signal(signal.SIGUSR2, lambda *_: answering.append(True))
    screen, before = TablePresenter(table, ScreenHooks(None, lambda _alert: None, None)), None
    while True:
        screen.update(60_000)
        for prompt in table.view.race.prompts if answering and table.view.race else ():
            table.answer(prompt, None)
        if (shown := what_is_shown(screen)) != before:
            print(json.dumps(before := shown), flush=True)
        time.sleep(0.05)


if __name__ == "__main__":
    main(*sys.argv[1:])
