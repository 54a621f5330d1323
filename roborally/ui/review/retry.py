"""A round that is tried again, on the race screen."""

import pygame

from roborally.presenter.review.retry import Retry
from roborally.ui.common.presenting import as_box
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_banner
from roborally.ui.race.screen import Guide, RaceScreen
from roborally.ui.state.app_state import AppState

KEYS = {"retry": pygame.K_RETURN, "to-review": pygame.K_ESCAPE}


class RetryView:
    """Keeps the race screen of the latest try."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._race: RaceScreen | None = None

    def draw(self, ui: Ui, retry: Retry) -> None:
        if not self._race or self._race.presenter is not retry.race:
            self._race, ui.focus = RaceScreen(self._app_state, retry.race), None
        verdict, goal = as_box(message, KEYS) if (message := retry.verdict()) else None, as_box(retry.goal())
        guide = Guide(
            lambda ui, area: draw_banner(ui, area, goal), retry.heading(), verdict, retry.back_action()
        )
        self._race.draw(ui, guide)
