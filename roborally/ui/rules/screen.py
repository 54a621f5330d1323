"""The rules page: a list of topics, and one of them with its example or its catalogue."""

from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.text.rules import TOPICS, Topic, article, catalogue
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, pressable
from roborally.ui.rules.catalogue import draw_catalogue
from roborally.ui.rules.examples import EXAMPLES, draw_example
from roborally.ui.state.app_state import AppState
from roborally.words import _

__all__ = ["RulesPage", "Topic"]

WIDEST = 1120


class RulesPage:
    """The page of rules. It can open on any topic, and on any item of its catalogue."""

    def __init__(self, app_state: AppState, topic: Topic | None = None, item: str = "") -> None:
        self.topic = topic or TOPICS[0]
        self._item = item  # the one chosen in the topic's catalogue
        self._app_state = app_state

    def update(self, elapsed_ms: int) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        area = around(ui.area.center, min(ui.area.w - 2 * GAP, WIDEST), min(ui.area.h - 2 * GAP, 704))
        self._draw_list(ui, cut(area, "left", 232, GAP))
        for key, step in {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}.items():
            ui.shortcut(key, partial(self._turn_to, TOPICS[(TOPICS.index(self.topic) + step) % len(TOPICS)]))
        self._draw_article(ui, area)

    def _turn_to(self, topic: Topic) -> None:
        self.topic = topic

    def _choose(self, item: str) -> None:
        self._item = item

    def _draw_list(self, ui: Ui, panel: Rect) -> None:
        ui.box(panel)
        inner = panel.inflate(-2 * GAP, -2 * GAP)
        back = Button("back", _("Back"), self._app_state.back, pygame.K_ESCAPE)
        draw_button(ui, cut(inner, "top", 40, GAP), back)
        hint = _("Arrow keys turn the page")
        ui.text(hint, cut(inner, "bottom", 24).center, plain(12), theme.MUTED, "center", inner.w)
        for row, topic in zip(rows(inner, len(TOPICS), 2), TOPICS, strict=True):
            title, current = article(topic).title, topic == self.topic
            hovered = pressable(ui, row, Button(f"topic:{topic}", title, partial(self._turn_to, topic)))
            if current or hovered:
                ui.box(row, theme.CHOSEN if current else theme.RAISED, 7)
            style, color = (bold(15), theme.TEXT) if current else (plain(15), theme.MUTED)
            ui.text(title, (row.x + PAD, row.centery), style, color, width=row.w - 2 * PAD)

    def _draw_article(self, ui: Ui, panel: Rect) -> None:
        ui.box(panel)
        inner, (title, caption, points) = panel.inflate(-56, -32), article(self.topic)
        ui.caption(_("The rules"), cut(inner, "top", 20).midleft)
        ui.text(title, cut(inner, "top", 38, GAP).midleft, bold(28), width=inner.w)
        figure = cut(inner, "top", inner.h * (54 if self.topic in EXAMPLES else 64) // 100, PAD)
        ui.box(figure, theme.INK)
        figure.inflate_ip(-2 * PAD, -2 * GAP)
        ui.text(caption, cut(figure, "bottom", 28).center, plain(14), theme.MUTED, "center", figure.w)
        self._draw_figure(ui, figure)
        bullets = cut(inner, "left", 20)
        for point in points:
            ui.disc((bullets.x + 5, inner.y + 12), 7, theme.GOLD)
            cut(inner, "top", ui.paragraph(point, inner, plain(16), theme.TEXT) - inner.y, GAP)

    def _draw_figure(self, ui: Ui, rect: Rect) -> None:
        if self.topic in EXAMPLES:
            draw_example(ui, rect, EXAMPLES[self.topic])
            return
        keys = list(items := catalogue(self.topic))
        at = keys.index(self._item) if self._item in keys else 0
        draw_catalogue(ui, rect, items, keys[at], self._choose)
        for key, step in {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.items():
            ui.shortcut(key, partial(self._choose, keys[(at + step) % len(keys)]))
