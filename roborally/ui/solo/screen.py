"""The page for one person with a free evening: the cups, the daily race and the puzzles."""

import pygame
from pygame import Rect

from roborally.courses.cups import cup_races
from roborally.presenter.solo import text
from roborally.presenter.solo.medals import MEDALS, medal_name
from roborally.ui.common.medals import draw_medal
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP
from roborally.ui.kit.widgets import Button, link
from roborally.ui.puzzles.panel import draw_puzzles_panel
from roborally.ui.solo.cups import CupsPanel
from roborally.ui.solo.daily import DailyPanel
from roborally.ui.solo.pictures import CourseDetails
from roborally.ui.state.app_state import AppState
from roborally.words import _

LARGEST = (1440, 800)


class SoloScreen:
    """Shows what has been won, and starts what is next."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._details = CourseDetails()
        saves = app_state.read_saves()
        self._cups = CupsPanel(app_state, self._details, saves)
        self._daily = DailyPanel(app_state, self._details, saves)

    def update(self, elapsed_ms: int) -> bool:
        return self._daily.update() | self._cups.update()

    def draw(self, ui: Ui) -> None:
        area = around(ui.area.center, *LARGEST).clip(ui.area.inflate(-2 * GAP, -2 * GAP))
        heading, side = cut(area, "top", 48, GAP), cut(area, "right", 340 if area.w > 1200 else 296, GAP)
        self._details.begin_frame()
        self._cups.draw(ui, area)
        self._daily.draw(ui, cut(side, "top", side.h // 2, GAP))
        draw_puzzles_panel(ui, side, self._app_state)
        self._draw_heading(ui, heading)

    def _draw_heading(self, ui: Ui, rect: Rect) -> None:
        app_state, y = self._app_state, rect.centery
        won = app_state.preferences.solo.cup_medals()
        ui.box(rect)
        x = ui.text(_("Solo"), (rect.x + 20, y), bold(24)).right + 16
        x = (
            ui.text(text.medals_won(len(won), len(cup_races())), (x, y + 2), plain(14), theme.MUTED).right
            + 24
        )
        for medal in reversed(MEDALS):
            draw_medal(ui, medal, (x + 14, y), 28)
            ui.explain(around((x + 14, y), 28, 28), medal_name(medal))
            x = ui.text(str(won.count(medal)), (x + 33, y), bold(16)).right + 18
        back = Button("back", _("Menu"), app_state.back, pygame.K_ESCAPE)
        x = link(ui, (rect.right - 16, y), back, "midright").x - 24
        x = ui.text(app_state.name, (x, y), bold(15), anchor="midright", width=220).x
        if model := app_state.preferences.model:
            draw_portrait(ui, around((x - 24, y), 32, 32), model)
