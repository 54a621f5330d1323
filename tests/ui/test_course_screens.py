"""The editor and the pages of courses: their text fits, and no input upsets them."""

from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from roborally.courses import editing
from roborally.courses.course import Course
from roborally.courses.library import built_in
from roborally.engine.board import Panel
from roborally.engine.settings import Timer
from roborally.ui.editor.screen import open_editor
from roborally.ui.editor.tools import Tool
from roborally.ui.gallery import surprise
from roborally.ui.kit.canvas import Canvas
from roborally.ui.kit.controls import Ui
from roborally.ui.state.worker import Worker
from roborally.words import LANGUAGES
from tests.ui.driver import SIZES, Driver
from tests.ui.editing import drop, never_finish, stroke, work_on_the_spot
from tests.ui.test_every_screen import assert_text_fits, hammer_in_each_language, keep_off_the_network
from tests.ui.test_every_screen import lobby as staged_lobby

RULES = ("option_draft", "double_lasers", "no_power_down", "rotating_boards", "superbot")
BOARD = replace(editing.blank_board(), rules=RULES, panels=(Panel(0, 0, 12),))
BUSY = Course(
    "Busy works", BOARD, "Many words. " * 13 + "End.", "medium", "A purpose", (2, 8), 12, Timer("last")
)


@pytest.fixture(autouse=True)
def only_what_is_on_top(monkeypatch):
    """What a dialog dims may lie under its text."""
    texts, begin_modal, draw_text = Driver.texts, Ui.begin_modal, Canvas.text
    since_modal = []
    monkeypatch.setattr(Ui, "begin_modal", lambda ui: since_modal.clear() or begin_modal(ui))
    monkeypatch.setattr(
        Canvas, "text", lambda *given, **named: since_modal.append(0) or draw_text(*given, **named)
    )
    monkeypatch.setattr(Driver, "texts", lambda window: texts(window)[-len(since_modal) :])
    monkeypatch.setattr(Worker, "start", never_finish)
    monkeypatch.setattr(surprise, "generate", lambda seed, **order: BUSY)


def lobby(stage, monkeypatch):
    window = staged_lobby(stage)
    table = window.app.app_state.table
    table.view = replace(table.view, lobby=replace(table.view.lobby, course=BUSY))
    window.send()
    return window


def making(stage, monkeypatch):
    window = lobby(stage, monkeypatch)
    window.click("surprise")
    return window


def made(stage, monkeypatch):
    monkeypatch.setattr(Worker, "start", work_on_the_spot)
    return making(stage, monkeypatch)


def kept(stage, monkeypatch):
    window = lobby(stage, monkeypatch)
    window.click("keep-course")
    window.until(lambda: window.offers("close-arrival"))
    return window


def refused(stage, monkeypatch):
    window = lobby(stage, monkeypatch)
    drop(window, __file__)
    return window


def editor(stage, monkeypatch):
    window, _ = stage()
    window.app.app_state.leave()
    open_editor(window.app.app_state, BUSY)
    window.press("k", pygame.K_UP)
    return window


def problems(stage, monkeypatch):
    window = editor(stage, monkeypatch)
    window.press("p")
    stroke(window, (0, 13), (11, 13), (11, 15), (0, 15))
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "start", work_on_the_spot)
        window.until(lambda: window.offers("problem:0"), ms=100)
    window.press("j")
    return window


def rules(stage, monkeypatch):
    window = editor(stage, monkeypatch)
    window.click("rules")
    window.click("rule:capture_the_flag")
    window.press(pygame.K_LSHIFT)
    return window


def asking(stage, monkeypatch):
    window = editor(stage, monkeypatch)
    window.press(" ", pygame.K_ESCAPE)
    return window


def driving(stage, monkeypatch):
    window = editor(stage, monkeypatch)
    window.app.app_state.table = stage()[1]
    window.send()
    return window


@pytest.fixture(params=[lobby, making, made, kept, refused, editor, problems, rules, asking, driving])
def window(request, staged, monkeypatch):
    keep_off_the_network(monkeypatch)
    return request.param(staged, monkeypatch)


def test_text_fits(window):
    assert_text_fits(window, LANGUAGES)


def test_random_input_upsets_nothing(window, request):
    hammer_in_each_language(window, request.node.name)


def test_every_tools_text_fits(staged, monkeypatch):
    window = editor(staged, monkeypatch)
    for tool in get_args(Tool):
        window.click(f"tool:{tool}")
        assert_text_fits(window, LANGUAGES, SIZES[:1])


def test_every_page_of_courses_fits(staged):
    window = staged_lobby(staged)
    window.press("c")
    for _page in range(0, len(built_in()), 10):
        assert_text_fits(window, LANGUAGES, SIZES[:2])
        window.press(pygame.K_PAGEDOWN)
