"""The window and the system round it."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event, Rect, Surface, Vector2

from roborally.engine.settings import Settings
from roborally.table.awake import WakeLock
from roborally.ui.kit import window as system

TITLE_BAR, TASKBAR = 32, 48  # on Windows 11


@pytest.fixture
def first_window(open_window, monkeypatch):
    """The size that it opens at on a desktop, and whether it is then maximised."""

    def first_window(desktop, wanted=(1280, 720), scale=1, driver="windows"):
        class Window(pygame.Window):
            maximised = False

            def maximize(self):
                self.maximised = True

            def get_surface(self):
                return Surface(Vector2(self.size) * scale)

        monkeypatch.setattr(system, "Window", Window)
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
        monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
        pygame.display.init()
        window = system.open_window("", wanted)
        found = window.size, window.maximised
        window.destroy()
        return found

    return first_window


@pytest.mark.parametrize(
    ("pixels", "scale"),
    [*(((1920, 1080), each) for each in (1.5, 1.75, 2)), ((1366, 768), 1), ((1280, 1024), 1)],
)
def test_on_a_small_desktop_it_is_maximised_and_fits_when_restored(first_window, pixels, scale):
    size, maximised = first_window(pixels, scale=scale)
    desktop = Vector2(pixels) / scale
    work_area = Rect(0, TITLE_BAR, desktop[0], desktop[1] - TITLE_BAR - TASKBAR)
    assert maximised and work_area.contains(Rect((0, 0), size).move_to(center=Rect((0, 0), desktop).center))


@pytest.mark.parametrize(
    ("wanted", "size"), [((1280, 720), (1280, 720)), ((1097, 560), (1097, 560)), ((1, 1), (1024, 560))]
)
def test_with_room_it_opens_as_it_was_left(first_window, wanted, size):
    assert first_window((1920, 1080), wanted, 1.25) == (size, False)
    assert first_window((1440, 900), wanted, 2, "cocoa") == (size, False)


def test_events_are_fetched_only_by_the_call_that_lets_other_threads_run(open_window, monkeypatch):
    open_window()
    get, pumped = pygame.event.get, []
    monkeypatch.setattr(pygame.event, "get", lambda pump=True: pumped.append(pump) or get(pump=pump))
    for number in range(3):
        pygame.event.post(Event(pygame.USEREVENT, number=number))
    assert [each.number for each in system.read_events(0) if each.type == pygame.USEREVENT] == [0, 1, 2]
    assert system.read_events(0) == [] and not any(pumped)


def test_the_computer_stays_awake_in_a_network_race_and_only_then(staged, monkeypatch):
    held = []
    monkeypatch.setattr(WakeLock, "hold", lambda lock, wanted: held.append(wanted))
    window, table = staged(settings=Settings(max_rounds=1))
    racing = table.view

    def awake(view):
        table.view = view
        window.send()
        assert pygame.display.get_allow_screensaver() != held[-1]
        return held[-1]

    assert not awake(replace(racing, address=None))
    assert awake(racing)
    window.press(*"12345", pygame.K_RETURN)
    assert not awake(table.view)  # it has a result
    assert awake(racing)
    assert not awake(replace(racing, closed="The table has closed."))
    window.app.app_state.leave()
    assert not awake(racing)
