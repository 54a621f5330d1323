"""The log and the chat: lines that scroll, with a field to type in."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from roborally.table.players import MAX_CHAT, Model
from roborally.table.table import Table
from roborally.table.views import ChatLine
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.entry import Entry
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import keycap, text_field
from roborally.ui.words import _

CHAT = "chat"
ROW = 21
INDENT = 24


class Line(NamedTuple):
    text: str
    name: str = ""  # stands out where the text starts with it
    model: Model | None = None
    kind: Literal["heading", "event", "said"] = "event"


def chat_line(line: ChatLine) -> Line:
    sentence = {
        "said": _("{name}: {text}"),
        "joined": _("{name} joined"),
        "left": _("{name} left"),
        "chose_course": _("{name} chose {text}"),
        "dropped": _("{name} is away"),
        "returned": _("{name} is back"),
    }[line.kind]
    text = sentence.format(name=line.name, text=line.text)
    return Line(text, line.name, line.model, "said" if line.kind == "said" else "event")


class Feed:
    def __init__(self, table: Table, heard: Sequence[ChatLine] = ()) -> None:
        self.lines: list[Line] = []
        self._table = table
        self._heard = heard
        self._entry = Entry(MAX_CHAT, self._send)
        self._scrolled = 0

    def add(self, line: Line) -> None:
        if line.kind == "heading" and self.lines and self.lines[-1].kind == "heading":
            self.lines.pop()
        self.lines.append(line)

    def hear(self, chat: Sequence[ChatLine]) -> None:
        """Adds what is new in a chat that may have shed its oldest lines."""
        if chat is not self._heard:
            old, self._heard = self._heard, chat
            known = next(n for n in range(len(old), -1, -1) if tuple(old[len(old) - n :]) == tuple(chat[:n]))
            self.lines.extend(map(chat_line, chat[known:]))

    def draw(self, ui: Ui, rect: Rect, chat: bool = True) -> None:
        ui.box(rect)
        inner = rect.inflate(-20, -16)
        field = cut(inner, "bottom", 30, 4) if chat else None
        ui.add(Control("log", inner, scroll=self._scroll, focusable=False))
        ui.shortcut(pygame.K_PAGEUP, partial(self._scroll, 3))
        ui.shortcut(pygame.K_PAGEDOWN, partial(self._scroll, -3))
        room = max(0, inner.h // ROW)
        rows = list(islice(self._rows(ui, inner.w - INDENT), self._scrolled + room))
        self._scrolled = max(0, len(rows) - room)
        for row in rows[self._scrolled :]:
            draw_line(ui, cut(inner, "bottom", ROW), row)
        if field:
            text_field(ui, CHAT, field, self._entry, plain(13), _("Say something…"))
            ui.shortcut(pygame.K_t, partial(ui.move_focus, CHAT))
            if ui.focus != CHAT and not self._entry.text:
                keycap(ui, pygame.K_t, (field.right - 6, field.centery))

    def _rows(self, ui: Ui, width: int) -> Iterator[Line]:
        """Newest first."""
        for line in reversed(self.lines):
            # A bold name is wider than the plain one that is measured.
            extra = ui.measure(line.name, bold(13)) - ui.measure(line.name, plain(13)) + 2
            first, *rest = (
                [line.text]
                if line.kind == "heading"
                else ui.wrap(line.text, plain(13), width - extra) or [""]
            )
            yield from (Line(text, kind=line.kind) for text in reversed(rest))
            yield line._replace(text=first)

    def _scroll(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)

    def _send(self, text: str) -> None:
        if text.strip():
            self._table.say(text)
        self._entry.show("")
        self._scrolled = 0


def draw_line(ui: Ui, rect: Rect, line: Line) -> None:
    y = rect.centery
    if line.kind == "heading":
        right = ui.caption(line.text, (rect.x + 2, y), width=rect.w - 2).right + 8
        ui.fill(Rect(right, y, max(0, rect.right - right), 1), theme.LINE)
        return
    if line.model:
        ui.sprite(f"robot-{line.model}", (rect.x + 10, y), 19)
    x, text = rect.x + INDENT, line.text
    if line.name and text.startswith(line.name):
        x, text = ui.text(line.name, (x, y), bold(13)).right, text.removeprefix(line.name)
    ui.text(text, (x, y), plain(13), theme.TEXT if line.kind == "said" else theme.MUTED, width=rect.right - x)
