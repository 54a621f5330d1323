"""Measures how far apart the screens of one table show an event: python -m tests.benchmarks.together

Four screens watch one round of eight robots, on 127.0.0.1. Three are windows, each in its own process: the
one that opened the table, one that joined, and one that only watches. They draw with SDL's dummy driver.
The fourth is a page in Chromium, which the joiner serves. Each notes the time of day at which it has drawn
the first frame of an event. The spread of an event is the latest of the four times less the earliest. An
event that a screen never drew counts as shown when that screen drew a later one.
"""

import json
import os
import signal
import statistics
import sys
import time
from functools import partial
from tempfile import TemporaryDirectory

from tests.lan.lab import Process
from tests.web.phones import Phone, launch

GOAL_MS = 150

# A page is told of each event in a view, and has drawn it by the end of the next frame.
TIME_BEATS = """
window.beats = [];
const Real = WebSocket;
window.WebSocket = class extends Real {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const beat = JSON.parse(data).scene?.beat;
      if (beat) requestAnimationFrame(() => setTimeout(() => beats.push([beat, Date.now() / 1000])));
    });
  }
};
"""


def window(name, address=None):
    """The real window. SIGUSR1 starts the race, and its person takes the default at every question."""
    from roborally.courses.library import load
    from roborally.engine.settings import Settings
    from roborally.presenter.playback.durations import duration
    from roborally.table.table import Plan, Preferences, Table
    from roborally.ui import app
    from roborally.ui.state import preferences as stored

    def tell(event, **fields):
        print(json.dumps({"event": event} | fields), flush=True)

    def noting_frame(self, events, elapsed_ms, frame=app.App.frame):
        is_busy, screen = frame(self, events, elapsed_ms), self.screen.presenter
        if not told and screen.view.address and self.app_state.page.url:
            told.append(None)
            signal.signal(signal.SIGUSR1, lambda *_: self.app_state.table.start())
            tell("open", address=screen.view.address, url=self.app_state.page.url)
        if race := screen.race:
            playback = race.context.playback
            if playback.shown != told[-1]:
                told.append(playback.shown)
                is_seen = bool(playback.beat and playback.state.phase and duration(playback.beat.event))
                tell("beat", beat=playback.shown, time=time.time(), is_seen=is_seen)
            if race.prompt:
                race.prompt.answer(race.prompt.prompt.question.settle(None))
        return is_busy

    os.environ["XDG_CONFIG_HOME"] += f"/{os.getpid()}"
    stored.save(stored.StoredPreferences(name=name or "Dana", firewall_explained=True))
    told, app.App.frame = [], noting_frame
    preferences = Preferences((name,) if name else (), interface="127.0.0.1")
    plan = Plan(
        load("Stamping Mill"), Settings(power_down="immediate", edges="walled"), ("easy",) * 5, seed=1
    )
    table = partial(Table.join, address) if address else partial(Table.host, plan)
    app.run(preferences, partial(table, preferences), on_network=True)


def watch_a_round(browser, windows):
    def open_window(*arguments):
        windows.append(Process("window", *arguments, program=("-m", __spec__.name)))
        return windows[-1].wait_for("open")

    address = open_window("Ada")["address"]
    phone = Phone(
        browser, open_window("Bo", address)["url"], prepare=lambda page: page.add_init_script(TIME_BEATS)
    )
    phone.join("Chidi")
    phone.wait_for("ready")
    windows[0].popen.send_signal(signal.SIGUSR1)
    windows[0].wait_for("beat")
    open_window("", address)
    phone.tap(*(f"card:{at}" for at in range(5)))
    phone.tap("confirm")
    windows[0].wait_for("beat", is_seen=True)
    phone.page.wait_for_timeout(20_000)
    beats = [[(each["beat"], each["time"]) for each in window.events("beat")] for window in windows]
    return [each["beat"] for each in windows[0].events("beat", is_seen=True)], [
        *beats,
        phone.page.evaluate("beats"),
    ]


def main():
    print(f"Load average {os.getloadavg()[0]:.1f}")
    windows = []
    try:
        with launch() as browser:
            seen, screens = watch_a_round(browser, windows)
    finally:
        for each in windows:
            each.kill()
    reached = min(max(beat for beat, _time in screen) for screen in screens)
    times = [
        [min(at for shown, at in screen if shown >= beat) for screen in screens]
        for beat in seen
        if beat <= reached
    ]
    spreads = sorted(1000 * (max(each) - min(each)) for each in times)
    median, within = statistics.median(spreads), statistics.mean(each <= GOAL_MS for each in spreads)
    print(f"Spread of {len(spreads)} events: median {median:.0f} ms, longest {spreads[-1]:.0f} ms")
    print(f"Within {GOAL_MS} ms: {within:.1%}")
    for at, name in enumerate(("opener", "joiner", "watcher", "page")):
        lag = statistics.median(1000 * (each[at] - min(each)) for each in times)
        print(f"  {name}: a median of {lag:.0f} ms after the first")


if __name__ == "__main__":
    if sys.argv[1:2] == ["window"]:
        window(*sys.argv[2:])
    else:
        with TemporaryDirectory() as folder:
            os.environ |= {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder}
            os.environ |= {
                "SDL_VIDEODRIVER": "dummy",
                "SDL_AUDIODRIVER": "dummy",
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            }
            main()
