from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from pygame import K_DELETE, K_DOWN, K_ESCAPE, K_F5, K_RETURN, K_RIGHT, K_UP, KMOD_CTRL, KMOD_SHIFT, Event

from roborally.courses import editing, library, storage
from roborally.courses.course import Course
from roborally.engine.board import Belt, Gear, Laser, Panel, Pit, Pusher, RepairSite
from roborally.engine.events import RaceEnded
from roborally.engine.geometry import Direction, Square
from roborally.engine.race import Moment
from roborally.engine.settings import Timer
from roborally.engine.state import Result
from roborally.table.records.saves import all_games
from roborally.ui.editor.checker import CourseChecker
from roborally.ui.editor.screen import Editor, open_editor
from roborally.ui.state.worker import Worker
from tests.ui.editing import board, course, never_finish, pixel, stroke, write
from tests.ui.staged import StagedTable

N, E, S, W = Direction
BLANK = editing.blank_board()
CLOSE = Event(pygame.QUIT)


@pytest.fixture
def checked_editor(open_window):
    window = open_window()
    window.click("editor")
    return window


@pytest.fixture
def editor(checked_editor, monkeypatch):
    monkeypatch.setattr(Worker, "start", never_finish)
    return checked_editor


def own_names():
    return [each.name for each in library.own().values()]


def test_a_course_is_built_saved_and_raced_on(editor):
    editor.click("tool:express")
    stroke(editor, (1, 12), (1, 9), (4, 9))
    for tool, place in (("pit", (0, 0)), ("gear-left", (1, 0)), ("upgrade", (2, 0)), ("wall", (3.4, 0))):
        editor.click(f"tool:{tool}")
        stroke(editor, place)
    editor.press("l", "3")
    stroke(editor, (5.6, 1))
    editor.press("k", "1", "2")
    stroke(editor, (8, 4.4))
    editor.press("f")
    stroke(editor, (6, 2), (5, 12))
    write(editor, "name", "Short  cut")
    write(editor, "description", "Two steps.")
    editor.click("difficulty:easy")
    editor.click("most:less")
    editor.click("edge:E:more")
    editor.press("s", mod=KMOD_CTRL)

    saved = library.load("short cut")
    assert (saved.description, saved.difficulty, saved.players) == ("Two steps.", "easy", (1, 7))
    assert saved.board.tiles[0][:3] == (Pit(), Gear(-1), RepairSite(upgrade=True))
    assert [saved.board.tile(Square(1, y)) for y in (10, 9)] == [Belt(N, True), Belt(E, True)]
    assert saved.board.has_wall(Square(3, 0), E)
    assert saved.board.lasers == (Laser(Square(6, 1), E, 3),)
    assert saved.board.pushers == (Pusher(Square(8, 4), N, (2, 3, 5)),)
    assert (saved.board.width, saved.board.flags) == (13, (Square(5, 12),))

    editor.press(K_ESCAPE, "p")
    editor.until(lambda: editor.offers("all-courses"))
    editor.click("all-courses")
    editor.click("kind:own")
    editor.click("pick:0")
    editor.until(lambda: "Two steps." in editor.words())
    editor.click("start")
    editor.until(lambda: editor.offers("hand"))
    assert editor.race.context.race.course == saved
    editor.press(*"12345", K_RETURN)
    editor.until(lambda: editor.race.is_over or editor.race.context.state.round == 2, ms=5000)


def test_the_keyboard_alone_draws_erases_and_names(editor):
    editor.press(K_UP, K_UP, K_RIGHT, mod=KMOD_SHIFT)
    assert [board(editor).tile(Square(6, y)) for y in (8, 7, 6)] == [Belt(N), Belt(N), Belt(E)]
    editor.press(K_DELETE, K_DOWN, "l", "r", " ")
    assert board(editor).tile(Square(7, 6)) is None
    assert board(editor).lasers == (Laser(Square(7, 7), E),)

    editor.tab_to("name")
    editor.type("By keys")
    editor.press(K_RETURN, "s")
    assert own_names() == ["By keys"]


def test_a_whole_stroke_is_undone_and_redone(editor):
    stroke(editor, (0, 0), (3, 0), (3, 3))
    with_belt = board(editor)
    stroke(editor, (0, 0), (2, 0), button=pygame.BUTTON_RIGHT)
    assert board(editor).tiles[0][:4] == (None, None, None, Belt(S))

    editor.press("z", mod=KMOD_CTRL)
    assert board(editor) == with_belt
    editor.click("undo")
    assert board(editor) == BLANK
    editor.press("z", mod=KMOD_CTRL | KMOD_SHIFT)
    assert board(editor) == with_belt


def test_rules_and_boards_are_saved_once_they_make_sense(editor):
    editor.click("rules")
    editor.click("rule:rotating_boards")
    editor.click(f"timer:{Timer('everyone')}")
    editor.press(K_ESCAPE, "s")
    assert "Rotating boards needs its boards marked out" in editor.words()
    assert own_names() == []

    editor.press(K_ESCAPE, "a")
    stroke(editor, (0, 0), (11, 11))
    editor.press("s")
    saved = library.load("My course")
    assert (saved.board.rules, saved.board.panels) == (("rotating_boards",), (Panel(0, 0, 12),))
    assert saved.timer == Timer("everyone")


def test_zooming_keeps_the_square_under_the_pointer_and_the_middle_button_moves_the_view(editor):
    before, next_to_it = pixel(editor, (6, 7)), pixel(editor, (7, 7))
    editor.send(Event(pygame.MOUSEMOTION, pos=before), *[Event(pygame.MOUSEWHEEL, y=1)] * 3)
    assert pixel(editor, (6, 7)).distance_to(before) < 3 < pixel(editor, (7, 7)).distance_to(next_to_it)

    target = pixel(editor, (6, 9))
    stroke(editor, (6, 7), (6, 9), button=pygame.BUTTON_MIDDLE)
    assert pixel(editor, (6, 7)).distance_to(target) < 2
    assert board(editor) == BLANK


def test_problems_come_and_go_and_a_sound_course_is_measured(checked_editor):
    window = checked_editor
    window.press("p")
    stroke(window, (0, 5), (11, 5))
    window.until(lambda: window.offers("problem:0"), ms=20)
    window.send(Event(pygame.MOUSEMOTION, pos=pixel(window, BLANK.flags[0])))
    assert "cannot be reached" in window.ui.tip[1]

    window.press("z")
    window.until(lambda: "as bots race it" in window.words(), ms=20)
    window.press("s")
    assert library.load("My course").rounds > 1


@pytest.mark.parametrize(("rules", "robots"), [((), 1), (("team_race",), 4)])
def test_one_key_drives_the_course_and_returns_and_leaves_no_game_behind(editor, rules, robots):
    open_editor(editor.app.app_state, Course("Trial", replace(BLANK, rules=rules)))
    editor.send()
    stroke(editor, (0, 0))
    drawn = board(editor)
    editor.press(K_F5)
    editor.until(lambda: editor.offers("hand"))
    race = editor.race.context.race
    assert (race.course.board, len(race.seats)) == (drawn, robots)

    editor.press(K_F5, "z")
    assert board(editor).tile(Square(0, 0)) is None
    assert (all_games(), own_names()) == ([], [])


def test_a_built_in_course_is_saved_as_a_copy_and_an_own_one_in_its_place(editor):
    editor.press("o")
    editor.click("pick:0")
    editor.press("s")
    original = library.built_in()[0]
    assert library.load(f"{original.name} 2").board == original.board

    write(editor, "name", "Renamed")
    editor.press("s")
    assert own_names() == ["Renamed"]
    editor.click("copy")
    editor.press("s")
    assert own_names() == ["Renamed", "Renamed 2"]


def test_saving_never_writes_over_another_course(editor):
    theirs = storage.keep(Course("Taken", BLANK, "Theirs"))
    write(editor, "name", "TAKEN")
    editor.press("s")
    assert own_names() == ["Taken"]
    editor.click("save-as")
    assert (own_names(), library.load("Taken")) == (["Taken", "TAKEN 2"], theirs)

    changed_elsewhere = replace(course(editor), description="From another window")
    storage.save(changed_elsewhere, storage.file_of(course(editor)))
    stroke(editor, (0, 0))
    editor.press("s", K_RETURN)
    assert library.load("TAKEN 2") == changed_elsewhere
    assert library.load("TAKEN 3").board == board(editor)


LEAVING = {
    "back": lambda window: window.press(K_ESCAPE),
    "new": lambda window: window.press("n"),
    "open": lambda window: (window.press("o"), window.click("pick:0")),
    "close": lambda window: window.send(CLOSE),
    "close twice": lambda window: (window.send(CLOSE), window.send(CLOSE)),
    "close on a drive": lambda window: (window.press(K_F5), window.send(CLOSE)),
}


@pytest.mark.parametrize("way", LEAVING)
def test_every_way_out_asks_about_unsaved_work(editor, way):
    app_state, at_work = editor.app.app_state, editor.app.app_state.editor
    stroke(editor, (0, 0))
    LEAVING[way](editor)
    editor.click("stay")
    assert (app_state.editor, app_state.running) == (at_work, True)

    LEAVING[way](editor)
    editor.click("save-first")
    assert (app_state.editor, app_state.running) != (at_work, True)
    assert library.load("My course").board.tile(Square(0, 0))


def test_a_name_still_being_typed_is_work_and_discarded_work_is_gone(editor):
    editor.click("name")
    editor.type("Half")
    editor.send(CLOSE)
    editor.click("discard")
    assert not editor.app.app_state.running
    editor.close()
    assert own_names() == []


def test_a_save_that_fails_keeps_the_window_open(editor):
    library.own_folder().parent.mkdir(parents=True, exist_ok=True)
    Path(library.own_folder()).write_text("in the way")
    stroke(editor, (0, 0))
    editor.send(CLOSE)
    editor.click("save-first")
    assert "Cannot write" in editor.words()
    assert editor.app.app_state.running


def test_work_outlives_an_error_and_a_shutdown(editor, monkeypatch):
    stroke(editor, (0, 0))
    drawn = board(editor)
    with monkeypatch.context() as broken:
        broken.setattr(Editor, "update", lambda *arguments: 1 / 0)
        editor.app.guarded_frame((), 0)
        editor.send()
    editor.click("menu")
    assert editor.offers("board")

    editor.close()
    assert library.load("My course").board == drawn


def test_a_held_arrow_repeats_and_other_held_keys_do_not(editor):
    editor.press("p")
    for key in (K_UP, pygame.K_SPACE):
        editor.send(*[Event(pygame.KEYDOWN, key=key, mod=0)] * 2, Event(pygame.KEYUP, key=key))
    assert board(editor).tile(Square(6, 6)) == Pit()

    editor.send(*[Event(pygame.KEYDOWN, key=K_ESCAPE, mod=0)] * 2)
    assert editor.offers("discard")


def test_typed_text_is_kept_by_ctrl_s_and_by_escape(editor):
    editor.press("s")
    editor.click("description")
    editor.press("s")
    editor.press(pygame.K_s, mod=KMOD_CTRL)
    assert library.load("My course").description == "s"

    editor.click("purpose")
    editor.type("Turning")
    editor.press(K_ESCAPE)
    assert course(editor).purpose == "Turning"


def test_opening_the_open_course_and_saving_shows_what_was_saved(editor):
    editor.press("s")
    editor.until(lambda: editor.app.app_state.library.own)
    stroke(editor, (0, 0))
    drawn = course(editor)
    editor.press("o")
    editor.click("pick:0")
    editor.click("save-first")
    assert course(editor) == drawn


def test_a_length_that_is_measured_after_saving_can_be_saved(editor, monkeypatch):
    editor.press("s")
    assert not editor.offers("save")
    monkeypatch.setattr(CourseChecker, "rounds", 6)
    editor.picture()
    editor.click("save")
    assert library.load("My course").rounds == 6
    assert not editor.offers("save")


def test_a_test_drive_is_neither_a_finished_race_nor_a_best(editor):
    app_state, table, end = editor.app.app_state, StagedTable(names=("Ada",)), RaceEnded(Result((0,), (0,)))
    before, moments = app_state.preferences, table.view.race.moments
    app_state.sit(lambda: table, on_network=False)
    editor.send()
    home = moments[-1].state.with_robot(0, finished=True, last_touch=(6, 2))
    table.change(moments=(*moments, Moment(end, end.apply(home))), prompts=())
    editor.until(lambda: editor.race.is_over, ms=5000)
    assert "best" not in editor.words()
    editor.press(K_ESCAPE)
    assert editor.offers("board")
    assert app_state.preferences == before
