"""What all the screens of the window share."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

import pygame
from msgspec.structs import replace

from roborally import words
from roborally.table.network.table_browser import TableBrowser
from roborally.table.players import NO_NAME
from roborally.table.records.saves import all_games, delete_game, games_to_continue
from roborally.table.table import Preferences, Table
from roborally.table.views import SavedGame
from roborally.ui.kit.controls import Action, Ui
from roborally.ui.sound.player import Sounds
from roborally.ui.state import preferences
from roborally.ui.state.course_library import CourseLibrary
from roborally.ui.state.worker import Worker
from roborally.web.host import PageHost


class Screen(Protocol):
    """Anything that can fill the window."""

    def update(self, elapsed_ms: int) -> bool:
        """Returns whether there is anything new to draw."""

    def draw(self, ui: Ui) -> None: ...


class Editing(Screen, Protocol):
    """The editor, as the rest of the window knows it: a screen with work that could be lost."""

    def guard(self, go_on: Action) -> None: ...

    def close(self) -> None: ...


class AppState:
    """The state that outlives any one screen: the table, the open pages, the preferences and the courses."""

    def __init__(self, from_command_line: Preferences) -> None:
        self.preferences = preferences.load()
        self.running = True
        self.table: Table | None = None
        self.is_big_screen = False  # at that table
        self.page: PageHost | None = None  # for the guests of that table
        self.editor: Editing | None = None  # takes the place of the menu; a table is then a test drive
        self.stack: list[Screen] = []  # over the menu or the table; only the last is drawn
        self.sounds = Sounds()
        self.browser: TableBrowser | None = None
        self.after_firewall: Action | None = None  # waits while the firewall is being explained
        self.deletions = 0  # so that each list of saved games knows when to read them again
        self._from_command_line = from_command_line
        self._wants_tables = False
        # Whatever can wait on a disk or a socket runs here, in order, so that the window never does.
        self._background = ThreadPoolExecutor(1, "background")
        self.library = CourseLibrary(self._background)
        self.worker = Worker()
        self.puzzle_worker = Worker()  # so that a new puzzle and the daily par never wait for each other
        self._apply()

    @property
    def name(self) -> str:
        """The player's, as stored or else from the command line. It is empty until they have said it."""
        given = next((name for name in self._from_command_line.names[:1] if name != NO_NAME), "")
        return self.preferences.name or given

    @property
    def table_preferences(self) -> Preferences:
        """For a table opened from the menu, which must not write over a record named on the command line."""
        return replace(
            self._from_command_line,
            names=(self.name or NO_NAME,),
            model=self.preferences.model,
            record=None,
            roll_call=True,
        )

    def remember(self, **changes: Any) -> None:
        """Changes some of the preferences, and saves them."""
        if (changed := replace(self.preferences, **changes)) != self.preferences:
            self.preferences = changed
            self._background.submit(preferences.save, changed)
            self._apply()

    def show(self, screen: Screen) -> None:
        """Puts a screen over the present one. A table underneath plays on."""
        self.stack.append(screen)

    def back(self) -> None:
        del self.stack[-1:]

    def edit(self, editor: Editing | None) -> None:
        if self.editor:
            self.editor.close()
        self.editor = editor

    def read_saves(self) -> Future[list[SavedGame]]:
        return self._background.submit(games_to_continue)

    def read_records(self) -> Future[list[SavedGame]]:
        return self._background.submit(all_games)

    def delete_game(self, saved: SavedGame) -> Future[None]:
        self.deletions += 1
        return self._background.submit(delete_game, saved.record)

    def use_network(self, action: Action) -> None:
        """The first time, the firewall's question is explained beforehand."""
        if self.preferences.firewall_explained:
            action()
        else:
            self.after_firewall = action

    def answer_firewall(self, go_on: bool) -> None:
        action, self.after_firewall = self.after_firewall, None
        self.remember(network_declined=not go_on)
        if go_on and action:
            self.remember(firewall_explained=True)
            action()

    def look_for_tables(self) -> None:
        def look() -> None:
            self._wants_tables = True
            self.browser = self.browser or TableBrowser(self._from_command_line.interface)

        self.use_network(look)

    def sit(self, open_table: Callable[[], Table], on_network: bool, as_big_screen: bool = False) -> None:
        """Opens or joins a table, which then takes the place of the menu."""

        def sit() -> None:
            self._stop_looking()
            self._wants_tables |= on_network
            self.table, self.is_big_screen = open_table(), as_big_screen
            flags = self._from_command_line
            self.page = PageHost(self.table, flags.interface) if on_network and flags.serves_guests else None
            self.stack.clear()

        if on_network:
            self.use_network(sit)
        else:
            sit()

    def leave(self, retire: bool = False) -> None:
        if self.table:
            self._background.submit(self.table.leave, retire)
            self.table = None
        if self._wants_tables and self.running:
            self.look_for_tables()

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        self.quit()
        self.edit(None)  # first, since a system that is shutting down may not wait for the rest
        self.leave()
        self._stop_looking()
        self.sounds.close()
        self.worker.stop()
        self.puzzle_worker.stop()
        self._background.shutdown()
        if self.page:
            self.page.wait_until_closed()
        words.speak(words.ENGLISH)

    def _apply(self) -> None:
        self.sounds.volume = 0 if self.preferences.muted else self.preferences.volume
        system = [each["language"] for each in pygame.system.get_pref_locales()]
        words.speak(words.best_language([self.preferences.language or "", *system]))

    def _stop_looking(self) -> None:
        if self.browser:
            self._background.submit(self.browser.close)
            self.browser = None
