"""How quickly a table is listed, agrees and recovers, and what it costs when idle. Linux only.

uv run python -m tests.benchmarks.lockstep [--races N] [PART]...

The parts are listing, agreement, idle, recovery, return and lan. With none named, all are run.
The two halves of agreement can be named by themselves: one-last and all-at-once.
"""

import argparse
import json
import os
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path

from net.peer import Peer
from roborally import cli
from roborally.table import loop
from roborally.table.network.table_browser import TableBrowser
from tests.lan.lab import ENDLESS, NAMES, Lan, Process, eventually, one_result

HERE = ("--interface", "127.0.0.1")


def timed_peer():
    """The ordinary command, which also prints when it seals and when a checked phase is ready to show."""
    answer, flush, serve = Peer.answer, Peer.flush, loop.serve
    notes, unpublished = [], []

    def note(event, step):
        notes.append({"event": event, "step": step, "clock": time.monotonic()})

    def sealing(self, seat, text):
        note("sealed", self.step)
        answer(self, seat, text)

    def flushing(self):
        output = flush(self)
        unpublished.extend(shown.step for shown in output.shown if shown.checkpoints[0].phase)
        return output

    def serving(session, inbox, publish):
        def publishing(*views):
            publish(*views)
            while unpublished:
                note("shown", unpublished.pop())

        serve(session, inbox, publishing)

    Peer.answer, Peer.flush, loop.serve = sealing, flushing, serving
    status = cli.main(sys.argv[2:])
    print(*map(json.dumps, notes), sep="\n")
    sys.exit(status)


class Bench(ExitStack):
    def __init__(self, races=1):
        super().__init__()
        self.races = races
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        (self.folder / "endless.toml").write_text(ENDLESS)

    def start(self, *arguments, **options):
        process = Process(*arguments, "--headless", *HERE, **options)
        self.callback(process.kill)
        return process

    def table(self, peers, *flags, course="Ring Road", rounds=99, bots=0, hosting=(), **options):
        def sit(number, *way):
            own = ("--name", NAMES[number], "--record", self.folder / f"{number}.jsonl")
            return self.start(way[0], *own, *flags, *way[1:], **options)

        settings = ("--course", course, "--lives", "unlimited", "--max-rounds", rounds, "--bots", bots)
        host = sit(0, "host", "--peers", peers, *settings, "--finish", "all", *hosting)
        return [host, *(sit(number, "join", host.wait_for("lobby")["address"]) for number in range(1, peers))]


def report(what, seconds):
    low, median, high = (1000 * each(seconds) for each in (min, statistics.median, max))
    print(f"{what}: median {median:.0f} ms, from {low:.0f} to {high:.0f}, of {len(seconds)}", flush=True)


def listing(bench):
    host = bench.start("host", "--peers", 2, "--name", "Bench", "--record", bench.folder / "0.jsonl")
    host.wait_for("lobby")
    times = []
    for _ in range(5):
        time.sleep(2)
        began = time.monotonic()
        with closing(TableBrowser("127.0.0.1")) as finder:
            eventually(lambda: any(table.name == "Bench’s table" for table in finder.tables))
            times.append(time.monotonic() - began)
    report("a table is listed after", times)
    with closing(TableBrowser("127.0.0.1")) as finder:
        eventually(lambda: any(table.name == "Bench’s table" for table in finder.tables))
        host.kill()
        began = time.monotonic()
        eventually(lambda: all(table.name != "Bench’s table" for table in finder.tables))
        report("a killed table leaves the list after", [time.monotonic() - began])


def agreement(power_down, case, bench):
    races = [agreement_times(power_down) for _ in range(bench.races)]
    report(f"eight peers, from the last seal to the first checked phase, {case}", [*chain(*races)])
    print("  each race's median:", *(f"{statistics.median(each) * 1000:.0f}" for each in races))


def agreement_times(power_down):
    with Bench() as bench:
        peers = bench.table(
            8,
            "--pace=0.3",  # or the first to see a phase would set its bot thinking on the others' cores
            hosting=("--pace", 1.2, "--power-down", power_down),
            course="Long Haul",
            rounds=8,
            program=("-m", "tests.benchmarks.lockstep", "peer"),
        )
        one_result(peers)
    sealed = [each for peer in peers for each in peer.events("sealed")]
    return [
        shown["clock"] - max(each["clock"] for each in sealed if each["step"] == shown["step"])
        for peer in peers
        for shown in peer.events("shown")
    ]


def idle(bench):
    def ticks(peer):
        return sum(map(int, Path(f"/proc/{peer.popen.pid}/stat").read_text().split()[13:15]))

    def megabytes(peer):
        return (
            int(Path(f"/proc/{peer.popen.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGESIZE")
            / 1e6
        )

    peers, seconds = bench.table(8, "--pace", 3600), 20
    for peer in peers:
        peer.wait_for("members")
    time.sleep(3)
    before = [ticks(peer) for peer in peers]
    time.sleep(seconds)
    busiest = max(ticks(peer) - earlier for peer, earlier in zip(peers, before, strict=True))
    share = busiest / os.sysconf("SC_CLK_TCK") / seconds
    print(f"the busiest of eight idle peers: {share:.1%} of a core, {max(map(megabytes, peers)):.0f} MB")


def recovery(_bench):
    grace = 4
    for way, allowed in ((signal.SIGKILL, grace), (signal.SIGTERM, 0)):
        times = []
        for _ in range(3):
            with Bench() as bench:
                opener, other, _ = bench.table(
                    3, "--grace", grace, "--pace", 0.3, course=bench.folder / "endless.toml"
                )
                opener.wait_for("round", round=2)
                opener.popen.send_signal(way)
                began = time.monotonic()
                times.append(other.wait_for_members(*NAMES[1:3])["at"] - began - allowed)
        report(f"play goes on after {'the grace time' if allowed else 'a goodbye'}", times)


def returning(bench):
    """The worst case: it left in round 1, and has all 50 rounds to fetch. Starting Python is included."""
    (bench.folder / "walled.toml").write_text(
        "version = 1\nname = 'No way in'\nboard = '''\n"
        + "D1> D2> D3> D4> . . ## ## ## ##\nD5> D6> D7> D8> . . ## ## F1 ##\n'''"
    )
    host, other, leaver = bench.table(3, "--pace", 0.15, course=bench.folder / "walled.toml", bots=5)
    leaver.wait_for("members")
    leaver.popen.terminate()
    leaver.wait()
    other.wait_for("round", round=50)
    began = time.monotonic()
    bench.start("resume", bench.folder / "2.jsonl")
    report("back in a 50-round game after", [host.wait_for_members(*NAMES[:3])["at"] - began])


def lan(bench):
    """Needs root."""
    network = bench.enter_context(closing(Lan(8)))
    ways = [("host", "--peers", 8, "--course", "Clockwork"), *[("join",)] * 7]
    flags = [
        ("--headless", "--name", NAMES[host], "--record", bench.folder / f"{host}.jsonl") for host in range(8)
    ]
    peers = [network.run(host, *way, *flags[host]) for host, way in enumerate(ways)]
    one_result(peers)
    phases = sum(map(len, peers[0].rounds().values()))
    print(f"eight namespaces found the table by mDNS, and agreed on all {phases} phases")


BENCHMARKS = {
    "listing": listing,
    # One peer seals well after the others, as the last person does.
    "one-last": partial(agreement, "immediate", "one peer last"),
    # All seal at the same instant, because none has anything to think about.
    "all-at-once": partial(agreement, "announced", "all at once"),
    "idle": idle,
    "recovery": recovery,
    "return": returning,
    "lan": lan,
}

if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        timed_peer()
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--races", type=int, default=10, help="how many races agreement is measured in")
    parser.add_argument("parts", nargs="*", default=list(BENCHMARKS))
    arguments = parser.parse_args()
    for part in arguments.parts:
        for name in ("one-last", "all-at-once") if part == "agreement" else (part,):
            with Bench(arguments.races) as bench:
                BENCHMARKS[name](bench)
