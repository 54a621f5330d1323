"""The log and the chat: lines that scroll, with a field to type in."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain, dropwhile, islice
from typing import NamedTuple

import pygame
from pygame import Rect

from roborally.presenter.log import Log
from roborally.presenter.text.labels import labels
from roborally.presenter.text.log_lines import LogLine
from roborally.presenter.text.rules import Topic
from roborally.table.players import MAX_CHAT
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import Style, bold, measure, plain, wrap
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import Button, draw_button, focus_ring, keycap, text_field
from roborally.words import _

CHAT = "chat"
LOG_LINE = "log-line"
ROW = 21
INDENT = 24
SHORTEST_NAME = 50
AUDIENCE = 52  # the width of the button that switches between all and the team
COLORS = {"said": theme.TEXT, "insight": theme.DAMAGE}


class Row(NamedTuple):
    """A line of the log, or a part of one that is too long."""

    line: LogLine
    continues: bool = False


class LogView:
    """Draws the newest lines of a log, which can be scrolled, over a field to type in."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._entry = TextInput(MAX_CHAT, self._send)
        self._scrolled = 0
        self._chosen = 0  # the row that Enter opens, counted from the newest

    def draw(
        self, ui: Ui, rect: Rect, chat: bool = True, open_rule: Callable[[Topic, str], object] | None = None
    ) -> None:
        inner = rect.inflate(-20, -16)
        field = cut(inner, "bottom", 30, 4) if chat and self._log.has_chat else None
        room = max(0, inner.h // ROW)
        wrapped = (_rows_upward(line, inner.w - INDENT, ui.scale) for line in self._log.newest_first())
        rows = list(islice(chain.from_iterable(wrapped), self._scrolled + room))
        self._scrolled = max(0, len(rows) - room)
        lines = _without_fragment(rows[self._scrolled :])
        placed = [
            (Rect(inner.x, inner.bottom - ROW * at, inner.w, ROW), line) for at, line in enumerate(lines, 1)
        ]
        ui.box(rect)
        for place, line in placed:
            ui.reuse(draw_line, place, line)
        ui.add(Control("log", inner, scroll=self._scroll, focusable=False))
        ui.shortcut(pygame.K_PAGEUP, partial(self._scroll, 3))
        ui.shortcut(pygame.K_PAGEDOWN, partial(self._scroll, -3))
        if open_rule:
            self._offer_links(ui, placed, open_rule)
        if field:
            if self._log.has_team:
                self._draw_audience(ui, cut(field, "left", AUDIENCE, 4))
            text_field(ui, CHAT, field, self._entry, plain(13), self._log.hint)
            ui.shortcut(pygame.K_t, partial(ui.move_focus, CHAT))
            if ui.focus != CHAT and not self._entry.text:
                keycap(ui, pygame.K_t, (field.right - 6, field.centery))

    def _draw_audience(self, ui: Ui, rect: Rect) -> None:
        def chat_to(team: bool) -> None:
            self._log.address(team)
            ui.move_focus(CHAT)

        to_team, words = self._log.to_team, labels()
        label, flip = words.the_team if to_team else words.everyone, partial(chat_to, not to_team)
        draw_button(ui, rect, Button("audience", label, flip, look="main" if to_team else "plain"), 13)
        ui.explain(rect, _("Who hears what you say. Shift and T opens the team’s chat."), "audience")
        ui.shortcut(pygame.K_t, partial(chat_to, True), shift=True)

    def _offer_links(
        self, ui: Ui, placed: list[tuple[Rect, LogLine]], open_rule: Callable[[Topic, str], object]
    ) -> None:
        """A line leads to its moment, and the mark at its end to its rule. The log is one stop for Tab."""
        show = self._log.show_moment
        links = [
            (place, line, line.moment)
            for place, line in placed
            if line.moment is not None and line.kind != "heading"
        ]
        self._chosen = max(0, min(len(links) - 1, self._chosen))
        for at, (place, line, moment) in enumerate(links):
            control = Control(f"log:{at}", place, partial(show, moment) if show else None, focusable=False)
            if at == self._chosen:
                control.name, control.focusable, control.adjust = LOG_LINE, True, self._choose
            rule = partial(open_rule, line.topic, line.entry) if line.topic else None
            if ui.add(control):
                ui.box(place.inflate(8, 0), None, 6, theme.CHOSEN)
                ui.explain(place, _("Click to watch it again"))
                if rule:
                    ui.box(mark := cut(place.move(4, 0), "right", ROW + 4), theme.CHOSEN, 6)
                    ui.sprite("icon-ask", mark.center, 14, theme.TEXT)
                    ui.add(Control("log-rule", mark, rule, focusable=False))
                    ui.explain(mark, _("Click to read the rule"))
            if ui.focus == control.name:
                focus_ring(ui, control.name, place, 4)
                ui.tip = (place, _("Enter: watch it again · W: the rule · Left and Right: another line"))
                ui.shortcut(pygame.K_w, rule or (lambda: None))

    def _choose(self, step: int) -> None:
        self._chosen -= step

    def _scroll(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)

    def _send(self, text: str) -> None:
        self._log.say(text)
        self._entry.show("")
        self._scrolled = 0


def _without_fragment(rows: list[Row]) -> list[LogLine]:
    """The end of an event makes no sense at the top without its start."""
    whole = list(dropwhile(lambda row: row.continues and row.line.kind != "said", reversed(rows)))
    return [row.line for row in whole[::-1] or rows]


def shortened(name: str, style: Style, scale: float, width: float) -> str:
    """Its first words, if it is too wide."""
    if measure(name, style, scale) <= width:
        return name
    return wrap(name, style, scale, width - measure("…", style, scale))[0] + "…"


@lru_cache(256)
def _rows_upward(line: LogLine, width: int, scale: float) -> tuple[Row, ...]:
    if line.kind == "heading":
        return (Row(line),)
    name, other = (shortened(each, bold(13), scale, width - 8) for each in (line.name, line.other))
    line = line._replace(text=line.text.replace(line.name, name, 1).replace(line.other, other), name=name)
    # A bold name is wider than the plain one that is measured.
    extra = int(measure(line.name, bold(13), scale)) - int(measure(line.name, plain(13), scale)) + 2
    first, *rest = wrap(line.text, plain(13), scale, width - extra) or [""]
    below = (Row(line._replace(text=text, name="", model=None), continues=True) for text in reversed(rest))
    return (*below, Row(line._replace(text=first)))


def draw_line(ui: Ui, rect: Rect, line: LogLine) -> None:
    y = rect.centery
    if line.kind == "heading":
        right = ui.caption(line.text, (rect.x + 2, y), width=rect.w - 2).right + 8
        ui.fill(Rect(right, y, max(0, rect.right - right), 1), theme.LINE)
        return
    if line.model:
        ui.sprite(f"robot-{line.model}", (rect.x + 10, y), 19)
    x, text = rect.x + INDENT, line.text
    if line.name and text.startswith(line.name):
        # A long name gives way to what is said of it.
        text = text.removeprefix(line.name)
        room = max(SHORTEST_NAME, rect.right - x - ui.measure(text, plain(12)))
        x = ui.text(line.name, (x, y), bold(13), width=room).right
    ui.text(text, (x, y), plain(13), COLORS.get(line.kind, theme.MUTED), width=rect.right - x)
