"""A lesson or a puzzle on the race screen: its goal above the board, and a verdict in place of the cards."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from roborally.presenter.messages import Action, Message
from roborally.presenter.practice.attempt import Attempt
from roborally.presenter.practice.position_table import PositionTable
from roborally.table.players import MODELS, Player
from roborally.ui.common.presenting import as_box
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, link
from roborally.ui.practice.rival_plans import draw_paths, draw_program
from roborally.ui.race.keys import KEYS
from roborally.ui.race.screen import Guide, RaceScreen
from roborally.ui.race.sounds import play_sounds
from roborally.ui.state.app_state import AppState

PLAN_HEIGHT = 34


class Brief(NamedTuple):
    """What stands above the board."""

    caption: str
    title: str
    text: str
    hint: str
    links: Sequence[Button]


def own_player(app_state: AppState) -> Player:
    return Player(app_state.name, app_state.preferences.model or MODELS[0])


class PracticeView:
    """Draws one try after another."""

    def __init__(self, app_state: AppState) -> None:
        self.race: RaceScreen | None = None
        self._app_state = app_state
        self._links = Rect()

    def play_sounds(self, attempt: Attempt[PositionTable]) -> None:
        play_sounds(attempt.race.shown.playback, self._app_state.sounds)

    def draw(
        self, ui: Ui, attempt: Attempt[PositionTable], brief: Brief, verdict: Message | None, way_out: Action
    ) -> None:
        """Enter takes the verdict's first action, and Escape its last."""
        if not self.race or self.race.presenter is not attempt.race:
            self.race = RaceScreen(self._app_state, attempt.race)
            ui.focus = None  # or a second Enter on Skip would skip this one too
        box = None
        if verdict:
            first, *_, last = verdict.actions
            box = as_box(verdict, KEYS | {first.name: pygame.K_RETURN, last.name: pygame.K_ESCAPE})
        draw_brief = partial(self._draw_brief, brief, attempt)
        self.race.draw(
            ui,
            Guide(
                draw_brief, attempt.heading(), box, way_out, partial(draw_paths, attempt.table.rival_plans)
            ),
        )
        # After the race's own controls, so that Tab comes to the cards first.
        right = self._links.right
        for button in brief.links:
            right = link(ui, (right, self._links.centery), button, "midright").x - 20

    def _draw_brief(self, brief: Brief, attempt: Attempt[PositionTable], ui: Ui, area: Rect) -> None:
        width, plans = area.w - 2 * PAD, attempt.table.rival_plans
        text_height = ui.paragraph_height(brief.text, plain(16), width)
        hint_height = ui.paragraph_height(brief.hint, plain(14), width) + GAP if brief.hint else 0
        panel = cut(area, "top", 80 + text_height + hint_height + len(plans) * (PLAN_HEIGHT + GAP), GAP)
        ui.box(panel, theme.PANEL, edge=theme.mix(theme.PANEL, theme.GOLD, 0.6), line=1.5)
        inner = panel.inflate(-2 * PAD, -2 * GAP)
        top = cut(inner, "top", 28)
        self._links = cut(top, "right", top.w * 6 // 10)
        ui.caption(brief.caption, top.midleft, theme.GOLD, top.w)
        ui.text(brief.title, cut(inner, "top", 30, 2).midleft, bold(22), width=inner.w)
        ui.paragraph(brief.text, cut(inner, "top", text_height, GAP), plain(16), theme.TEXT)
        for plan in plans:
            draw_program(ui, cut(inner, "top", PLAN_HEIGHT, GAP), plan, attempt.race.shown.state.phase)
        ui.paragraph(brief.hint, inner, plain(14), theme.GOLD)
