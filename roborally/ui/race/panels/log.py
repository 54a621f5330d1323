"""The log of a race. A tray has room for its latest line only, until the player opens it."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from roborally.presenter.log import Log
from roborally.presenter.messages import Note
from roborally.presenter.text.labels import labels
from roborally.presenter.text.rules import Topic
from roborally.ui.common.log_view import CHAT, INDENT, LOG_LINE, LogView, draw_line
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, keycap, pressable
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.note import draw_note


class LogPanel:
    """The log in its place in the layout, and whether it has been opened over a tray."""

    def __init__(self, log: Log, chat: bool) -> None:
        self._log, self._view = log, LogView(log)
        self._chat = chat
        self._open = False

    def draw(
        self, ui: Ui, layout: Layout, note: Note | None, open_rule: Callable[[Topic, str], object]
    ) -> None:
        if layout.tray and not self._open:
            self._draw_strip(ui, layout.note.copy(), note)
            return
        if layout.tray:
            ui.add(Control("close-log", layout.log, self._close, focusable=False))
        self._view.draw(ui, layout.log, self._chat, open_rule)
        if layout.tray:
            ui.shortcut(pygame.K_ESCAPE, self._close)
            keycap(ui, pygame.K_ESCAPE, (layout.log.right - 8, layout.log.y + 16))
            # It covers the hand, so it does not outstay a chat, or the focus.
            if ui.focus not in (CHAT, LOG_LINE) and (self._chat or ui.focus) and not ui.hovers(layout.log):
                self._open, ui.gliding = False, True

    def _draw_strip(self, ui: Ui, strip: Rect, note: Note | None) -> None:
        ui.box(strip, radius=7)
        pressable(ui, strip.copy(), Button("open-log", "", partial(self._unfold, ui), pygame.K_t))
        if self._chat and self._log.has_team:
            ui.shortcut(pygame.K_t, partial(self._unfold_for_team, ui), shift=True)
        keycap(ui, pygame.K_t, cut(strip, "right", 28).center, "center")
        if note:
            draw_note(ui, strip, note)
            return
        label = labels().log_and_chat if self._chat else labels().log
        news = (line for line in self._log.newest_first() if line.kind != "heading")
        line, room = next(news, None), strip.inflate(-16, 0)
        if not line or INDENT + ui.measure(line.text + label, bold(13)) < room.w:
            room.w -= ui.text(label, strip.midright, plain(12), theme.MUTED, "midright").w
        if line:
            draw_line(ui, room, line)

    def _unfold(self, ui: Ui) -> None:
        self._open = True
        ui.move_focus(CHAT if self._chat else LOG_LINE)

    def _unfold_for_team(self, ui: Ui) -> None:
        self._log.address(to_team=True)
        self._unfold(ui)

    def _close(self) -> None:
        self._open = False
