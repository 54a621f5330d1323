"""No state of the standard streams, and no moment of Ctrl+C, gives a traceback."""

import io
import os
import signal
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from roborally.cli import main

REFERENCE = str(files("roborally.assets") / "reference-game.jsonl")
COMMANDS = {
    "help": ["--help"],
    "list": ["courses", "list"],
    "replay": ["replay", REFERENCE, "--json"],
    "arena": ["arena", "--games", "1", "--bots", "easy", "--max-rounds", "1"],
    "play": ["play", "--headless", "--max-rounds", "1"],
}
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is full")


@pytest.fixture(autouse=True)
def keep_signal_handlers(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


def roborally(*arguments, **streams):
    command = [sys.executable, "-m", "roborally", *arguments]
    return subprocess.run(command, **{"stderr": subprocess.PIPE} | streams, text=True, timeout=60)


@pytest.mark.parametrize("name", ["list", "arena", "play"])
def test_a_command_needs_no_streams(name, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(COMMANDS[name]) == 0


def test_a_refusal_never_goes_to_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["courses", "check", "nowhere"]) == 1
    assert capsys.readouterr().out == ""


@needs_full_disk
@pytest.mark.parametrize("name", COMMANDS)
def test_output_to_a_full_disk_is_refused(name, capsys, monkeypatch):
    with Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        assert main(COMMANDS[name]) == 1
    assert capsys.readouterr().err.endswith("The output cannot be written: No space left on device.\n")


@needs_full_disk
def test_progress_that_cannot_be_shown_stops_nothing():
    with Path("/dev/full").open("w") as full:
        done = roborally(*COMMANDS["arena"], stdout=subprocess.PIPE, stderr=full)
    assert done.returncode == 0 and "mean rounds" in done.stdout


@pytest.mark.parametrize("name", ["help", "list"])
def test_a_reader_that_has_left_ends_the_command_in_silence(name):
    reading, writing = os.pipe()
    os.close(reading)
    done = roborally(*COMMANDS[name], stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", b"?s ?"), ("cp1252", b"\xc5s ?")])
def test_a_name_that_the_terminal_lacks_is_no_error(encoding, shown, tmp_path, monkeypatch):
    (course := tmp_path / "course.toml").write_text("version = 1\nname = 'Ås 道'\nboard = 'D1> F1'", "utf-8")
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["courses", "check", str(course)]) == 0
    assert out.buffer.getvalue().startswith(shown)


# A finalizer is the worst place for it: Python prints a KeyboardInterrupt there, and carries on.
INTERRUPT_AT_IMPORT = """
import signal, sys
from roborally.cli import main

class CtrlC:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, details: event == "import" and details[0] == {module!r} and CtrlC())
sys.exit(main())
"""


@pytest.mark.parametrize("module", ["argparse", "msgspec", "tomllib"])
def test_ctrl_c_during_an_import_ends_the_command(module):
    command = [sys.executable, "-c", INTERRUPT_AT_IMPORT.format(module=module), "courses", "list"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_a_script_that_calls_main_keeps_its_own_ctrl_c(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: pytest.fail("the handler was replaced"))
    monkeypatch.setattr("roborally.courses.library.own", lambda: signal.default_int_handler(2, None))
    assert main(COMMANDS["list"]) == 130
