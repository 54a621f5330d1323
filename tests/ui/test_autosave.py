"""Work in the editor outlives a crash, a shutdown and a dead worker."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import Future

import pygame
import pytest

from roborally.courses import editing, library, storage
from roborally.courses.course import Course
from roborally.engine.geometry import Square
from roborally.table.workers import WorkerDied
from roborally.ui.editor import autosave
from roborally.ui.editor.autosave import autosave_folder, left_behind
from roborally.ui.editor.document import Document
from roborally.ui.editor.screen import open_editor
from roborally.ui.gallery.surprise import SurpriseScreen
from roborally.ui.state.worker import Worker
from tests.ui.editing import board, course, never_finish, stroke

BLANK = editing.blank_board()


@pytest.fixture
def open_on(open_window, monkeypatch):
    monkeypatch.setattr(Worker, "start", never_finish)

    def open_on(course=None):
        window = open_window()
        open_editor(window.app.app_state, course)
        window.send()
        return window

    return open_on


def copies():
    return list(autosave_folder().glob("*.json"))


def crash(window):
    """Leaves the files as they are once the periodic copy has been made."""
    window.wait(autosave.INTERVAL_MS)
    window.until(copies)
    [copy] = copies()
    shutil.copyfile(copy, copy.with_stem("crashed"))
    window.send(pygame.Event(pygame.QUIT))
    window.click("discard")
    window.close()


def test_restored_work_is_saved_to_the_file_that_it_came_from(open_on):
    window = open_on(storage.keep(Course("Mine", BLANK)))
    stroke(window, (0, 0))
    drawn = course(window)
    crash(window)

    window = open_on()
    assert "“Mine” had changes" in window.words()
    window.click("restore")
    assert course(window) == drawn
    window.press("s")
    window.close()
    assert [*library.own().values()] == [drawn]
    assert not any(autosave_folder().iterdir())


def test_the_offer_stands_until_the_work_is_discarded(open_on):
    window = open_on()
    stroke(window, (0, 0))
    crash(window)

    window = open_on()
    window.click("stay")
    window.press("n")
    window.click("discard")
    assert board(window) == BLANK and not window.offers("restore")
    assert not copies()


def test_the_work_of_an_open_editor_is_not_offered_to_another(open_on):
    stroke(window := open_on(), (0, 0))
    window.until(copies)
    assert left_behind() is None


def test_work_that_is_not_ready_to_save_outlives_a_shutdown(open_on):
    window = open_on()
    window.app.app_state.editor.document.draw(flagless := editing.erase(BLANK, BLANK.flags))
    window.click("name")
    window.type("Half")
    window.close()

    window = open_on()
    window.click("restore")
    assert board(window) == flagless and "Half" in course(window).name


def test_every_element_of_a_course_is_restored():
    for number, each in enumerate(library.ever_built_in()):
        (document := Document(each, has_file=True)).describe(name="Changed")
        file = autosave.AutosaveFile(autosave_folder() / f"{number}.json")
        file.write(document.unsaved_work)
        assert file.claim() == document.unsaved_work
        file.release()


def test_a_damaged_copy_is_passed_over(open_on):
    autosave_folder().mkdir(parents=True)
    (autosave_folder() / "damaged.json").write_bytes(b'{"course": \xff')
    assert not open_on().offers("restore")


def test_a_dead_worker_is_reported_by_the_editor_and_by_surprise_me(open_on, monkeypatch):
    (dead := Future()).set_exception(WorkerDied("The worker has died."))
    window = open_on()
    monkeypatch.setattr(Worker, "start", lambda worker, task: dead)
    window.until(lambda: "Could not be checked" in window.words(), ms=20)
    window.app.app_state.show(SurpriseScreen(window.app.app_state, 2, print))
    window.until(lambda: "The worker has died." in window.words())
    assert window.offers("another")


# Draws a pit, and says so once the checker's process has answered and the copy has been made.
EDITOR = """
from roborally.courses import editing
from roborally.engine.board import Pit
from roborally.ui.editor.autosave import autosave_folder
from roborally.ui.editor.screen import Editor
from roborally.engine.geometry import Square
from roborally.cli import main

def update(editor, elapsed_ms, real=Editor.update):
    if not editor.unsaved:
        editor.document.draw(editing.lay(editor.document.course.board, {Square(0, 0): Pit()}))
    if editor._checker.checked and any(autosave_folder().glob("*.json")):
        print("drawn", flush=True)
        Editor.update = real
    return real(editor, elapsed_ms)

Editor.update = update
raise SystemExit(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGKILL", -9)])
def test_a_signal_to_the_whole_process_group_loses_nothing(name, status):
    with subprocess.Popen(
        [sys.executable, "-c", EDITOR, "courses", "edit"],
        env=os.environ | {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as editor:
        try:
            assert editor.stdout.readline() == b"drawn\n"
            os.killpg(editor.pid, getattr(signal, name))
            assert editor.wait(60) == status
        finally:
            editor.kill()
    if name == "SIGKILL":
        file, work = left_behind()
        file.release()
        assert work.course.board.tile(Square(0, 0))
    else:
        assert library.load("My course").board.tile(Square(0, 0)) and not copies()
