from pathlib import Path

import pytest
from msgspec.structs import replace

from roborally import Refusal
from roborally.courses import editing, library, storage
from roborally.courses.course import MAX_NAME, Course
from roborally.courses.toml_format import dumps

MINE = Course("Mine", editing.blank_board())
OTHER = replace(MINE, description="Another one")


def test_a_kept_course_is_found_by_name_but_a_file_of_that_name_comes_first(tmp_path):
    storage.keep(MINE)
    assert library.load(" mINE ", tmp_path) == MINE

    (tmp_path / "Mine").write_text(dumps(OTHER), "utf-8")
    assert library.load("Mine", tmp_path) == OTHER


@pytest.mark.parametrize("name", ["Mine", "ring road", "x" * MAX_NAME, "../a/b:c", "con", "?"])
def test_no_course_takes_the_place_of_another_and_none_is_kept_twice(name):
    first, second = replace(MINE, name=name), replace(OTHER, name=name)
    kept = [storage.keep(each) for each in (first, second, first, second)]

    assert kept[:2] == kept[2:]
    assert [library.load(each.name) for each in kept] == kept
    assert [each.description for each in kept[:2]] == ["", "Another one"]
    assert len(list(library.own_folder().iterdir())) == 2


def test_a_damaged_file_hides_no_other_and_is_not_written_over():
    library.own_folder().mkdir(parents=True)
    (damaged := library.own_folder() / "mine-1.toml").write_bytes(b"\xff")
    storage.keep(MINE)

    assert list(library.own().values()) == [MINE]
    assert damaged.read_bytes() == b"\xff"


def test_a_save_that_fails_leaves_the_old_file_whole(monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    path = storage.file_of(storage.keep(MINE))
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(Refusal, match="No space left"):
        storage.save(OTHER, path)

    assert library.read(path) == MINE
    assert list(path.parent.iterdir()) == [path]
