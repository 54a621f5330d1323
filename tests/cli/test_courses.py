import json
import struct

from roborally.cli import main
from roborally.courses.library import built_in, load
from tests.courses.mangling import SAMPLES

FIASKO = str(SAMPLES / "fiasko.txt")


def test_list_has_a_line_for_each_course(capsys):
    assert main(["courses", "list"]) == 0

    for line, course in zip(capsys.readouterr().out.splitlines(), built_in(), strict=True):
        assert line.startswith(course.name)
        assert line.endswith(course.description)


def test_list_in_json(capsys):
    assert main(["courses", "list", "--json"]) == 0

    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(listed) == len(built_in())
    assert listed[1] == {"name": "Ring Road", "width": 12, "height": 16, "flags": 3, "rules": []}


def test_check_passes_a_sound_course(capsys):
    assert main(["courses", "check", "first shift"]) == 0
    assert capsys.readouterr().out == "First Shift: no problems found.\n"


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
