"""The saved games in the menu's lists."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date, datetime

from pygame import Rect

from roborally.presenter.text.results import who_won
from roborally.table.views import SavedGame
from roborally.ui.dialogs.deleting import delete_game_button
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.widgets import Button, icon_button
from roborally.ui.menu.rows import draw_row
from roborally.ui.state.app_state import AppState
from roborally.words import _


def saved_summary(saved: SavedGame) -> str:
    when = datetime.fromtimestamp(saved.saved_at)
    days = {0: _("today at {time}"), 1: _("yesterday")}
    day = days.get((date.today() - when.date()).days, f"{when:%Y-%m-%d}").format(time=f"{when:%H:%M}")
    progress = who_won(saved) if saved.finished else _("round {round}").format(round=saved.round)
    progress = _("between races") if saved.between_races else progress
    return f"{saved.course} · {progress} · {day}"


class SavedGames:
    """A list of saved games. It is read in the background, and again after a game has been deleted."""

    def __init__(self, app_state: AppState, read: Callable[[], Future[list[SavedGame]]]) -> None:
        self._app_state, self._read = app_state, read
        self._reading, self._deletions = read(), app_state.deletions
        self.games: list[SavedGame] | None = None

    def update(self) -> bool:
        if self._deletions != self._app_state.deletions:
            self._reading, self._deletions = self._read(), self._app_state.deletions
        before = self.games
        if self._reading.done():
            self.games = self._reading.result()
        return self.games is not before


def draw_saved_game(ui: Ui, rect: Rect, app_state: AppState, saved: SavedGame, *buttons: Button) -> None:
    cross = cut(rect, "right", 34)
    people = ", ".join(player.name for player in saved.players if not player.bot) or _("Only bots")
    detail = _("On the network · {names}") if saved.on_network else _("On this computer · {names}")
    models = [player.model for player in saved.players]
    ui.explain(rect, str(saved.record))
    draw_row(ui, rect, saved_summary(saved), detail.format(names=people), models, 0, *buttons)
    icon_button(
        ui,
        around(cross.center, 26, 28),
        delete_game_button(app_state, saved, saved_summary(saved)),
        flat=True,
    )
