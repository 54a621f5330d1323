"""The races that this computer has recorded, to watch again."""

from functools import partial

from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.widgets import Button, Pager, draw_page
from roborally.ui.menu.rows import ROW
from roborally.ui.menu.saved_games import SavedGames, draw_saved_game
from roborally.ui.replay.watch import watch_replay
from roborally.ui.review.screen import review_button
from roborally.ui.state.app_state import AppState
from roborally.words import _


class ReplayList:
    """The page that lists the recorded races."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._records = SavedGames(app_state, app_state.read_records)
        self._pages = Pager("replays")

    def update(self, elapsed_ms: int) -> bool:
        return self._records.update()

    def draw(self, ui: Ui) -> None:
        area = draw_page(ui, _("Replays"), self._app_state.back, width=960)
        ui.box(area)
        if not (games := self._records.games):
            empty = _("No races yet. Every race that you play or watch is kept here.")
            empty = _("Reading the records…") if games is None else empty
            ui.text(empty, area.center, plain(16), theme.MUTED, "center", area.w)
            return
        inner = area.inflate(-24, -18).move(0, 3)
        for game in self._pages.page(ui, games, inner.h // (ROW + 6), (area.right, area.y - 35)):
            watch = partial(watch_replay, self._app_state, game.record)
            button = Button(f"replay:{game.record.name}", _("Watch"), watch, icon="icon-play")
            own = [seat for seat, each in enumerate(game.players) if each.name in game.own_names]
            review = [review_button(self._app_state, game.record, own)] if game.finished else []
            draw_saved_game(ui, cut(inner, "top", ROW, 6), self._app_state, game, button, *review)
