import pygame
import pytest

from roborally.ui.sound.player import Sounds
from roborally.ui.state import app_state, preferences
from roborally.words import LANGUAGES
from tests.ui.driver import Driver
from tests.ui.staged import StagedBrowser, StagedTable


@pytest.fixture(autouse=True)
def no_display_no_network(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setattr(preferences, "config_folder", lambda: tmp_path / "config")
    monkeypatch.setattr(app_state, "TableBrowser", StagedBrowser)
    monkeypatch.setattr(pygame.system, "get_pref_locales", list)


@pytest.fixture(params=LANGUAGES)
def language(request, monkeypatch):
    """Runs a test in each language, as the system's. Ask for it before opening a window."""
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": request.param}])
    return request.param


@pytest.fixture
def heard(monkeypatch):
    """The names of the sounds that are played."""
    names = []
    monkeypatch.setattr(Sounds, "play", lambda sounds, name: names.append(name))
    return names


@pytest.fixture
def open_window():
    opened = []

    def open_window(*arguments, **options):
        opened.append(Driver(*arguments, **options))
        return opened[-1]

    yield open_window
    for driver in opened:
        driver.close()
    pygame.display.quit()


@pytest.fixture
def staged(open_window):
    """A window on a staged table, and that table."""

    def staged(size=(1280, 720), **options):
        table = StagedTable(**options)
        return open_window(lambda: table, size=size), table

    return staged
