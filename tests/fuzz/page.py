"""Makes random gestures at guests' pages, on every course: python -m tests.fuzz.page SECONDS"""

import json
import sys
from itertools import count
from random import Random
from time import monotonic

import msgspec

from roborally.courses.library import built_in
from roborally.engine.options import OPTIONS
from roborally.engine.settings import Settings
from roborally.engine.state import Held
from roborally.web import gestures
from roborally.web.guest import Guest
from roborally.web.views.page_state import PageState
from tests.ui.staged import NAMES, StagedTable
from tests.web.clients import everything_in
from tests.web.hosts import HOST

ODD = (None, -1, 0, 10**30, 1.5, "", "\0", "x" * 700, "<b>", [], {}, True, "confirm", "hand", 490)
FORWARD = ("confirm", "skip", "card", "back", "orders-done", "keep-hand")


def gesture_at(view, random):
    """Mostly one that the view offers, and now and then with something odd in it."""
    parts, scope = [*everything_in(view)], view["scope"]
    controls = [each["control"] for each in parts if "control" in each]
    forward = [each for each in controls if each.startswith(FORWARD)] or controls
    cards = [each["priority"] for each in parts if "priority" in each] + [random.randrange(900)]
    drops = [each["drop"] for each in parts if "drop" in each] + [""]
    gesture = random.choice(
        [
            *[{"type": "press", "scope": scope, "control": random.choice(forward or [""])}] * 4,
            *[{"type": "press", "scope": scope, "control": random.choice(controls or [""])}] * 3,
            {"type": "drop", "scope": scope, "control": random.choice(drops), "card": random.choice(cards)},
            {"type": "point", "scope": scope, "x": random.randrange(26), "y": random.randrange(26)},
            {"type": "write", "control": "say", "text": str(random.choice(ODD))},
        ]
    )
    return (
        gesture | {random.choice([*gesture, "seat"]): random.choice(ODD)}
        if random.random() < 0.1
        else gesture
    )


def play(seed, steps):
    """Returns the round that was reached. Any exception is a fault."""
    random, courses = Random(seed), built_in()
    course = courses[seed % len(courses)]
    options = tuple(map(Held, random.sample(sorted(OPTIONS), 4)))
    settings = Settings(options=True, max_rounds=6, power_down=random.choice(["announced", "immediate"]))
    early = seed % 3 == 0 or not course.board.docks
    robots = {} if early else {0: {"options": options}}
    table = StagedTable(course, NAMES[:4], settings=settings, robots=robots, from_the_start=early)
    guest = Guest(table, PageState(random.choice(["en", "nb"]), HOST, lambda: None, lambda: None))
    guest.state.is_wide = random.random() < 0.5
    guest.arrive()
    for _ in range(steps):
        view = json.loads(msgspec.json.encode(guest.view()))
        if gesture := gestures.decode(json.dumps(gesture_at(view, random))):
            guest.act(gesture)
        guest.tick(random.randrange(600))
    return table.engine.state.round


if __name__ == "__main__":
    until = monotonic() + float(sys.argv[1])
    for seed in count():
        print(f"seed {seed}: round {play(seed, 600)}", flush=True)
        if monotonic() > until:
            break
