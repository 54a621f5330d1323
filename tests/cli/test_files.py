"""A file of the wrong kind is refused by name and cause, and is never written over."""

import errno
import json
import os
import sys
from importlib.resources import files
from pathlib import Path
from threading import Thread

import pytest

from roborally.cli import main
from roborally.courses import library

COURSE = "version = 1\nname = \"Bo’s “lane”\"\nboard = '''\nD1> . F1\n'''\n"
CASE = '{"course": "First Shift", "robots": [{"at": [5, 11], "facing": "N", "powered_down": true}]}\n'
READERS = [("courses", "check"), ("resolve",), ("replay", "--verify"), ("resume", "--headless")]
needs_pipes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files")


@pytest.fixture
def refusal(capsys):
    def refusal(*arguments):
        assert main([str(each) for each in arguments]) == 1
        out, err = capsys.readouterr()
        assert not out and err.count("\n") == 1
        return err

    return refusal


def huge(path):
    with path.open("wb") as file:
        file.truncate(70_000_000)


KINDS = [
    pytest.param(Path.mkdir, id="folder"),
    pytest.param(huge, id="huge"),
    pytest.param(lambda path: path.write_text('{"x":' * 30_000), id="nested JSON"),
    pytest.param(lambda path: path.write_text("x = " + "[" * 30_000), id="nested TOML"),
    pytest.param(lambda path: path.write_bytes(bytes(range(256))), id="binary"),
    pytest.param(lambda path: path.symlink_to("/dev/zero"), id="endless", marks=needs_pipes),
    pytest.param(lambda path: os.mkfifo(path), id="pipe", marks=needs_pipes),
]


@pytest.mark.parametrize("make", KINDS)
@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_every_reader_refuses_it_by_name(refusal, command, make, tmp_path, monkeypatch):
    monkeypatch.setattr("roborally.files.WRITER_WAIT", 0)
    make(path := tmp_path / "input")
    assert str(path) in refusal(*command, path)


@needs_pipes
def test_cases_can_come_through_a_pipe(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("roborally.files.WRITER_WAIT", 60)
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=pipe.write_text, args=(CASE * 2,), daemon=True).start()
    assert main(["resolve", str(pipe)]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2


@needs_pipes
def test_a_pipe_among_the_users_courses_is_passed_over(monkeypatch):
    monkeypatch.setattr(library, "read", lambda path: pytest.fail(f"{path} was opened"))
    library.own_folder().mkdir(parents=True)
    os.mkfifo(library.own_folder() / "pipe.toml")
    assert library.own() == {}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"Bo’s “lane”"', "“Lane”", "Line 2 has the curly quote “"),
        ('"Bo’s “lane”"', '"Lane”', "Line 2 has the curly quote ”"),
        ("= '''", "= ‘’’", "Line 3 has the curly quote ‘"),
        ("\n'''", "\n’’’", "Line 5 has the curly quote ’"),
        ("name = ", "name =\N{NO-BREAK SPACE}", "Line 2 has a no-break space"),
        ('”"', '”" oops', "This is not valid TOML"),
    ],
)
def test_a_mistyped_character_in_a_course_is_named(refusal, right, wrong, message, tmp_path):
    (path := tmp_path / "lane.toml").write_text(COURSE.replace(right, wrong), "utf-8")
    said = refusal("courses", "check", path)
    assert f"{path}: {message}" in said
    assert library.FORMATS not in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.2" width="12">', "a Tiled map"),
        (b"<board/>", "XML"),
        (b'\xef\xbb\xbf{"width": 12, "spaces": []}', "JSON"),
        (b'[\n  [{"type": "Empty"}]]' + b" " * 300_000, "JSON"),
        (b"1,1,5\n1,2,1\n", "width and height"),
        (b"Risky Exchange\nB B B\n", "not valid TOML"),
        (b"\x89PNG\r\n", "not UTF-8"),
    ],
    ids=["Tiled", "XML", "JSON", "large JSON", "CSV", "text", "picture"],
)
def test_another_programs_board_is_told_which_formats_are_read(refusal, content, message, tmp_path):
    (path := tmp_path / "board").write_bytes(content)
    said = refusal("courses", "import", path, tmp_path / "out.toml")
    assert str(path) in said and message in said and library.FORMATS in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CASE.replace('"N"', "“N”"), "the curly quote “"),
        (json.dumps(json.loads(CASE), indent=2), "on a line of its own"),
        (f"[{CASE.strip()}]", "on a line of its own"),
    ],
    ids=["curly", "indented", "array"],
)
def test_cases_in_another_shape_are_told_what_is_wrong(refusal, text, message, tmp_path):
    (path := tmp_path / "cases.jsonl").write_text(text, "utf-8")
    said = refusal("resolve", path)
    assert f"{path}, line 1" in said and message in said


def test_a_record_with_a_damaged_course_is_named(refusal, tmp_path):
    record = (files("roborally.assets") / "reference-game.jsonl").read_bytes()
    (path := tmp_path / "game.jsonl").write_bytes(record.replace(b"version = ", b"version ", 1))
    assert f"The first line of {path}" in refusal("replay", path, "--verify")


def test_render_replaces_a_picture_but_nothing_else(refusal, tmp_path):
    (course := tmp_path / "lane.toml").write_text(COURSE, "utf-8")
    assert f"{course} is not a PNG" in refusal("courses", "render", course, course)
    assert course.read_text("utf-8") == COURSE

    picture, sizes = tmp_path / "course.png", set()
    for each in (str(course), "First Shift"):
        assert main(["courses", "render", each, str(picture)]) == 0
        sizes.add(picture.stat().st_size)
    assert len(sizes) == 2


@pytest.mark.parametrize("suffix", [".lock", ".private"])
def test_the_files_beside_a_record_write_over_nothing(refusal, suffix, tmp_path):
    (theirs := tmp_path / f"uv{suffix}").write_text("precious")
    assert str(theirs) in refusal("play", "--headless", "--record", tmp_path / "uv")
    assert theirs.read_text() == "precious"


@pytest.mark.parametrize("out", [".", "missing/new.toml"])
def test_generate_refuses_before_it_does_the_work(refusal, out, tmp_path, monkeypatch):
    monkeypatch.setattr("roborally.courses.generator.generate", lambda *_: pytest.fail("it was generated"))
    assert str(tmp_path / out) in refusal("courses", "generate", tmp_path / out)


def test_a_course_that_does_not_fit_on_the_disk_leaves_no_file(refusal, tmp_path, monkeypatch):
    def fill_up(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    def open_on_full_disk(path, mode="r", *arguments, real=Path.open, **options):
        file = real(path, mode, *arguments, **options)
        if mode == "x":
            file.write = fill_up
        return file

    monkeypatch.setattr(Path, "open", open_on_full_disk)
    assert "No space left" in refusal("courses", "import", "First Shift", tmp_path / "new.toml")
    assert not (tmp_path / "new.toml").exists()
