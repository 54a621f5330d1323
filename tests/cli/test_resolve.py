import json

import pytest

from roborally.cli import main

COURSE = "version = 1\nname = 'Lane'\nboard = '''\nD1> . R F1 . F2\n. . . . ## .\n'''"
RUNNER = {"at": [0, 0], "facing": "E", "program": [490, 500, 510, 80, 520]}
SLEEPER = {"at": [0, 1], "facing": "N", "powered_down": True, "program": [], "damage": 1, "archive": [2, 0]}


@pytest.fixture
def resolve(tmp_path, capsys):
    (tmp_path / "lane.toml").write_text(COURSE)

    def run(*cases, start="", end="\n"):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in cases)
        (tmp_path / "cases.jsonl").write_bytes((start + end.join(lines) + end).encode())
        status = main(["resolve", str(tmp_path / "cases.jsonl")])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def case(*robots, **keys):
    return {"name": "one", "course": "lane.toml", "robots": list(robots)} | keys


def test_every_robot_is_printed_after_every_phase(resolve):
    status, (result,), _ = resolve(case(RUNNER, SLEEPER, other_keys="are ignored"))

    assert (status, result["name"], len(result["phases"])) == (0, "one", 5)
    assert result["phases"][2] == [
        {"at": [3, 0], "facing": "E", "damage": 0, "flags": 1, "archive": [3, 0]},
        {"at": [0, 1], "facing": "N", "damage": 1, "flags": 0, "archive": [2, 0]},
    ]


def test_a_destroyed_robot_is_null_to_the_end(resolve):
    _, (result,), _ = resolve(case(RUNNER | {"facing": "N"}))

    assert result["phases"] == [[None]] * 5


def test_a_win_ends_the_phases(resolve):
    _, (result,), _ = resolve(case(RUNNER | {"at": [3, 0], "flags": 1}))

    assert [robot["flags"] for (robot,) in result["phases"]] == [1, 2]


def test_a_course_can_be_built_in(resolve):
    _, (result,), _ = resolve(case(RUNNER, course="first shift"))

    assert result["phases"][4][0]["at"] == [3, 1]


def test_a_course_in_the_case_wins_over_a_named_one(resolve):
    assert resolve(case(RUNNER, course="gone.toml", course_text=COURSE)) == resolve(case(RUNNER))


def test_a_file_saved_on_windows_gives_the_same(resolve):
    cases = case(RUNNER), "", case(SLEEPER)

    assert resolve(*cases, start="\N{BYTE ORDER MARK}", end=" \r\n") == resolve(*cases)


FAULTS = {
    "truncated": '{"name": ',
    "robots[0].facing": case(RUNNER | {"facing": "up"}),
    "robots[0].damage": case(RUNNER | {"damage": 10}),
    "length >= 1": case(),
    "this course has superbot": case(RUNNER, course="Heavy Crown"),
    "names no course": case(RUNNER, course=None),
    "neither a file nor": case(RUNNER, course="gone.toml"),
    "Robot 1 stands on (4, 1), which is a pit": case(RUNNER | {"at": [4, 1]}),
    "Robot 1 has its archive on (9, 9), which is off the board": case(RUNNER | {"archive": [9, 9]}),
    "Robot 2 shares (0, 0)": case(RUNNER, SLEEPER | {"at": [0, 0]}),
    "Robot 1 has touched 2 flags": case(RUNNER | {"flags": 2}),
    "Robot 1 has 1 cards; it needs 5": case(RUNNER | {"program": [10]}),
    "none if it is powered down": case(RUNNER | {"powered_down": True}),
    "Robot 1 plays 15": case(RUNNER | {"program": [10, 15, 20, 30, 40]}),
    "Robot 2 plays 490, which is already in a register": case(RUNNER, RUNNER | {"at": [1, 1]}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_case_is_refused_with_its_line(resolve, message):
    status, results, error = resolve(case(RUNNER), FAULTS[message])

    assert (status, len(results)) == (1, 1)
    assert "line 2: " in error
    assert message in error


def test_a_missing_file_is_refused(tmp_path, capsys):
    assert main(["resolve", str(tmp_path / "gone.jsonl")]) == 1
    assert "gone.jsonl cannot be read" in capsys.readouterr().err
