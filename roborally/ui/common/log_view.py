"""The log and the chat: lines that scroll, with a field to type in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, dropwhile, groupby, islice
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from roborally.presenter.text.rules import Topic
from roborally.table.players import MAX_CHAT, Model
from roborally.table.table import Table
from roborally.table.views import ChatLine
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import Style, bold, measure, plain, wrap
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import focus_ring, keycap, text_field
from roborally.words import _, language

CHAT = "chat"
LOG_LINE = "log-line"
ROW = 21
INDENT = 24
SHORTEST_NAME = 50


class Line(NamedTuple):
    text: str
    name: str = ""  # stands out where the text starts with it
    model: Model | None = None
    kind: Literal["heading", "event", "said"] = "event"
    topic: Topic | None = None  # the rule behind it
    entry: str = ""  # of that topic's catalogue
    other: str = ""  # a second name in the text
    continues: bool = False  # it is a later row of a wrapped line


def chat_line(line: ChatLine) -> Line:
    sentence = {
        "said": _("{name}: {text}"),
        "joined": _("{name} joined"),
        "left": _("{name} left"),
        "chose_course": _("{name} chose {text}"),
        "opens": _("{name} now runs the lobby"),
        "silent": _("{name} stopped answering, so a bot drives"),
        "goodbye": _("{name} left, so a bot drives"),
        "retired": _("{name} left and retires the robot"),
        "slow": _("{name} took too long, so a bot drives"),
        "barred": _("{name} was put out, so a bot drives"),
        "differed": _("{name} got another result than this computer"),
        "returned": _("{name} is back"),
        "took_over": _("{name} took over from a bot"),
    }[line.kind]
    text = sentence.format(name=line.name, text=line.text)
    return Line(text, line.name, line.model, "said" if line.kind == "said" else "event")


class Feed:
    """Lines are put into words when drawn, since the language can change. With no table there is no chat."""

    def __init__(self, table: Table | None, heard: Sequence[ChatLine] = ()) -> None:
        self._sources: list[Callable[[], Iterable[Line]]] = []
        self._table = table
        self._heard = heard
        self._entry = TextInput(MAX_CHAT, self._send)
        self._scrolled = 0
        self._chosen = 0  # the row that Enter opens, counted from the newest
        self._rows: list[Line] = []
        self._rows_for: object = None

    def add(self, source: Callable[[], Iterable[Line]]) -> None:
        worded = cache(lambda _language: tuple(source()))
        if worded(language()):
            self._sources.append(lambda: worded(language()))

    def clear(self) -> None:
        self._sources, self._rows_for = [], None

    def hear(self, chat: Sequence[ChatLine]) -> Sequence[ChatLine]:
        """Adds and returns what is new in a chat that may have shed its oldest lines."""
        if chat is self._heard:
            return ()
        old, self._heard = self._heard, chat
        known = next(n for n in range(len(old), -1, -1) if tuple(old[len(old) - n :]) == tuple(chat[:n]))
        self._sources += [partial(map, chat_line, [line]) for line in chat[known:]]
        return chat[known:]

    def newest_first(self) -> Iterator[Line]:
        """What a robot does over and over is counted, and a heading with nothing under it gives way."""
        lines = (line for source in reversed(self._sources) for line in reversed(list(source())))
        for (kind, *_about), group in groupby(lines, lambda line: (line.kind, line.name, line.topic)):
            if kind == "event":
                for line, count in Counter(group).items():
                    yield line._replace(text=f"{line.text} ×{count}") if count > 1 else line
            else:
                yield from islice(group, 1 if kind == "heading" else None)

    def draw(
        self, ui: Ui, rect: Rect, chat: bool = True, open_rule: Callable[[Topic, str], object] | None = None
    ) -> None:
        inner = rect.inflate(-20, -16)
        field = cut(inner, "bottom", 30, 4) if chat and self._table else None
        room = max(0, inner.h // ROW)
        if self._rows_for != (wanted := (len(self._sources), self._scrolled, inner, ui.scale, language())):
            wrapped = (_rows_upward(line, inner.w - INDENT, ui.scale) for line in self.newest_first())
            rows = list(islice(chain.from_iterable(wrapped), self._scrolled + room))
            self._scrolled = max(0, len(rows) - room)
            self._rows, self._rows_for = _without_fragment(rows[self._scrolled :]), wanted
        places = [Rect(inner.x, inner.bottom - ROW * (at + 1), inner.w, ROW) for at in range(len(self._rows))]

        def draw_rows() -> None:
            ui.box(rect)
            for place, row in zip(places, self._rows, strict=True):
                draw_line(ui, place, row)

        ui.keep("log", rect, (self._rows, inner), draw_rows)
        ui.add(Control("log", inner, scroll=self._scroll, focusable=False))
        ui.shortcut(pygame.K_PAGEUP, partial(self._scroll, 3))
        ui.shortcut(pygame.K_PAGEDOWN, partial(self._scroll, -3))
        if open_rule:
            self._offer_rules(ui, places, open_rule)
        if field:
            text_field(ui, CHAT, field, self._entry, plain(13), _("Say something…"))
            ui.shortcut(pygame.K_t, partial(ui.move_focus, CHAT))
            if ui.focus != CHAT and not self._entry.text:
                keycap(ui, pygame.K_t, (field.right - 6, field.centery))

    def _offer_rules(self, ui: Ui, places: list[Rect], open_rule: Callable[[Topic, str], object]) -> None:
        """The whole log is one stop for Tab."""
        links = [
            (place, row.topic, row.entry) for place, row in zip(places, self._rows, strict=True) if row.topic
        ]
        self._chosen = max(0, min(len(links) - 1, self._chosen))
        for at, (place, topic, entry) in enumerate(links):
            control = Control(f"log:{at}", place, partial(open_rule, topic, entry), focusable=False)
            if at == self._chosen:
                control.name, control.focusable, control.adjust = LOG_LINE, True, self._choose
            if ui.add(control):
                ui.box(place.inflate(8, 0), None, 6, theme.CHOSEN)
                ui.explain(place, _("Click to read the rule"))
            if ui.focus == control.name:
                focus_ring(ui, control.name, place, 4)
                ui.tip = (place, _("Enter: the rule · Left and Right: another line"))

    def _choose(self, step: int) -> None:
        self._chosen -= step

    def _scroll(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)

    def _send(self, text: str) -> None:
        if self._table and text.strip():
            self._table.say(text)
        self._entry.show("")
        self._scrolled = 0


def _without_fragment(rows: list[Line]) -> list[Line]:
    """The end of an event makes no sense at the top without its start."""
    whole = list(dropwhile(lambda row: row.continues and row.kind == "event", reversed(rows)))
    return whole[::-1] or rows


def shortened(name: str, style: Style, scale: float, width: float) -> str:
    """Its first words, if it is too wide."""
    if measure(name, style, scale) <= width:
        return name
    return wrap(name, style, scale, width - measure("…", style, scale))[0] + "…"


@lru_cache(256)
def _rows_upward(line: Line, width: int, scale: float) -> tuple[Line, ...]:
    if line.kind == "heading":
        return (line,)
    name, other = (shortened(each, bold(13), scale, width - 8) for each in (line.name, line.other))
    line = line._replace(text=line.text.replace(line.name, name, 1).replace(line.other, other), name=name)
    # A bold name is wider than the plain one that is measured.
    extra = int(measure(line.name, bold(13), scale)) - int(measure(line.name, plain(13), scale)) + 2
    first, *rest = wrap(line.text, plain(13), scale, width - extra) or [""]
    below = (line._replace(text=text, name="", model=None, continues=True) for text in reversed(rest))
    return (*below, line._replace(text=first))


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
        # A long name gives way to what is said of it.
        text = text.removeprefix(line.name)
        room = max(SHORTEST_NAME, rect.right - x - ui.measure(text, plain(12)))
        x = ui.text(line.name, (x, y), bold(13), width=room).right
    ui.text(text, (x, y), plain(13), theme.TEXT if line.kind == "said" else theme.MUTED, width=rect.right - x)
