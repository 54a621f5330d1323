import json
import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from roborally.cli import main
from roborally.courses.toml_format import dumps
from roborally.engine import rounds
from roborally.engine.events import Damaged
from roborally.engine.settings import Timer
from roborally.table.race.game_adapter import setup_of
from roborally.table.records.saves import open_record
from tests.lan.lab import Process, one_result
from tests.table.rules import course_with

REFERENCE = str(files("roborally.assets") / "reference-game.jsonl")  # also the sample of record format 1
WITH_OPTIONS = str(Path(__file__).parent / "samples" / "options-game.jsonl")
OLDER_RULES = str(Path(__file__).parent / "samples" / "options-game-rules-1.jsonl")
HERE = ("--interface", "127.0.0.1")


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def play(run, record, *flags):
    status, out, _ = run("play", "--headless", "--record", record, *flags)
    assert status == 0
    return [each for each in lines(out) if each["event"] != "started"]


def test_a_seed_repeats_a_game_exactly(run, tmp_path):
    one, same, other = (
        play(run, tmp_path / f"{name}.jsonl", "--seed", seed, "--no-options")
        for name, seed in zip("abc", (1, 1, 2), strict=True)
    )
    assert one == same != other
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()
    assert one[-1]["event"] == "finished"


def course_file(tmp_path, *rules, **changes):
    (path := tmp_path / "course.toml").write_text(dumps(course_with(*rules, **changes)), "utf-8")
    return path


def setup_after(run, record, *arguments):
    assert run(*arguments, "--headless", "--max-rounds", 1, "--record", record, *HERE)[0] == 0
    return setup_of(open_record(record).ledger.founding)


@pytest.mark.parametrize(
    ("arguments", "options", "timer", "prompt_seconds"),
    [
        (("play",), True, None, None),
        (("host", "--peers", 1), True, Timer("last", 30), 10),
        (("host", "--peers", 1, "--timer", "off", "--prompt-seconds", "off"), True, None, None),
        (
            ("play", "--no-options", "--timer", "everyone:45", "--prompt-seconds", 5),
            False,
            Timer("everyone", 45),
            5,
        ),
    ],
)
def test_options_and_timers_have_defaults_and_flags(run, tmp_path, arguments, options, timer, prompt_seconds):
    settings = setup_after(run, tmp_path / "game.jsonl", *arguments).settings
    assert (settings.options, settings.timer, settings.prompt_seconds) == (options, timer, prompt_seconds)


@pytest.mark.parametrize(("flags", "timer"), [((), Timer("everyone", 60)), (("--timer", "off"), None)])
def test_a_courses_timer_holds_unless_a_flag_says_otherwise(run, tmp_path, flags, timer):
    course = course_file(tmp_path, timer=Timer("everyone", 60))
    assert (
        setup_after(run, tmp_path / "game.jsonl", "play", "--course", course, *flags).settings.timer == timer
    )


@pytest.mark.parametrize(
    ("rule", "flags", "robots"),
    [("racer_and_blocker", ("--bots", 2), 6), ("team_race", ("--players", 3), 4), ("team_relay", (), 4)],
)
def test_flags_count_players_and_bots_make_up_the_teams(run, tmp_path, rule, flags, robots):
    setup = setup_after(run, tmp_path / "game.jsonl", "play", "--course", course_file(tmp_path, rule), *flags)
    assert len(setup.players) == robots


@pytest.mark.parametrize(
    ("rule", "flags", "message"),
    [
        ("team_race", ("--bots", 2), "4, 6 or 8"),
        ("racer_and_blocker", ("--bots", 4), "2 to 4 players"),
        ("starting_option", ("--no-options",), "must be on"),
    ],
)
def test_what_a_course_cannot_be_played_with_is_refused(run, tmp_path, rule, flags, message):
    status, _, err = run("play", "--headless", "--course", course_file(tmp_path, rule), *flags)
    assert status == 1 and message in err


def test_a_local_game_opens_no_socket_and_needs_no_pygame():
    script = (
        "import sys; from roborally.cli import main;"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event, file=sys.stderr));"
        "status = main(['play', '--headless', '--players', '0', '--max-rounds', '1']);"
        "sys.exit(status or 'pygame' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    # On Windows, `platform.system()` reads the computer's name, which opens nothing.
    assert (done.returncode, done.stderr.replace("socket.gethostname\n", "")) == (0, "")


@pytest.mark.parametrize("course", ["ring road", "file"])
def test_each_round_of_a_record_is_a_case_that_resolves_to_itself(run, tmp_path, course):
    if course == "file":
        course = tmp_path / "own.toml"
        course.write_text("version = 1\nname = 'Own'\nboard = '''\nD1> . . ## F1\nD2> . R . .\n'''")
    record = tmp_path / "game.jsonl"
    printed = play(run, record, "--course", course, "--seed", 3, "--bots", 1, "--no-options")
    _, out, _ = run("replay", record, "--json")
    (tmp_path / "cases.jsonl").write_text(out)
    cases = lines(out)
    assert [each["hashes"] for each in cases] == [
        each["hashes"] for each in printed if each["event"] == "round"
    ]
    assert [each["phases"] for each in lines(run("resolve", tmp_path / "cases.jsonl")[1])] == [
        each["phases"] for each in cases
    ]
    assert all(
        set(robot["program"]) <= set(robot["hand"]) and robot["lives"] == 3 for robot in cases[0]["robots"]
    )


def test_of_an_unfinished_game_only_the_rounds_that_have_ended_are_printed(run, tmp_path):
    kept = Path(REFERENCE).read_text().splitlines(keepends=True)[:4]  # up to the first programs
    (tmp_path / "cut.jsonl").write_text("".join(kept) + '{"type":"st')
    status, out, err = run("replay", tmp_path / "cut.jsonl", "--json")
    assert (status, out) == (0, "")
    assert "cut short" in err


@pytest.mark.parametrize("hash_seed", ["0", "1", "12345"])
@pytest.mark.parametrize("record", [REFERENCE, WITH_OPTIONS], ids=["core rules", "Options and course rules"])
def test_a_stored_game_gives_the_same_hashes_under_any_hash_seed(record, hash_seed):
    command = [sys.executable, "-m", "roborally", "replay", record, "--verify"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "the race is finished" in done.stdout


def test_after_a_rule_has_changed_a_record_still_opens_and_verify_says_so(run, monkeypatch):
    def rust(game):
        if (game.state.round, game.state.phase) == (2, 1):
            yield Damaged(0, 1)

    before = lines(run("replay", REFERENCE, "--json")[1])
    monkeypatch.setattr(rounds, "STAGES", (*rounds.STAGES, rust))
    status, _, err = run("replay", REFERENCE, "--verify")
    assert status == 1 and "rules differ: round 2" in err
    after = lines(run("replay", REFERENCE, "--json")[1])
    assert after[1]["rules_differ"]
    assert [robot["at"] for robot in after[1]["robots"]] == [robot["at"] for robot in before[1]["robots"]]
    assert after[:1] + after[2:] == before[:1] + before[2:]


def test_of_a_record_by_older_rules_only_the_round_that_a_correction_touches_differs(run):
    status, out, err = run("replay", OLDER_RULES, "--verify")
    assert "Round 1 would now go otherwise" in out and "Every other hash matches (rounds: 2," in out
    assert status == 1 and "round 1 no longer" in err and "rules version 1" in err
    played = lines(run("replay", OLDER_RULES, "--json")[1])
    assert [(each.get("rules_differ", False), bool(each["hashes"])) for each in played] == [
        (True, False),
        (False, True),
        (False, True),
    ]


def test_a_round_that_was_played_again_is_verified_and_printed_once(run):
    record = Path(__file__).parents[1] / "table" / "samples" / "rules-1" / "played-again.jsonl"
    status, out, _ = run("replay", record, "--verify")
    assert status == 0 and "Round 3 was played again" in out and "(rounds: 4, phases: 20)" in out
    played = lines(run("replay", record, "--json")[1])
    assert [each["round"] for each in played] == [1, 2, 3, 4]
    assert [each["round"] for each in played if each.get("played_again")] == [3]


def test_house_rules_are_set_by_flags(run, tmp_path):
    flags = (
        "--who-powers-down",
        "damaged",
        "--leave-out",
        "Mechanical Arm,circuit-breaker",
        "--leave-out",
        "brakes",
    )
    play(run, tmp_path / "game.jsonl", "--max-rounds", 1, *flags)
    settings = setup_of(open_record(tmp_path / "game.jsonl")[0].founding).settings
    assert settings.who_powers_down == "damaged"
    assert settings.options_left_out == ("brakes", "circuit_breaker", "mechanical_arm")


def test_a_changed_record_does_not_verify(run, tmp_path):
    (tmp_path / "game.jsonl").write_text(Path(REFERENCE).read_text().replace('"damage":1', '"damage":2', 1))
    status, _, err = run("replay", tmp_path / "game.jsonl", "--verify")
    assert status == 1 and "has changed since" in err


def test_a_file_in_the_records_way_is_kept(run, tmp_path):
    (record := tmp_path / "notes.txt").write_text("precious")
    play(run, record, "--max-rounds", 1)
    assert (tmp_path / "notes-2.txt").read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("play", "--headless", "--bots", 8), "room for 8 robots, not 9"),
        (("play", "--headless", "--players", 0, "--bots", 0), "at least one robot"),
        (("play", "--headless", "--lives", 4), "5 or more"),
        (("play", "--headless", "--bots", "clever"), "neither a number nor a level"),
        (("play", "--headless", "--course", "nowhere"), "neither a file nor a"),
        (("play", "--headless", "--leave-out", "brakes,wings"), "'wings' is not an Option"),
        (("play", "--headless", "--pace", "nan"), "not between"),
        (("play", "--headless", "--timer", "30"), "not off, last or everyone"),
        (("play", "--headless", "--timer", "last:0"), "not between"),
        (("play", "--headless", "--prompt-seconds", "soon"), "not a whole number"),
        (("play", "--headless", "--record", "."), "not a file"),
        (("host", "--headless", *HERE), "--peers"),
        (("discover", "--interface", "eth0"), "not an IPv4 address of this computer"),
        (("resume", REFERENCE, "--headless", *HERE), "has finished"),
        (("replay", "missing.jsonl", "--verify"), "Cannot read"),
        (("replay", __file__, "--json"), "not a game record"),
    ],
)
def test_a_refusal_is_one_clear_message(run, arguments, message):
    status, out, err = run(*arguments)
    assert status and not out
    assert message in err


def test_simulate_is_fixed_by_its_seed(run):
    one, same, other = (
        json.loads(run("simulate", "--peers", 3, "--games", 2, "--seed", seed, "--json")[1])
        for seed in (1, 1, 5)
    )
    assert one == same
    assert one["digest"] != other["digest"]
    assert (one["games"], one["finished"], one["violations"], one["faults"]) == (2, 2, 0, {})
    assert one["phases_checked"] > 0


def test_simulated_races_survive_faults(run):
    status, out, _ = run("simulate", "--games", 6, "--faults", "--json")
    summary = json.loads(out)
    assert (status, summary["finished"], summary["violations"]) == (0, 6, 0)
    assert summary["faults"]["crash"] and summary["faults"]["partition"]


def test_doctor_tries_a_table_and_a_stored_game(run):
    status, out, _ = run("doctor", *HERE)
    assert status == 0
    assert "could be advertised, found and called" in out and "same hashes" in out


def test_processes_join_by_name_and_by_address():
    name = f"Host {os.getpid()}"
    host = Process("host", "--headless", "--peers", 3, "--max-rounds", 2, "--name", name, *HERE)
    peers = [host]
    try:
        for where in (name.lower(), host.wait_for("lobby")["address"]):
            peers.append(Process("join", where, "--headless", *HERE))
        one_result(peers)
    finally:
        for peer in peers:
            peer.kill()


@pytest.mark.parametrize("way", ["join again", "resume elsewhere"])
def test_a_killed_peer_gets_its_seat_back(tmp_path, way):
    flags, record = ("--headless", "--pace", 0.2, *HERE), tmp_path / "bo.jsonl"
    host = Process(
        "host", "--peers", 2, "--max-rounds", 4, "--course", "long haul", "--lives", "unlimited", *flags
    )
    join = ("join", host.wait_for("lobby")["address"], "--record", record)
    peers = [host, Process(*join, *flags)]
    try:
        peers[1].wait_for("round", round=1)
        peers[1].kill()
        again = join if way == "join again" else ("resume", record, "--record", tmp_path / "new.jsonl")
        peers.append(Process(*again, *flags))
        one_result([host, peers[2]], [peers[1]])
        assert list(tmp_path.glob("*.private")) == []
    finally:
        for peer in peers:
            peer.kill()
