"""The screen of one puzzle after another."""

from dataclasses import dataclass

import pygame

from roborally import Refusal
from roborally.presenter.puzzles.progress import Place, PuzzleProgress
from roborally.presenter.puzzles.solving import Exits, PuzzlePresenter
from roborally.presenter.puzzles.wording import puzzle_name
from roborally.ui.common.presenting import as_button
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import draw_page
from roborally.ui.practice.view import Brief, PracticeView, own_player
from roborally.ui.puzzles.supply import PuzzleSupply
from roborally.ui.race.screen import window_hooks
from roborally.ui.state.app_state import AppState
from roborally.words import _

HINT_KEY = pygame.K_g  # as for a suggestion in a race


@dataclass
class StoredProgress:
    """The progress in the preferences, which saves itself as it changes."""

    app_state: AppState

    @property
    def progress(self) -> PuzzleProgress:
        return self.app_state.preferences.puzzles

    @progress.setter
    def progress(self, progress: PuzzleProgress) -> None:
        self.app_state.remember(puzzles=progress)


class PuzzleScreen:
    """Shows a puzzle, or the wait for a new one."""

    def __init__(self, app_state: AppState, place: Place) -> None:
        self.presenter: PuzzlePresenter | None = None
        self._app_state = app_state
        self._store = StoredProgress(app_state)
        self._supply = PuzzleSupply(app_state.puzzle_worker)
        self._view = PracticeView(app_state)
        self._waited_ms = 0
        self._open(place)

    def update(self, elapsed_ms: int) -> bool:
        if self.presenter:
            changed = self.presenter.update(elapsed_ms, self._app_state.preferences.speed)
            self._view.play_sounds(self.presenter.attempt)
            return changed
        if self._failure:
            return False
        second, self._waited_ms = self._waited_ms // 1000, self._waited_ms + elapsed_ms
        return self._take_delivery() or self._waited_ms // 1000 != second

    def draw(self, ui: Ui) -> None:
        if not (puzzle := self.presenter):
            self._draw_waiting(ui)
            return
        hint = puzzle.hint_action()
        links = [as_button(puzzle.skip_action()), *([as_button(hint, HINT_KEY)] if hint else [])]
        brief = Brief(puzzle.name, *puzzle.goal, puzzle.hint, links)
        self._view.draw(ui, puzzle.attempt, brief, puzzle.verdict(), puzzle.back_action())

    def _draw_waiting(self, ui: Ui) -> None:
        area = draw_page(ui, puzzle_name(self._place), self._to_list)
        (x, y), seconds = area.center, _("{seconds} s").format(seconds=self._waited_ms // 1000)
        ui.sprite("icon-warning" if self._failure else "icon-puzzle", (x, y - 60), 64, theme.GOLD)
        text = self._failure or _("Searching for a puzzle with only one solution…")
        ui.text(text, (x, y), bold(16), anchor="center", width=area.w)
        ui.text("" if self._failure else seconds, (x, y + 28), plain(14), theme.MUTED, "center")

    def _open(self, place: Place) -> None:
        self._place, self.presenter, self._failure, self._waited_ms = place, None, "", 0
        self._coming = self._supply.order(place, self._store.progress.after(place))
        self._take_delivery()

    def _take_delivery(self) -> bool:
        """Returns whether the wait is over."""
        if not self._coming.done():
            return False
        try:
            puzzle = self._coming.result()
        except Refusal as refusal:
            self._failure = str(refusal)
            return True
        player, hooks = own_player(self._app_state), window_hooks(self._app_state)
        exits = Exits(self._go_on, self._to_list)
        self.presenter = PuzzlePresenter(self._place, puzzle, player, hooks, self._store, exits)
        self.presenter.update(0)
        return True

    def _go_on(self) -> None:
        self._open(self._store.progress.after(self._place))

    def _to_list(self) -> None:
        self._supply.cancel()
        self._app_state.back()
