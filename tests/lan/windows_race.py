"""A race between the Windows build and the Linux one. `.ci/windows` sets up Wine and the network for it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.lan.lab import ENDLESS, Process, one_result

# The grace time is long, so that the race waits for Windows to come back however slowly that starts.
FLAGS = ("--headless", "--grace", 120, "--pace", 0.5)
ROUNDS = 12


def on_linux(*arguments):
    return Process(*arguments, *FLAGS, prefix=("ip", "netns", "exec", "linux"))


def on_windows(*arguments):
    return Process(*arguments, *FLAGS, prefix=("wine",), python="python")


def race(folder):
    """Windows finds the table by mDNS, is killed in mid-race, resumes, and ends with the same hashes."""
    (course := folder / "endless.toml").write_text(ENDLESS)
    record = f"Z:{folder / 'bø.jsonl'}"
    table = ("--course", course, "--peers", 2, "--bots", 1, "--lives", "unlimited", "--max-rounds", ROUNDS)
    ada = on_linux("host", *table, "--name", "Ada", "--record", folder / "ada.jsonl")
    ada.wait_for("lobby")
    bo = on_windows("join", "--name", "Bø", "--record", record)
    bo.wait_for("round", round=2)
    bo.kill()
    assert ada.wait_for("waiting")["names"] == ["Bø"]
    one_result([ada, on_windows("resume", record)], [bo])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        race(Path(scratch))
    print(f"Windows and Linux agree on all {ROUNDS} rounds, through a kill and a resume.")
