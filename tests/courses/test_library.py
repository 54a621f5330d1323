import pytest

from roborally.courses.course import CourseError
from roborally.courses.library import built_in, load
from tests.courses.mangling import SAMPLES, SAVED_AS


def test_a_built_in_name_is_found_in_any_letter_case():
    assert load("rING roaD").name == "Ring Road"


@pytest.mark.parametrize("sample", ["version-1.toml", "fiasko.txt"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_of_either_format_is_found_in_the_folder(sample, way, tmp_path):
    (tmp_path / sample).write_bytes(SAVED_AS[way]((SAMPLES / sample).read_text("utf-8")).encode())

    assert load(sample, tmp_path) == load(str(SAMPLES / sample))


def test_a_fiasko_board_is_named_after_its_file(tmp_path):
    (tmp_path / "Two_Words.txt").write_bytes((SAMPLES / "fiasko.txt").read_bytes())

    assert load("Two_Words.txt", tmp_path).name == "Two Words"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 1".encode("utf-16"), "is not UTF-8"),
        (b"#" * 200_001, "200 KB at most"),
        (b"", "mine.toml: The file is empty"),
    ],
    ids=["UTF-16", "too long", "empty"],
)
def test_a_file_that_is_no_course_is_refused(content, message, tmp_path):
    (tmp_path / "mine.toml").write_bytes(content)

    with pytest.raises(CourseError, match=message):
        load("mine.toml", tmp_path)


@pytest.mark.parametrize(
    ("name", "message"),
    [("Ring Raod", "neither a file nor .*Ring Road"), (".", "cannot be read"), ("a\0b", "name of a file")],
)
def test_a_name_that_leads_nowhere_is_refused(name, message, tmp_path):
    with pytest.raises(CourseError, match=message):
        load(name, tmp_path)


def test_a_retired_course_is_not_offered_but_is_found_by_name():
    assert load("the drain").name == "The Drain"
    assert "The Drain" not in [course.name for course in built_in()]
