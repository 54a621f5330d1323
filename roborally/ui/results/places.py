"""Every robot's place, with how it ended and a few figures."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.state import Seat
from roborally.presenter.panels.results import Column, ResultRow, Results
from roborally.presenter.text.labels import labels
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain

COLUMN = 52
HEAD, FOOT = 32, 8
SHORTEST_NAME = 48


def places_height(robots: int) -> int:
    return HEAD + FOOT + max(176, robots * 28)


def draw_places(ui: Ui, rect: Rect, results: Results) -> Seat | None:
    """Returns the robot that the pointer is on."""
    figures, places, pointed = results.columns()[:-1], results.rows(), None
    ui.box(rect)
    inner = rect.inflate(-16, 0)
    head = cut(inner, "top", HEAD).inflate(-12, 0)
    cut(inner, "bottom", FOOT)
    ui.caption(labels().places, head.midleft)
    for cell, column in zip(_cells(head, len(figures)), figures, strict=True):
        ui.text(column.title, cell.center, bold(12), theme.MUTED, "center", cell.w)
        ui.explain(cell, column.meaning)
    widest_name = max(ui.measure(results.context.name(row.seat), bold(15)) for row in places)
    widest_outcome = max(ui.measure(row.outcome, plain(12)) + 22 * bool(row.remark) for row in places)
    for line, row in zip(rows(inner, max(4, len(places)), 3), places, strict=False):
        pointed = row.seat if ui.hovers(line) else pointed
        words = _draw_row(ui, line, results, row, figures)
        name = cut(words, "left", max(SHORTEST_NAME, min(widest_name, words.w - widest_outcome - 10)), 10)
        ui.text(results.context.name(row.seat), name.midleft, bold(15), width=name.w)
        if row.remark:
            _draw_remark(ui, words, row.remark)
        ui.text(row.outcome, words.midleft, plain(12), theme.MUTED, width=words.w)
    return pointed


def _draw_remark(ui: Ui, words: Rect, remark: str) -> None:
    """Takes its room from `words`. In a low row there is only its icon, and the rest is in a tooltip."""
    ui.explain(words, remark)
    ui.sprite("icon-bot", cut(words, "left", 18, 4).center, 16, theme.GOLD)
    if words.h >= 34:
        ui.text(remark, cut(words, "bottom", words.h // 2).midleft, plain(12), theme.GOLD, width=words.w)


def _draw_row(ui: Ui, rect: Rect, results: Results, row: ResultRow, figures: Sequence[Column]) -> Rect:
    """Returns the room for the name and the outcome."""
    context = results.context
    mine, model = row.seat in context.own_seats, context.model(row.seat)
    ui.box(rect, theme.RAISED if mine else theme.ROW, 7, color_of(model) if mine else None, 1.5)
    line = rect.inflate(-12, -4)
    for cell, column in zip(_cells(line, len(figures)), figures, strict=True):
        value = column.values[row.seat]
        ui.text(str(value), cell.center, bold(14), theme.TEXT if value else theme.MUTED, "center", cell.w)
    ui.text(
        str(row.place),
        cut(line, "left", 18, 4).center,
        bold(17),
        theme.GOLD if row.has_won else theme.MUTED,
        "center",
    )
    portrait = cut(line, "left", min(30, line.h), 8)
    draw_portrait(ui, portrait := portrait.inflate(0, portrait.w - portrait.h), model)
    if (team := context.state.robots[row.seat].team) is not None:
        draw_sign(ui, team, (portrait.x + 2, portrait.y + 4), 12)
    return line


def _cells(line: Rect, count: int) -> list[Rect]:
    return columns(cut(line, "right", count * COLUMN, 2), count)
