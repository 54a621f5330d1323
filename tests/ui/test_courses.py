"""Choosing a course in the lobby, and getting new ones."""

from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from roborally.courses import editing, library, storage
from roborally.courses.course import Course
from roborally.courses.rules import rule_words
from roborally.engine.settings import Settings
from roborally.presenter.text.courses import description_of
from roborally.table.commands import ChooseCourse
from roborally.ui.gallery import screen
from roborally.ui.state import preferences
from roborally.ui.state.preferences import StoredPreferences
from roborally.ui.state.worker import Worker
from tests.ui.editing import course, drop, never_finish, work_on_the_spot
from tests.ui.staged import StagedTable

SAMPLES = Path(__file__).parents[1] / "courses" / "samples"
BLANK = editing.blank_board()
GIFT = Course("Gift", BLANK)


@pytest.fixture
def lobby(open_window):
    def lobby(shown=None, opener=True):
        preferences.save(StoredPreferences(name="Ada"))  # or the question for a name would have the focus
        table = StagedTable()
        table.open_lobby(opener)
        view = table.view
        table.view = replace(view, race=None, lobby=replace(view.lobby, course=shown or view.lobby.course))
        return open_window(lambda: table), table

    return lobby


def listed(window):
    courses = window.app.app_state.library.courses
    return [courses[int(name[5:])].name for name in window.ui.controls if name.startswith("pick:")]


@pytest.mark.parametrize("sample", ["fiasko.txt", "version-1.toml"])
def test_a_dropped_file_joins_the_list_and_can_be_chosen(lobby, sample):
    window, table = lobby()
    dropped = library.read(SAMPLES / sample)
    drop(window, SAMPLES / sample)
    assert f"“{dropped.name}” is in the list" in window.words()
    window.press(pygame.K_RETURN)

    assert table.commands == [ChooseCourse(dropped)]
    assert library.load(dropped.name) == dropped


def test_each_dropped_file_gets_its_answer(open_window, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\xff")
    window = open_window()
    for path in (tmp_path / "photo.png", tmp_path, SAMPLES / "fiasko.txt"):
        drop(window, path)
    for cause in ("not UTF-8 text", "cannot be read"):
        assert cause in window.words()
        window.click("close-arrival")
    window.click("use-arrival")
    assert [course(window)] == [*library.own().values()]


def test_a_guest_keeps_the_course_of_the_table(lobby):
    assert not lobby(opener=False)[0].offers("keep-course")

    window, _ = lobby(GIFT, opener=False)
    window.click("keep-course")
    window.until(lambda: window.offers("close-arrival"))
    window.click("close-arrival")
    assert library.load("Gift") == GIFT
    assert not window.offers("keep-course")


def test_it_can_be_kept_after_the_race_too(staged):
    window, _ = staged(course=GIFT, settings=Settings(max_rounds=1))
    window.press(*"12345", pygame.K_RETURN, "s")
    window.click("keep-course")
    window.until(lambda: window.offers("close-arrival"))
    assert library.load("Gift") == GIFT


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        (["kind:own"], ["Duel", "Pairs", "Rough"]),
        (["kind:race"], ["Duel"]),
        (["kind:rules"], ["Rough"]),
        (["kind:teams"], ["Pairs"]),
        (["players:2"], ["Duel", "Rough"]),
        (["players:5"], ["Rough"]),
        (["length:long"], ["Pairs"]),
        (["difficulty:hard", "length:short"], ["Duel"]),
    ],
)
def test_the_filters(lobby, monkeypatch, filters, names):
    duel = storage.keep(Course("Duel", BLANK, difficulty="hard", players=(2, 2), rounds=3))
    storage.keep(Course("Pairs", replace(BLANK, rules=("team_race",)), difficulty="hard", rounds=40))
    storage.keep(Course("Rough", replace(BLANK, rules=("damaged_start",))))
    window, _ = lobby(duel)
    monkeypatch.setattr(library, "built_in", tuple)
    window.until(lambda: window.app.app_state.library.own)
    window.press("c")
    for name in filters:
        window.click(name)
    assert listed(window) == names


def test_a_page_of_courses_gets_its_pictures_one_frame_at_a_time(lobby, monkeypatch):
    painted, paint = [], screen.whole_picture
    monkeypatch.setattr(screen, "whole_picture", lambda *arguments: painted.append(0) or paint(*arguments))
    window, _ = lobby()
    window.press("c")
    counts = [len(painted)]
    while window.send(ms=16):
        counts.append(len(painted))
    assert sorted(set(counts)) == list(range(counts[0], len(listed(window)) + 1))
    assert counts[0] <= 2


def test_the_rules_of_the_course_are_named_and_explained(lobby):
    window, _ = lobby(replace(GIFT, board=replace(BLANK, rules=("damaged_start", "superbot"))), opener=False)
    words = rule_words()["superbot"]
    assert words.name in window.words()
    window.tab_to("course-rule:1")
    assert words.description in window.words()


def test_a_surprise_is_made_to_order(lobby, monkeypatch):
    window, table = lobby()
    monkeypatch.setattr(Worker, "start", never_finish)
    window.click("surprise")
    window.click("size:small")
    window.click("difficulty:easy")
    window.wait(2000)
    assert "2 s" in window.words()
    assert not window.offers("take")

    monkeypatch.setattr(Worker, "start", work_on_the_spot)
    monkeypatch.setattr("secrets.randbelow", lambda limit: 1)
    window.click("players:2")
    window.click("take")
    [chosen] = table.commands
    made = chosen.course
    assert (type(chosen), made.difficulty, made.players[1]) == (ChooseCourse, "easy", 2)
    assert window.offers("start")


def test_arrows_move_over_the_grid_from_the_chosen_course(lobby):
    courses = library.built_in()
    window, table = lobby(courses[13])
    window.press("c", pygame.K_RIGHT)
    assert window.ui.focus == "pick:13"
    window.press(pygame.K_DOWN, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_UP, pygame.K_RETURN)
    assert table.commands == [ChooseCourse(courses[19])]


def test_a_card_names_its_courses_rule(lobby):
    window, _ = lobby(library.load("Border Raid"))
    window.press("c")
    assert "Capture the flag" in window.words()


@pytest.mark.parametrize("language", ["nb"], indirect=True)
def test_an_older_edition_of_a_built_in_course_is_described_in_the_players_language(language, lobby):
    older = replace(library.load("Ring Road"), purpose="", rounds=None)
    window, _ = lobby(older)
    assert description_of(older) != older.description
    assert description_of(older) in window.words()


def test_only_ones_own_courses_can_be_deleted(lobby):
    storage.keep(GIFT)
    spared = storage.keep(replace(GIFT, name="Spared"))
    window, table = lobby()
    window.press("c")
    window.until(lambda: "Gift" in listed(window))
    assert [name for name in window.ui.controls if "delete" in name] == ["delete:pick:0", "delete:pick:1"]
    window.click("delete:pick:0")
    assert "Gift will be gone" in window.words()
    window.click("delete")
    window.until(lambda: listed(window)[:1] == ["Spared"])
    assert ([*library.own().values()], table.commands) == ([spared], [])
