"""Closing the window, on purpose or after an error."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import pygame
import pytest
from pygame import Event

from roborally.courses.library import built_in
from roborally.folders import records_folder
from roborally.table.records.saves import unfinished_games
from roborally.table.session import Session
from roborally.table.table import Plan, Preferences, Table
from roborally.ui.dialogs.error import log_path, logging_to_file
from roborally.ui.race.screen import RaceScreen

CROSS = (Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))


def test_the_menu_closes_at_once(open_window):
    window = open_window()
    window.send(*CROSS)
    assert not window.app.app_state.running


def test_a_race_asks_first_and_a_second_close_does_not(staged):
    window, _ = staged()
    window.send(*CROSS)
    assert "A bot drives your robot" in window.words()
    window.press(pygame.K_ESCAPE)
    assert window.offers("hand")

    window.send(*CROSS)
    assert window.app.app_state.running
    window.send(*CROSS)
    assert not window.app.app_state.running


def test_closing_can_stop_the_race_for_everyone(staged):
    window, table = staged()
    table.change(can_stop=True)
    table.stop_for_everyone = partial(table.commands.append, "stop")
    window.send(*CROSS)
    window.press("s")
    assert table.commands == ["stop"] and not window.app.app_state.running


def test_the_table_hears_goodbye(staged):
    window, table = staged()
    window.send(*CROSS)
    window.press("l")
    assert not window.app.app_state.running
    window.close()
    assert table.left == "left"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_leaves_a_race_without_asking(number, status):
    command = [sys.executable, "-m", "roborally", "play", "--bots", "0"]
    with subprocess.Popen(
        command,
        env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job ignores Ctrl+C
    ) as game:
        try:
            deadline = time.monotonic() + 60
            while game.poll() is None and not any(records_folder().glob("*.private")):
                assert time.monotonic() < deadline, "the race never began"
                time.sleep(0.02)
            game.send_signal(number)
            assert game.wait(20) == status
        finally:
            game.kill()
    assert len(unfinished_games()) == 1


@pytest.mark.parametrize(("faulty", "method"), [(RaceScreen, "draw"), (Session, "advance")])
def test_an_unexpected_error_shows_where_the_log_and_the_game_are(open_window, monkeypatch, faulty, method):
    window = open_window(partial(Table.local, Plan(built_in()[0], start_at=1), Preferences(("Ada",))))
    window.until(lambda: window.offers("hand"))
    record = window.race.context.race.record

    with logging_to_file():
        monkeypatch.setattr(faulty, method, lambda *arguments: 1 / 0)
        window.app.guarded_frame([Event(pygame.WINDOWEXPOSED)], 0)
        window.until(lambda: window.offers("copy"))
    shown = window.words().replace(" ", "")
    assert str(log_path()) in shown
    assert str(record) in shown
    assert "ZeroDivisionError" in log_path().read_text("utf-8")

    window.press(pygame.K_RETURN)
    window.until(lambda: window.offers("continue"))
