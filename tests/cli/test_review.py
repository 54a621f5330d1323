import json
from pathlib import Path

import pytest

from roborally.cli import main
from tests.cli.test_commands import OLDER_RULES, REFERENCE
from tests.coach.races import SMALL, record_of_small_race


def test_there_is_a_line_for_each_robot_and_round_whose_best_program_comes_from_the_hand(capsys, tmp_path):
    record = str(record_of_small_race(tmp_path))
    capsys.readouterr()
    assert main(["replay", record, "--json"]) == 0
    cases = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    robots = {(case["round"], robot["name"]): robot for case in cases for robot in case["robots"]}
    assert main(["review", record, "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    assert sorted((line["round"], line["name"]) for line in lines) == sorted(robots)
    for line in lines:
        robot = robots[line["round"], line["name"]]
        assert line["program"] == robot["program"]
        assert len(set(line["best"])) == (0 if robot["powered_down"] else 5)
        assert set(line["best"]) <= {*robot["hand"], *robot["program"]}
    for name in {line["name"] for line in lines}:
        own = [line for line in lines if line["name"] == name]
        costs = sum(line["luck"] + line["choice"] + line["rivals"] for line in own)
        assert own[0]["before"] + costs - own[-1]["after"] == pytest.approx(len(own))
    bots = [line for line in lines if line["name"] != "Ada"]
    assert {line["verdict"] for line in bots if line["choice"] >= 0.2} == {"excused"}

    assert main(["review", record]) == 0
    assert "ignores rivals" in capsys.readouterr().out


def test_rounds_that_were_played_under_other_rules_are_left_out(capsys):
    main(["replay", OLDER_RULES, "--json"])
    cases = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    alike = {case["round"] for case in cases if not case.get("rules_differ")}
    assert main(["review", OLDER_RULES, "--json"]) == 0
    out, error = capsys.readouterr()
    assert {json.loads(line)["round"] for line in out.splitlines()} == alike
    assert error.endswith(f"other rules: {len(cases) - len(alike)}\n")
    assert 0 < len(alike) < len(cases)


def test_a_race_that_has_not_ended_and_another_goal_are_refused(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    cut, battle = tmp_path / "cut.jsonl", tmp_path / "battle.jsonl"
    cut.write_bytes(b"".join(Path(REFERENCE).read_bytes().splitlines(keepends=True)[:-2]))
    main(["play", "--headless", "--course", "Sumo Ring", "--max-rounds", "1", "--record", str(battle)])
    capsys.readouterr()
    for record, reason in ((cut, "only once it has ended"), (battle, "cannot judge this course")):
        assert main(["review", str(record)]) == 1
        out, error = capsys.readouterr()
        assert not out
        assert reason in error


def test_a_course_with_no_way_to_a_flag_is_refused(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    course, record = tmp_path / "island.toml", str(tmp_path / "island.jsonl")
    course.write_text(SMALL.replace("F1  .  ", "F1  ## ").replace("\n.   ##", "\n##  ##"), "utf-8")
    flags = ["--course", str(course), "--bots", "easy", "--max-rounds", "1", "--record", record]
    assert main(["play", "--headless", *flags]) == 0
    capsys.readouterr()
    assert main(["review", record]) == 1
    out, error = capsys.readouterr()
    assert not out
    assert "cannot judge this course: it finds no way to flag 1." in error
