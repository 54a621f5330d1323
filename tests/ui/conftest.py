import pygame
import pytest

from roborally.ui import remembered, shell
from tests.ui.driver import Driver
from tests.ui.staged import StagedFinder, StagedTable


@pytest.fixture(autouse=True)
def no_display_no_network(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setattr(remembered, "config_folder", lambda: tmp_path / "config")
    monkeypatch.setattr(shell, "Finder", StagedFinder)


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
