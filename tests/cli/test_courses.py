import json
import re
import struct

import pytest

from roborally.cli import main
from roborally.courses import library
from roborally.courses.library import built_in, load
from tests.courses.mangling import SAMPLES

FIASKO = str(SAMPLES / "fiasko.txt")


@pytest.fixture(autouse=True)
def own_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("own")
    monkeypatch.setattr(library, "own_folder", lambda: folder)
    return folder


def test_list_has_a_line_for_each_course(capsys):
    assert main(["courses", "list"]) == 0

    for line, course in zip(capsys.readouterr().out.splitlines(), built_in(), strict=True):
        assert line.startswith(course.name)
        assert line.endswith(course.description)


def test_list_in_json(capsys):
    assert main(["courses", "list", "--json"]) == 0

    listed = {each["name"]: each for each in map(json.loads, capsys.readouterr().out.splitlines())}
    assert list(listed) == [course.name for course in built_in()]
    expected = {"width": 12, "height": 16, "flags": 3, "rules": [], "difficulty": "easy", "file": None}
    assert expected.items() <= listed["Ring Road"].items()


def test_list_ends_with_the_users_own_courses_and_their_rules(own_folder, capsys):
    path = own_folder / "mine.toml"
    rules = ["double_lasers", "fixed_timer(20)"]
    path.write_text(f"version = 2\nname = 'Mine'\nrules = {rules}\nplayers = [1, 1]\nboard = 'D1> F1'")

    main(["courses", "list", "--json"])
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    main(["courses", "list"])

    assert {"name": "Mine", "rules": rules, "players": [1, 1], "file": str(path)}.items() <= last.items()
    assert capsys.readouterr().out.endswith("[double_lasers, fixed_timer(20)]\n")


def test_check_passes_a_sound_course_and_gives_its_length(capsys):
    assert main(["courses", "check", "first shift"]) == 0

    verdict, length = capsys.readouterr().out.splitlines()
    assert verdict == "First Shift: no problems found."
    assert re.fullmatch(r"4 normal bots finished 5 of 5 races, in \d\.\d rounds on average\.", length)


def test_check_fails_with_the_problems(tmp_path, capsys):
    path = tmp_path / "cut.toml"
    path.write_text("version = 1\nname = 'Cut'\nboard = 'D1> | F1'")

    assert main(["courses", "check", str(path)]) == 1
    assert capsys.readouterr().out == "Flag 1 on (1, 0) cannot be reached from dock 1 on (0, 0).\n"


def test_check_refuses_a_faulty_file(tmp_path, capsys):
    path = tmp_path / "typo.toml"
    path.write_text("version = 1\nname = 'Typo'\nboard = 'D1> F1 ?'")

    assert main(["courses", "check", str(path)]) == 1
    assert "typo.toml: Square (2, 0) has the unknown symbol '?'" in capsys.readouterr().err


def test_render_saves_a_png_in_the_shape_of_the_board(tmp_path):
    assert main(["courses", "render", "Long Haul", str(tmp_path / "out.png")]) == 0

    signature, width, height = struct.unpack(">4s12xII", (tmp_path / "out.png").read_bytes()[:24])
    assert signature == b"\x89PNG"
    assert width > 2 * height > 0


def test_import_converts_a_fiasko_board(tmp_path):
    out = tmp_path / "out.toml"

    assert main(["courses", "import", FIASKO, str(out)]) == 0
    assert out.read_text("utf-8").startswith("version = 1")
    assert load(str(out)) == load(FIASKO)


def test_import_never_overwrites(tmp_path, capsys):
    out = tmp_path / "out.toml"
    out.write_text("mine")

    assert main(["courses", "import", FIASKO, str(out)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert out.read_text() == "mine"


def test_import_into_a_missing_folder_is_refused(tmp_path, capsys):
    assert main(["courses", "import", FIASKO, str(tmp_path / "gone" / "out.toml")]) == 1
    assert "cannot be written" in capsys.readouterr().err


def test_generate_writes_a_course_that_passes_the_check(tmp_path, capsys):
    out = str(tmp_path / "out.toml")

    assert main(["courses", "generate", "--seed", "3", "--size", "Small", "--difficulty", "easy", out]) == 0

    course = load(out)
    assert capsys.readouterr().out.startswith(f"{course.name} (seed 3, ")
    assert (course.difficulty, course.board.width, len(course.board.docks)) == ("easy", 10, 8)
    assert main(["courses", "check", out]) == 0


def test_generate_never_overwrites(tmp_path, capsys):
    out = tmp_path / "out.toml"
    out.write_text("mine")

    flags = ["--seed", "3", "--size", "small", "--difficulty", "easy", "--players", "1"]
    assert main(["courses", "generate", *flags, str(out)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert out.read_text() == "mine"


@pytest.mark.parametrize("flag", ["--players=0", "--players=9", "--size=huge", "--seed=x"])
def test_generate_names_a_bad_flag(flag, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["courses", "generate", flag, str(tmp_path / "out.toml")])

    assert f"argument {flag.split('=')[0]}" in capsys.readouterr().err
