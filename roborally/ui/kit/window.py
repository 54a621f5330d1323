"""The system's window: opening it where it fits, and reading its events."""

import pygame
from pygame import Event, Window

SMALLEST_WINDOW = (1024, 560)
# A window opens centred on the desktop, so half of this is left on each side for its title bar or a taskbar.
MARGIN = 100


def open_window(title: str, wanted: tuple[int, int]) -> Window:
    """One that would come too near the desktop's edges is maximised, since the system knows the work area."""
    room = [side - MARGIN for side in pygame.display.get_desktop_sizes()[0]]
    smallest = tuple(map(min, SMALLEST_WINDOW, room))
    size = tuple(map(max, smallest, map(min, wanted, room)))
    window = Window(title, size, resizable=True, allow_high_dpi=True)
    window.minimum_size = smallest
    if wanted[0] > room[0] or wanted[1] > room[1]:
        window.maximize()
    return window


def read_events(wait_ms: int) -> list[Event]:
    """Returns all new events, after waiting up to `wait_ms` for the first.

    On Windows and macOS, the call that fetches events does not return while the window is dragged or
    resized. Only `wait` lets other threads run meanwhile, so `get` must not fetch any.
    """
    first = pygame.event.wait(max(1, wait_ms))  # 0 would mean for ever
    return [each for each in (first, *pygame.event.get(pump=False)) if each.type != pygame.NOEVENT]
