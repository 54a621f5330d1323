"""Lays the results out."""

from collections.abc import Sequence
from typing import Literal

import pygame
from pygame import Rect

from roborally.engine.state import Seat
from roborally.presenter.messages import Note
from roborally.presenter.panels.results import Results
from roborally.presenter.solo.medal_result import MedalResult
from roborally.presenter.text import results as headings
from roborally.ui.common.log_view import LogView
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import MessageBox, draw_banner
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_width, choice, draw_button
from roborally.ui.results.awards import draw_awards
from roborally.ui.results.medal import DROP_MS, draw_medal_result
from roborally.ui.results.places import draw_places, places_height
from roborally.ui.results.podium import PODIUM_MS, draw_podium
from roborally.ui.results.routes import RouteMap
from roborally.ui.results.score import draw_score

LARGEST = (1440, 800)
CEREMONY_MS = PODIUM_MS + DROP_MS
Tab = Literal["routes", "awards"]


class ResultsScreen:
    """The results of one race. Its buttons work from the first frame, and Space skips the ceremony."""

    def __init__(self, results: Results, medal: MedalResult | None) -> None:
        self.results, self.medal = results, medal
        self._routes = RouteMap(results)
        self._shown_ms = 0
        self._tab: Tab = "routes"

    def update(self, elapsed_ms: int) -> bool:
        before, self._shown_ms = self._shown_ms, min(CEREMONY_MS, self._shown_ms + elapsed_ms)
        return before < CEREMONY_MS

    def draw(
        self,
        ui: Ui,
        ways_on: Sequence[Button],
        best: Note | None,
        chat: LogView | None,
        banner: MessageBox | None,
    ) -> None:
        if ui.reduced_motion:
            self._skip()
        ui.shortcut(pygame.K_SPACE, self._skip)
        area = around(ui.area.center, *LARGEST).clip(ui.area.inflate(-2 * GAP, -2 * GAP))
        is_wide = area.w >= 1240
        side = cut(area, "right", 336 if is_wide else 312, GAP)
        _draw_buttons(ui, side, ways_on)
        if chat:
            chat.draw(ui, cut(side, "bottom", max(120, side.h - 330), GAP))
        if self.medal:
            draw_medal_result(ui, side, self.medal, best, self._shown_ms - PODIUM_MS)
        else:
            draw_score(ui, side, self.results, best)
        if banner:
            draw_banner(ui, area, banner)
        places = cut(area, "bottom", places_height(len(self.results.context.race.seats)), GAP)
        awards = cut(places, "right", 280, GAP) if is_wide else None
        pointed = draw_places(ui, places, self.results)
        board = self.results.context.race.board
        routes = cut(
            area, "right", (400 if board.width > 1.5 * board.height else 280) if is_wide else 232, GAP
        )
        draw_podium(ui, area, self.results, self._shown_ms, self.medal.occasion if self.medal else "")
        if awards:
            self._routes.draw(ui, _panel(ui, routes, headings.routes()), pointed)
            draw_awards(ui, _panel(ui, awards, headings.awards()), self.results)
        else:
            self._draw_tabs(ui, routes, pointed)

    def _draw_tabs(self, ui: Ui, rect: Rect, pointed: Seat | None) -> None:
        """A small window has room for the routes or for the awards."""
        ui.box(rect)
        inner = rect.inflate(-2 * GAP, -2 * GAP)
        tabs: list[tuple[Tab, str]] = [("routes", headings.routes()), ("awards", headings.awards())]
        choice(ui, "tab", cut(inner, "top", 28, 6), tabs, self._tab, self._turn_to)
        if self._tab == "routes":
            self._routes.draw(ui, inner, pointed)
        else:
            draw_awards(ui, inner, self.results)

    def _turn_to(self, tab: Tab) -> None:
        self._tab = tab

    def _skip(self) -> None:
        self._shown_ms = CEREMONY_MS


def _panel(ui: Ui, rect: Rect, title: str) -> Rect:
    """Returns the room under its title."""
    ui.box(rect)
    ui.caption(title, (rect.x + PAD, rect.y + 16))
    return Rect(rect.x + GAP, rect.y + 32, rect.w - 2 * GAP, rect.h - 32 - GAP)


def _draw_buttons(ui: Ui, side: Rect, buttons: Sequence[Button]) -> None:
    """Takes their room off the foot of `side`. Two short ones share a row."""
    lines: list[list[Button]] = []
    for button in buttons:
        pair = [*lines[-1], button] if lines else []
        if len(pair) == 2 and all(
            each.look != "main" and 2 * button_width(ui, each) + 6 <= side.w for each in pair
        ):
            lines[-1] = pair
        else:
            lines.append([button])
    heights = [54 if line[0].look == "main" else 36 for line in lines]
    room = cut(side, "bottom", sum(heights) + 6 * (len(lines) - 1), GAP)
    for line, height in zip(lines, heights, strict=True):
        for cell, button in zip(columns(cut(room, "top", height, 6), len(line), 6), line, strict=True):
            draw_button(ui, cell, button, 17 if button.look == "main" else 14)
