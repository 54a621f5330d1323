"""The editor's panel for everything about a course but its squares."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from roborally.courses import editing
from roborally.courses.course import MAX_DESCRIPTION, MAX_NAME, MAX_PURPOSE, one_line
from roborally.courses.floorings import flooring_of
from roborally.engine.geometry import Direction
from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.board.tiles import plate_art
from roborally.presenter.text import courses as facts
from roborally.ui.editor.document import Document
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, line_height, rows
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import Button, choice, draw_button, icon_button, pressable, text_field
from roborally.words import _

ROW, GAP = 28, 6
FEWEST_LINES, MOST_LINES = 2, 6
TEXT_STYLE = plain(13)


class DetailsPanel:
    """The panel for a course's name, description, difficulty, players and size."""

    def __init__(self, document: Document, show_rules: Action) -> None:
        self._document = document
        self._show_rules = show_rules
        self._inputs = {
            field: TextInput(limit, partial(self._write, field), submits_on_leaving=True)
            for field, limit in (
                ("name", MAX_NAME),
                ("purpose", MAX_PURPOSE),
                ("description", MAX_DESCRIPTION),
            )
        }

    def draw(self, ui: Ui, column: Rect) -> None:
        """Takes the room that it needs off the top of `column`."""
        course, inputs = self._document.course, self._inputs
        for field, text_input in inputs.items():
            if ui.focus != field:
                text_input.show(getattr(course, field))
        lines = len(ui.wrap(inputs["description"].text, TEXT_STYLE, column.w - 40))
        words = max(FEWEST_LINES, min(MOST_LINES, lines)) * line_height(TEXT_STYLE) + 10
        ui.box(rect := cut(column, "top", words + 328, 12))
        inner = rect.inflate(-24, -24)
        text_field(ui, "name", cut(inner, "top", 34, GAP), inputs["name"], bold(16))
        hint = _("What it is for, in a few words")
        text_field(ui, "purpose", cut(inner, "top", ROW, GAP), inputs["purpose"], TEXT_STYLE, hint)
        _text_area(ui, "description", cut(inner, "top", words, GAP), inputs["description"], _("Description"))
        levels = [*facts.difficulties().items()]
        choice(ui, "difficulty", cut(inner, "top", ROW, GAP), levels, course.difficulty, self._set_difficulty)
        self._draw_players(ui, cut(inner, "top", ROW, GAP))
        self._draw_floorings(ui, cut(inner, "top", ROW, 2))
        self._draw_size(ui, cut(inner, "top", 20 + 2 * ROW + 4, 10))
        count = len(facts.rules_of(course))
        label = _("Course rules: {count}").format(count=count) if count else _("Course rules…")
        draw_button(ui, inner, Button("rules", label, self._show_rules, pygame.K_c, icon="icon-table"))

    def _draw_floorings(self, ui: Ui, row: Rect) -> None:
        names, chosen = facts.flooring_names(), flooring_of(self._document.course)
        cells = columns(cut(row, "right", len(names) * (ROW + GAP) - GAP, 4), len(names), GAP)
        ui.text(names[chosen], row.midleft, plain(13), width=row.w)
        for cell, (flooring, name) in zip(cells, names.items(), strict=True):
            button = Button(f"floor:{flooring}", name, partial(self._document.describe, flooring=flooring))
            ui.sprite(plate_art(flooring), cell.center, cell.w - 6)
            if pressable(ui, cell, button) or flooring == chosen:
                ui.box(
                    cell,
                    None,
                    5,
                    theme.GOLD if flooring == chosen else theme.MUTED,
                    2,
                )
            ui.explain(cell, name, button.name)

    def _draw_players(self, ui: Ui, row: Rect) -> None:
        course = self._document.course
        fewest, most = (min(each, course.board.seats) for each in course.players or (1, MAX_ROBOTS))

        def suit(fewest: int, most: int) -> Action | None:
            fits = 1 <= fewest <= most <= course.board.seats
            return partial(self._document.describe, players=(fewest, most)) if fits else None

        low, high = columns(cut(row, "right", 186, 4), 2, 22)
        ui.text(_("Players"), row.midleft, plain(13), width=row.w)
        ui.text("–", (low.right + 11, low.centery), plain(13), theme.MUTED, "center")
        _stepper(ui, "fewest", low, str(fewest), lambda step: suit(fewest + step, most))
        _stepper(ui, "most", high, str(most), lambda step: suit(fewest, most + step))

    def _draw_size(self, ui: Ui, rect: Rect) -> None:
        board = self._document.course.board
        size = _("Size: {width} × {height}").format(width=board.width, height=board.height)
        ui.caption(size, cut(rect, "top", 20).midleft)
        sides = {
            Direction.N: _("Top"),
            Direction.S: _("Bottom"),
            Direction.W: _("Left side"),
            Direction.E: _("Right side"),
        }
        cells = [cell for column in columns(rect, 2, 8) for cell in rows(column, 2, 4)]
        for cell, (side, label) in zip(cells, sides.items(), strict=True):
            _stepper(
                ui, f"edge:{side}", cell, label, lambda step, side=side: partial(self._move_edge, side, step)
            )

    def _move_edge(self, side: Direction, step: int) -> None:
        self._document.draw(editing.move_edge(self._document.course.board, side, step))

    def _set_difficulty(self, difficulty: str | None) -> None:
        self._document.describe(difficulty=difficulty)

    def _write(self, field: str, typed: str) -> None:
        if one_line(typed) or field != "name":
            self._document.describe(**{field: one_line(typed)})


def _stepper(ui: Ui, name: str, rect: Rect, label: str, action_for: Callable[..., Action | None]) -> None:
    ui.box(rect, theme.INK, 10)
    less, more = cut(rect, "left", rect.h - 2), cut(rect, "right", rect.h - 2)
    icon_button(ui, less, Button(f"{name}:less", _("Fewer"), action_for(-1), icon="icon-less"))
    ui.text(label, rect.center, plain(13), anchor="center", width=rect.w)
    icon_button(ui, more, Button(f"{name}:more", _("More"), action_for(1), icon="icon-add"))


def _text_area(ui: Ui, name: str, rect: Rect, text_input: TextInput, hint: str) -> None:
    """A text field that wraps."""
    focused, hovered = ui.focus == name, ui.add(Control(name, rect, entry=text_input))
    ui.box(rect, theme.INK, 7, theme.GOLD if focused else theme.FAINT if hovered else theme.LINE)
    inner, step = rect.inflate(-16, -10), line_height(TEXT_STYLE)
    if not (focused or text_input.text):
        ui.text(hint, cut(inner, "top", step).midleft, TEXT_STYLE, theme.MUTED)
        return
    lines, starts, at = ui.wrap(text_input.text, TEXT_STYLE, inner.w) or ("",), [], 0
    for line in lines:
        starts.append(at := text_input.text.find(line, at))
        at += len(line)
    caret_line = sum(start <= text_input.caret for start in starts[1:]) if focused else 0
    first = max(0, caret_line + 1 - inner.h // step)
    for index in range(first, min(len(lines), first + inner.h // step)):
        row = cut(inner, "top", step)
        if focused and text_input.selected:
            ui.fill(Rect(row.topleft, (ui.measure(lines[index], TEXT_STYLE), step)), theme.CHOSEN)
        ui.text(lines[index], row.midleft, TEXT_STYLE)
        if focused and index == caret_line:
            x = min(row.w, ui.measure(text_input.text[starts[index] : text_input.caret], TEXT_STYLE))
            ui.fill(Rect(row.x + x - 1, row.y, 2, step), theme.GOLD)
