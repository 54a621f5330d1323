"""The system's window: opening it where it fits, and reading its events."""

import pygame
from pygame import Event, Window

SMALLEST_WINDOW = (1024, 560)
# A window opens centred on the desktop, so half of this is left on each side for its title bar or a taskbar.
MARGIN = 100


def open_window(title: str, wanted: tuple[int, int]) -> Window:
    """One that would come too near the desktop's edges is maximised, since the system knows the work area."""
    window = Window(title, hidden=True, resizable=True, allow_high_dpi=True)
    room = [side - MARGIN for side in _desktop_size(window)]
    window.minimum_size = smallest = tuple(map(min, SMALLEST_WINDOW, room))
    window.size = tuple(map(max, smallest, map(min, wanted, room)))
    window.position = pygame.WINDOWPOS_CENTERED
    window.show()
    if wanted[0] > room[0] or wanted[1] > room[1]:
        window.maximize()
    return window


def _desktop_size(window: Window) -> tuple[int, int]:
    """In the units of the window's size. On Windows that is in points, but the desktop's is in pixels."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = window.get_surface().width / window.size[0] if pygame.display.get_driver() == "windows" else 1
    return int(width / scale), int(height / scale)


def read_events(wait_ms: int) -> list[Event]:
    """Returns all new events, after waiting up to `wait_ms` for the first.

    On Windows and macOS, the call that fetches events does not return while the window is dragged or
    resized. Only `wait` lets other threads run meanwhile, so `get` must not fetch any.
    """
    first = pygame.event.wait(max(1, wait_ms))  # 0 would mean for ever
    return [each for each in (first, *pygame.event.get(pump=False)) if each.type != pygame.NOEVENT]
