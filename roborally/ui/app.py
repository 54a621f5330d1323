"""The window and its loop."""

from collections.abc import Callable, Iterable

import pygame
from pygame import Event, Vector2

from roborally import Refusal
from roborally.table.table import Preferences, Table
from roborally.ui.board import floor
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import SMALLEST_WINDOW
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import draw_tip
from roborally.ui.screens.at_table import AtTable
from roborally.ui.screens.menu import Menu
from roborally.ui.shell import Screen, Shell
from roborally.words import _

FRAMES_A_SECOND = 60
IDLE_MS = 40  # how soon an idle window notices news from its table
LONGEST_FRAME_MS = 100  # after a halt, the picture goes on from where it stood
DECISIVE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class App:
    def __init__(self, preferences: Preferences) -> None:
        try:
            pygame.display.init()
        except pygame.error as error:
            raise Refusal(_("Cannot open a window: {cause}.").format(cause=error)) from error
        self.shell = Shell(preferences)
        wanted, desktop = self.shell.remembered.window, pygame.display.get_desktop_sizes()[0]
        size = [max(SMALLEST_WINDOW[axis], min(wanted[axis], desktop[axis])) for axis in (0, 1)]
        self.window = pygame.Window("RoboRally", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST_WINDOW
        self.window.set_icon(art.sprite("robot-shim", 64))
        self.ui = Ui(self.window.get_surface())
        self.screen: Screen | None = None
        self._on_top: Screen | None = None
        self._table: Table | None = None
        self._size = self.ui.surface.size

    def open(self, open_table: Callable[[], Table] | None = None, on_network: bool = False) -> None:
        if open_table:
            self.shell.sit(open_table, on_network)
        else:
            self.shell.look_for_tables()

    def frame(self, events: Iterable[Event], elapsed_ms: int) -> bool:
        """Returns whether anything was drawn."""
        self.ui.now += elapsed_ms
        stale = self._update(elapsed_ms) or self.ui.gliding
        for event in events:
            if stale and event.type in (*DECISIVE, pygame.TEXTINPUT):
                self._draw()  # a quick second key must meet what the first one led to
            self._handle(event)
            self._update(0)
            stale = True
        if stale:
            self._draw()
            self.window.flip()
        return stale

    def close(self) -> None:
        self.shell.remember(window=self.window.size)
        self.window.destroy()
        self.shell.close()

    def _update(self, elapsed_ms: int) -> bool:
        table = self.shell.table
        if not self.screen or table is not self._table:
            self._table, self.screen = table, AtTable(self.shell, table) if table else Menu(self.shell)
        changed = self.screen.update(elapsed_ms)
        if self.shell.stack:
            changed = self.shell.stack[-1].update(elapsed_ms)
        on_top = (self.screen, *self.shell.stack)[-1]
        if on_top is not self._on_top:
            self._on_top, self.ui.focus, changed = on_top, None, True
        return changed

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.shell.quit()
        elif hasattr(event, "pos"):
            # On a scaled display the pointer counts in coarser units than the picture.
            event = Event(
                event.type, event.dict, pos=Vector2(event.pos) * self._size[0] / self.window.size[0]
            )
        self.ui.handle(event)

    def _draw(self) -> None:
        ui = self.ui
        ui.use(self.window.get_surface())
        if ui.surface.size != self._size:
            self._size = ui.surface.size
            art.forget()
            floor.forget()
            ui.end_glides()
        ui.begin_frame()
        ui.surface.fill(theme.WINDOW)
        if self._on_top:
            self._on_top.draw(ui)
        draw_tip(ui)
        typing = ui.focused and ui.focused.entry
        pygame.key.set_repeat(400 if typing else 0, 35)


def run(
    preferences: Preferences, open_table: Callable[[], Table] | None = None, on_network: bool = False
) -> None:
    """Opens the window on the menu, or on the table that `open_table` gives, until it is closed."""
    app = App(preferences)
    try:
        app.open(open_table, on_network)
        app.frame((), 0)
        app.shell.sounds.start()
        clock, busy = pygame.Clock(), True
        while app.shell.running:
            first = [] if busy else [pygame.event.wait(IDLE_MS)]
            events = [each for each in first + pygame.event.get() if each.type != pygame.NOEVENT]
            busy = app.frame(events, min(LONGEST_FRAME_MS, clock.tick(FRAMES_A_SECOND)))
    finally:
        app.close()
