"""The window and its loop."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import pygame
from pygame import Event, Vector2

from roborally import Refusal
from roborally.table.awake import WakeLock, in_network_race
from roborally.table.table import Preferences, Table
from roborally.ui.big_screen.screen import BigScreen
from roborally.ui.board import floor
from roborally.ui.course_import import draw_import_result
from roborally.ui.dialogs.closing import closing_question
from roborally.ui.dialogs.error import ErrorScreen, logging_to_file
from roborally.ui.editor.testdrive import draw_test_drive
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.keyboard import key_press
from roborally.ui.kit.messages import MessageBox, draw_dialog
from roborally.ui.kit.sheet import Sheet
from roborally.ui.kit.signals import quitting_on_signals
from roborally.ui.kit.widgets import draw_tip
from roborally.ui.kit.window import open_window, read_events
from roborally.ui.menu.screen import Menu
from roborally.ui.replay.screen import ReplayScreen
from roborally.ui.state.app_state import AppState, Screen
from roborally.ui.table_screen import TableScreen
from roborally.words import _

FRAMES_A_SECOND = 60
IDLE_MS = 40  # how soon an idle window notices news from its table
LONGEST_FRAME_MS = 100  # after a halt, the picture goes on from where it stood
DECISIVE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
WIPING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)  # the window may have lost its pixels


class App:
    """The window. It hands events to the screen on top, and draws that whenever something has changed."""

    def __init__(self, preferences: Preferences) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches a small picture
        try:
            pygame.display.init()
        except pygame.error as error:
            raise Refusal(_("Cannot open a window: {cause}.").format(cause=error)) from error
        # With no display, SDL falls back on a window that nobody can see.
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise Refusal("There is no display to open a window on. To play without one, add --headless.")
        self.app_state = AppState(preferences)
        self.window = open_window("RoboRally", self.app_state.preferences.window)
        self.window.set_icon(art.sprite("robot-shim", 64))
        self.ui = Ui(self.window.get_surface())
        self.screen: Screen | None = None
        self._on_top: Screen | None = None
        self._place: Table | Screen | None = None  # the table or the editor; None is the menu
        self._sheet = Sheet(self.window.get_surface())
        self._full_screen = False
        self._full_screen_key_held = False
        self._wake_lock = WakeLock()
        self._question: MessageBox | None = None

    def open(
        self,
        open_table: Callable[[], Table] | None = None,
        on_network: bool = False,
        as_big_screen: bool = False,
    ) -> None:
        if open_table:
            self.app_state.sit(open_table, on_network, as_big_screen)
        elif self.app_state.preferences.firewall_explained:
            self.app_state.look_for_tables()

    @property
    def ms_to_sleep(self) -> int:
        """Until it has to look for news, or to draw the idling factory again."""
        due = self.ui.next_idle_frame
        return IDLE_MS if due is None else max(0, min(IDLE_MS, due - self.ui.now))

    def frame(self, events: Sequence[Event], elapsed_ms: int) -> bool:
        """Returns whether anything was drawn."""
        self.ui.now += elapsed_ms
        stale = self._update(elapsed_ms) or self.ui.gliding
        # One click on the window's cross sends both.
        if any(each.type in (pygame.QUIT, pygame.WINDOWCLOSE) for each in events):
            self._ask_to_close()
        for event in events:
            if stale and event.type in (*DECISIVE, pygame.TEXTINPUT):
                self._draw()  # a quick second key must meet what the first one led to
            self._handle(event)
            self._update(0)
            stale = True
        if stale:
            if any(each.type in WIPING for each in events):
                self._sheet.forget()
            self._draw()
        elif self.ms_to_sleep:
            return False
        else:
            self._draw_idle_frame()
        self._sheet.show()
        self.window.flip()
        return True

    def guarded_frame(self, events: Sequence[Event], elapsed_ms: int) -> bool:
        """An unexpected error costs the screen, but neither the window nor the saved game."""
        try:
            return self.frame(events, elapsed_ms)
        except Exception:
            logging.getLogger(__name__).exception("The window has met an unexpected error")
            if isinstance(self.screen, ErrorScreen):
                raise
            self._show_trouble()
            return True

    def close(self) -> None:
        if self.app_state.editor:
            self.ui.move_focus(None)  # what is being typed counts as work
        if not self._full_screen:
            self.app_state.remember(window=self.window.size)
        self._wake_lock.hold(False)
        self.window.destroy()
        self.app_state.close()

    def _update(self, elapsed_ms: int) -> bool:
        self._fill_screen(self.app_state.preferences.full_screen)
        if self.app_state.table and self.app_state.table.view.failed:
            self._show_trouble()
        table, editor = self.app_state.table, self.app_state.editor
        self._stay_awake(table is not None and (self.app_state.is_big_screen or in_network_race(table.view)))
        if not self.screen or (table or editor) is not self._place:
            self._place = table or editor
            at_table = BigScreen if self.app_state.is_big_screen else TableScreen
            self.screen = at_table(self.app_state, table) if table else editor or Menu(self.app_state)
        changed = self.screen.update(elapsed_ms)
        if self.app_state.stack:
            changed = self.app_state.stack[-1].update(elapsed_ms)
        changed |= self.app_state.library.update()
        on_top = (self.screen, *self.app_state.stack)[-1]
        if on_top is not self._on_top:
            self._on_top, self.ui.focus, changed = on_top, None, True
        return changed

    def _handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and key_press(event).switches_full_screen:
            if not self._full_screen_key_held:  # keys repeat in a text and in the editor
                self.app_state.remember(full_screen=not self._full_screen)
            self._full_screen_key_held = True
            return
        if event.type == pygame.KEYUP:
            self._full_screen_key_held = False
        elif event.type == pygame.DROPFILE:
            self.ui.move_focus(None)
            self.app_state.library.import_file(Path(event.file))
        elif hasattr(event, "pos"):
            # On a scaled display the pointer counts in coarser units than the picture.
            event = Event(
                event.type, event.dict, pos=Vector2(event.pos) * self._sheet.width / self.window.size[0]
            )
        self.ui.handle(event)

    def _fill_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self.app_state.remember(window=self.window.size)
            self.window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self.window.set_windowed()
        self._full_screen = wanted

    def _stay_awake(self, wanted: bool) -> None:
        """Left to itself, SDL would keep the display on for as long as the window is open."""
        pygame.display.set_allow_screensaver(not wanted)
        self._wake_lock.hold(wanted)

    def _ask_to_close(self) -> None:
        # After an error the editor may not be able to ask, and closing it keeps a copy.
        if (editor := self.app_state.editor) and not isinstance(self.screen, ErrorScreen):
            self.ui.move_focus(None)  # what is being typed counts as work
            self.app_state.leave()
            self.app_state.stack.clear()
            self.app_state.library.import_results.clear()
            editor.guard(self.app_state.quit)
            return
        table, asked = self.app_state.table, self._question
        self._question = (
            closing_question(table.view, self._stay, self.app_state.quit, self._stop) if table else None
        )
        self.ui.focus = None
        if asked or not self._question:
            self.app_state.quit()

    def _stop(self) -> None:
        if table := self.app_state.table:
            table.stop_for_everyone()
        self.app_state.quit()

    def _stay(self) -> None:
        self._question = None

    def _show_trouble(self) -> None:
        race = self.app_state.table.view.race if self.app_state.table else None
        self.app_state.leave()
        self.app_state.stack.clear()
        self._place, self._question = self.app_state.editor, None
        self.screen = ErrorScreen(race.record if race else None, self._to_menu, self.app_state.quit)

    def _to_menu(self) -> None:
        self.screen = None

    def _draw_idle_frame(self) -> None:
        """Nothing has changed but the idling factory."""
        if self.window.get_surface() is self._sheet.window:
            self._sheet.advance()
        else:
            self._draw()

    def _draw(self) -> None:
        ui = self.ui
        ui.reduced_motion = self.app_state.preferences.reduced_motion
        surface = self.window.get_surface()
        if surface.size != self._sheet.size:
            self._sheet = Sheet(surface)
            art.forget()
            floor.forget()
            ui.end_glides()
        self._sheet.begin(surface)
        ui.use(self._sheet)
        ui.begin_frame()
        ui.surface.fill(theme.WINDOW)
        if isinstance(self._on_top, TableScreen) and self.app_state.editor:
            draw_test_drive(ui, self.app_state, self._on_top)
        elif self._on_top:
            self._on_top.draw(ui)
        if self.app_state.library.import_results:
            draw_import_result(ui, self.app_state)
        if self._question:
            draw_dialog(ui, self._question, width=760)
        draw_tip(ui)
        ui.surface = surface
        pygame.key.set_repeat(400 if ui.typing or ui.repeating else 0, 35)


def run(
    preferences: Preferences,
    open_table: Callable[[], Table] | None = None,
    on_network: bool = False,
    as_big_screen: bool = False,
) -> None:
    """Opens the window on the menu, or on the table that `open_table` gives, until it is closed."""
    run_on(preferences, lambda app: app.open(open_table, on_network, as_big_screen))


def watch(record: Path) -> None:
    """Opens the window on a replay."""
    run_on(Preferences(), lambda app: app.app_state.show(ReplayScreen(app.app_state, record)))


def run_on(preferences: Preferences, begin: Callable[[App], None]) -> None:
    """Opens the window on whatever `begin` shows."""
    with logging_to_file():
        app = App(preferences)
        with quitting_on_signals(app.app_state.quit), closing(app):
            begin(app)
            _loop(app)


def _loop(app: App) -> None:
    app.guarded_frame((), 0)
    app.app_state.sounds.start()
    clock, busy = pygame.Clock(), True
    while app.app_state.running:
        events = read_events(0 if busy else app.ms_to_sleep)
        busy = app.guarded_frame(events, min(LONGEST_FRAME_MS, clock.tick(FRAMES_A_SECOND)))
