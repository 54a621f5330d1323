"""The QR code in the window."""

import shutil
import subprocess
from functools import partial

import pygame
import pytest

from roborally.courses.library import load
from roborally.table.table import Plan, Preferences, Table
from tests.ui.driver import SIZES
from tests.ui.staged import StagedTable


class StagedPage:
    address, url = "192.168.100.200:8420", "http://192.168.100.200:8420/"

    def __init__(self, *_details):
        pass

    def wait_until_closed(self):
        pass


def scan(window, path):
    window.send()
    pygame.image.save(window.app.window.get_surface(), path)
    return subprocess.run(
        ["zbarimg", "-q", "--raw", "--nodbus", path], capture_output=True, text=True
    ).stdout.strip()


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="there is no zbarimg on the PATH")
@pytest.mark.parametrize("size", SIZES[1::2])
def test_the_code_can_be_read_in_the_menu_and_in_the_lobby(open_window, monkeypatch, tmp_path, size):
    monkeypatch.setattr("roborally.ui.state.app_state.PageHost", StagedPage)
    window, table = open_window(size=size), StagedTable()
    window.app.app_state.remember(firewall_explained=True)
    window.app.app_state.sit(lambda: table, on_network=True)
    window.send()
    window.press(pygame.K_ESCAPE)
    assert scan(window, tmp_path / "menu.png") == StagedPage.url
    table.open_lobby()
    window.app.screen.presenter.move_on()
    assert scan(window, tmp_path / "lobby.png") == StagedPage.url


def test_a_local_game_serves_no_page(open_window):
    window = open_window(partial(Table.local, Plan(load("Ring Road")), Preferences(("Ada",))))
    assert window.app.app_state.table and window.app.app_state.page is None
