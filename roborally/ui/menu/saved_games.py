"""The rows of the menu's lists: tables on the network, and unfinished games."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import date, datetime

from pygame import Rect

from roborally.presenter.text.results import who_won
from roborally.table.players import Model
from roborally.table.views import Listing, SavedGame
from roborally.ui.dialogs.deleting import delete_game_button
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, button_width, draw_button, icon_button
from roborally.ui.state.app_state import AppState
from roborally.words import _

ROW = 56


def draw_listing(ui: Ui, rect: Rect, listing: Listing, button: Button) -> None:
    if listing.refusal:
        detail = _("Another version of RoboRally")
    elif listing.race:
        detail = _("{course} · racing, round {round}").format(course=listing.course, round=listing.round)
    else:
        seats = _("{course} · {taken} of {capacity} seats")
        detail = seats.format(course=listing.course, taken=len(listing.models), capacity=listing.capacity)
    # The address tells two tables of the same name apart.
    ui.explain(rect, f"{listing.name} · {listing.address}:{listing.port}")
    _draw_row(ui, rect, listing.name, detail, listing.models, 0 if listing.race else listing.capacity, button)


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
    _draw_row(ui, rect, saved_summary(saved), detail.format(names=people), models, 0, *buttons)
    icon_button(
        ui,
        around(cross.center, 26, 28),
        delete_game_button(app_state, saved, saved_summary(saved)),
        flat=True,
    )


def _draw_row(
    ui: Ui, rect: Rect, title: str, detail: str, models: Sequence[Model], seats: int, *buttons: Button
) -> None:
    ui.box(rect, theme.RAISED, 8)
    inner = rect.inflate(-24, -20)
    for button in buttons:
        draw_button(ui, cut(inner, "right", min(220, max(96, button_width(ui, button))), 12), button)
    step = max(12, min(28, (inner.w - 220) // 8))
    robots = cut(inner, "right", 8 * step, 8)
    for index in range(min(8, max(len(models), seats))):
        center = (robots.x + (index + 0.5) * step, robots.centery)
        if index < len(models):
            ui.sprite(f"robot-{models[index]}", center, step + 1)
        else:
            ui.disc(center, step // 2 + 1, None, theme.FAINT)
    ui.text(title, (inner.x + 4, rect.y + 18), bold(16), width=inner.w)
    ui.text(detail, (inner.x + 4, rect.y + 39), plain(13), theme.MUTED, width=inner.w)
