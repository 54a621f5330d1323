"""The preferences, and pictures of courses."""

import pygame
import pytest

from roborally import Refusal
from roborally.courses.library import load
from roborally.ui.board.picture import save_picture
from roborally.ui.state import preferences
from roborally.ui.state.preferences import StoredPreferences

VERSION_1 = """{"version": 1, "name": "Åse", "model": "mite", "speed": 2.0, "window": [1400, 900],
"firewall_explained": true, "finished_a_race": true}"""

VERSION_1_IN_FULL = """{"version": 1, "name": "Åse", "language": "nb", "volume": 0.4, "muted": true,
"reduced_motion": true, "full_screen": true, "lessons_done": ["cards"], "fewest_rounds": {"Ring Road": 7}}"""


@pytest.fixture
def preferences_file(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config" / "preferences.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_version_1_opens(preferences_file, encoding):
    preferences_file.write_text(VERSION_1, encoding)
    assert preferences.load() == StoredPreferences(
        1, "Åse", "mite", 2.0, (1400, 900), True, finished_a_race=True
    )


def test_version_1_opens_with_its_later_fields(preferences_file):
    preferences_file.write_text(VERSION_1_IN_FULL, "utf-8")
    assert preferences.load() == StoredPreferences(
        name="Åse",
        language="nb",
        volume=0.4,
        muted=True,
        reduced_motion=True,
        full_screen=True,
        lessons_done=("cards",),
        fewest_rounds={"Ring Road": 7},
    )


@pytest.mark.parametrize("damaged", [b"", b"\xff\xfe", b'{"speed": 0}', b"[" * 100_000])
def test_a_damaged_file_gives_the_defaults(preferences_file, damaged):
    defaults = preferences.load()
    preferences_file.write_bytes(damaged)
    assert preferences.load() == defaults
    assert preferences_file.with_suffix(".damaged").read_bytes() == damaged


def test_a_name_that_cannot_be_shown_counts_as_none(preferences_file):
    preferences_file.write_bytes(b'{"name": "\\u0000"}')
    assert preferences.load().name == ""


def test_speed_and_window_are_remembered(staged):
    window, _ = staged(size=(1100, 700))
    window.press(*"12345", pygame.K_RETURN, pygame.K_PLUS)
    window.close()
    assert (preferences.load().speed, preferences.load().window) == (2, (1100, 700))


def test_a_picture_shows_the_whole_course(tmp_path):
    save_picture(load("Long Haul"), tmp_path / "course.png")
    picture = pygame.image.load(tmp_path / "course.png")
    assert (picture.width // 64, picture.height // 64) == (28, 12)


def test_a_picture_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(Refusal, match="missing"):
        save_picture(load("Long Haul"), tmp_path / "missing" / "course.png")


def test_a_very_wide_window_costs_no_preferences():
    preferences.save(wide := StoredPreferences(name="Ada", window=(8960, 1440)))
    assert preferences.load() == wide
