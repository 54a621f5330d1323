"""Shows a room whichever of the lobby, the race and the results its table has got to."""

import pygame

from roborally.presenter.big_screen.lobby import invitation_of
from roborally.presenter.big_screen.table import BigScreenPresenter
from roborally.presenter.messages import Message
from roborally.table.link import TableLink
from roborally.ui.big_screen.lettering import magnify
from roborally.ui.big_screen.lobby import BigLobby
from roborally.ui.big_screen.race import BigRace
from roborally.ui.big_screen.results import draw_results
from roborally.ui.common.presenting import as_box
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_dialog, draw_panel
from roborally.ui.race.keys import box_for
from roborally.ui.race.screen import window_hooks
from roborally.ui.race.sounds import play_sounds
from roborally.ui.results.podium import PODIUM_MS
from roborally.ui.state.app_state import AppState


class BigScreen:
    """Draws a table as its `BigScreenPresenter` has it."""

    def __init__(self, app_state: AppState, table: TableLink) -> None:
        self.presenter = BigScreenPresenter(table, window_hooks(app_state))
        self.race: BigRace | None = None
        self._app_state = app_state
        self._lobby = BigLobby(app_state, table, self.presenter.has_just_joined)
        self._url: str | None = None

    def update(self, elapsed_ms: int) -> bool:
        app_state, table, url = self._app_state, self.presenter.table, self._url
        changed = self.presenter.update(elapsed_ms, app_state.preferences.speed)
        if table.race is not (self.race.presenter if self.race else None):
            # What was left open at the laptop must not hide a race that a guest has started.
            app_state.stack.clear()
            self._lobby.gallery_is_open = False
            self.race = BigRace(table.race) if table.race else None
        if table.race:
            play_sounds(table.race.context.playback, app_state.sounds)
        self._url = app_state.page.url if app_state.page else None
        is_rising = table.results is not None and self.presenter.results_ms <= PODIUM_MS + elapsed_ms
        return changed or is_rising or url != self._url

    def draw(self, ui: Ui) -> None:
        table, headlines = self.presenter.table, self.presenter.headlines
        view = table.view
        invitation = invitation_of(view, self._url, is_racing=bool(self.race and not table.results))
        if view.lobby and not (self.race or table.message()):
            self._lobby.draw(ui, view.lobby, invitation, self.presenter.banner())
            return
        magnify(ui)
        if table.results:
            area = around(ui.area.center, 780, 432)
            draw_results(
                ui, area, table.results, self.presenter.results_ms, invitation, self.presenter.banner()
            )
            for key in (pygame.K_RETURN, pygame.K_ESCAPE):
                ui.shortcut(key, table.move_on)
        elif self.race and headlines:
            self.race.draw(ui, headlines, invitation)
            if (menu := self.race.presenter.menu).page:
                _draw_menu(ui, menu.message())
        elif message := table.message():
            draw_dialog(ui, as_box(message, {"leave": pygame.K_RETURN if view.closed else pygame.K_ESCAPE}))


def _draw_menu(ui: Ui, menu: Message) -> None:
    """It is for someone at the laptop, so it has the window's usual size."""
    ui.use(ui.surface)
    ui.begin_modal()
    ui.surface.fill((90, 90, 100), special_flags=pygame.BLEND_RGB_MULT)
    height = min(ui.area.h - 16, 230 + 52 * len(menu.actions))
    draw_panel(ui, around(ui.area.center, 420, height), box_for(menu))
