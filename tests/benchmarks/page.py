"""Measures the guests' page in Chromium, against a real headless table: python -m tests.benchmarks.page

It needs Linux, for the table's processor time.
"""

import os
import statistics
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.lan.lab import Process
from tests.web.clients import Client, Network
from tests.web.phones import Phone, launch

SLOWDOWN = 4
LATE_MS = 25  # a frame that takes longer has missed a refresh at 60 Hz

# Times a tap from the finger's lifting to the first frame after the path has changed.
TIME_TAPS = """
window.taps = [];
addEventListener("pointerup", (event) => (window.tappedAt = event.timeStamp), true);
new MutationObserver(() => {
  const at = window.tappedAt;
  window.tappedAt = null;
  if (at) requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - at)));
}).observe(sprites, { childList: true });
"""
TIME_FRAMES = """new Promise((done) => {
  const times = [];
  const note = (at) => {
    times.push(at);
    if (at - times[0] < 15000 && document.querySelector(".playing")) requestAnimationFrame(note);
    else done(times);
  };
  requestAnimationFrame(note);
})"""
TIME_START = """
const look = () => {
  const isUsable = document.querySelector("[data-name=join]") && document.querySelector("#art svg");
  if (isUsable) window.usableAt = performance.now();
  else requestAnimationFrame(look);
};
requestAnimationFrame(look);
"""


@contextmanager
def table(*flags):
    host = Process(
        "host",
        "--headless",
        "--interface",
        "127.0.0.1",
        "--course",
        "Stamping Mill",
        "--timer",
        "off",
        *flags,
    )
    try:
        yield host, host.wait_for("lobby")["url"]
    finally:
        host.kill()


def slow_phone(browser, url):
    def prepare(page):
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.add_init_script(TIME_START)

    phone = Phone(browser, url, prepare=prepare, device_scale_factor=2, is_mobile=True)
    phone.until("window.usableAt")
    return phone


def first_visit(browser, url):
    times = []
    for _ in range(5):
        phone = slow_phone(browser, url)
        times.append(phone.page.evaluate("usableAt"))
        files = phone.page.evaluate(
            "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
        )
        size = files + len(str(phone.frames))
        phone.page.context.close()
    print(f"First visit: {size / 1000:.0f} KB, usable after a median of {statistics.median(times):.0f} ms")


def taps_and_frames(phone):
    phone.join("Bo")
    phone.wait_for("card:0")
    phone.page.evaluate(TIME_TAPS + "0")
    for tap in range(30):
        phone.tap(f"card:{tap // 2 % 9}")
        phone.until(f"taps.length > {tap}")
        phone.page.wait_for_timeout(200)
    print(f"A tap shows its path: median {statistics.median(phone.page.evaluate('taps')):.0f} ms")
    phone.tap(*(f"card:{at}" for at in range(5)), "confirm")
    phone.page.locator(".playing").wait_for()
    times = phone.page.evaluate(TIME_FRAMES)
    on_time = [later - earlier <= LATE_MS for earlier, later in pairwise(times)]
    print(f"Playback frames on time: {statistics.mean(on_time):.1%} of {len(on_time)}")


def coming_back(phone):
    times = []
    for _ in range(5):
        phone.page.reload()
        phone.until("document.querySelector('.registers .card')")
        times.append(phone.page.evaluate("performance.now()"))
    print(f"Back in the race after a reload: median {statistics.median(times):.0f} ms")


def idle_guests():
    def seconds_used():
        fields = Path(f"/proc/{host.popen.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    network = Network()
    with table("--guests", 8) as (host, url):
        for guest in [Client(network, url).join(f"Guest {number}") for number in range(8)]:
            guest.wait_for("card:0")
        time.sleep(2)
        before = seconds_used()
        time.sleep(15)
        print(f"The whole table with eight idle guests: {(seconds_used() - before) / 15:.1%} of a core")
    network.close()


def main():
    print(f"Load average {os.getloadavg()[0]:.1f}; the browser's processor is slowed {SLOWDOWN} times")
    with launch() as browser, table("--guests", 1, "--bots", 6) as (_host, url):
        first_visit(browser, url)
        taps_and_frames(phone := slow_phone(browser, url))
        coming_back(phone)
    idle_guests()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        main()
