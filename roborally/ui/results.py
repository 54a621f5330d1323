"""The end of a race: places, figures, and the table's score."""

from collections.abc import Sequence

from pygame import Rect, Vector2
from pygame.typing import Point

from roborally.presenter.messages import Tone
from roborally.presenter.panels.results import Results
from roborally.presenter.text.labels import labels
from roborally.ui.common.log_view import LogView
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import MessageBox, draw_banner
from roborally.ui.kit.widgets import Button, draw_button

COLUMN = 58


def draw_results(
    ui: Ui,
    results: Results,
    best: str | None,
    chat: LogView | None,
    ways_on: Sequence[Button],
    banner: MessageBox | None,
) -> None:
    area = ui.area.inflate(-max(32, ui.area.w - 1200), -max(32, ui.area.h - 720))
    side = cut(area, "left", 380 if area.w >= 1200 else 300, 12)
    buttons = cut(side, "bottom", 48 * len(ways_on) - 8, 12)
    talk = cut(side, "bottom", 150, 12) if chat else None
    _draw_verdict(ui, side, results, best)
    for cell, button in zip(rows(buttons, len(ways_on), 8), ways_on, strict=True):
        draw_button(ui, cell, button, 15)
    if chat and talk:
        chat.draw(ui, talk)
    if banner:
        draw_banner(ui, area, banner)
    _draw_places(ui, area, results)


def _draw_verdict(ui: Ui, rect: Rect, results: Results, best: str | None) -> None:
    ui.box(rect)
    width = rect.w - 2 * theme.PAD
    words = min(3 * 34, ui.paragraph_height(results.verdict, bold(24), width))
    below = 12 + words + 28 + (28 if best else 0)
    size = min(220, rect.h - below - 2 * theme.PAD)
    inner = rect.inflate(-2 * theme.PAD, size + below - rect.h)
    center = cut(inner, "top", size, 12).center
    if results.winners:
        _draw_winners(ui, center, size, results)
    else:
        ui.sprite("icon-damage", center, size * 0.6, theme.DANGER)
    ui.paragraph(results.verdict, cut(inner, "top", words), bold(24), theme.GOLD, "center")
    ui.text(results.summary, cut(inner, "top", 28).center, plain(15), theme.MUTED, "center", width)
    if best:
        ui.text(best, inner.center, bold(15), theme.GOOD, "center", width)


def _draw_winners(ui: Ui, center: Point, size: int, results: Results) -> None:
    """A team stands round its sign."""
    context, winners = results.context, results.winners
    ui.disc(center, size, theme.mix(theme.PANEL, color_of(context.model(winners[0])), 0.25), theme.GOLD)
    (team, *other_teams), is_alone = {context.state.robots[seat].team for seat in winners}, len(winners) == 1
    if team is not None and not is_alone and not other_teams:
        draw_sign(ui, team, center, size * 0.2)
    for at, seat in enumerate(winners):
        offset = Vector2(0 if is_alone else -0.3 * size, 0).rotate(360 * at / len(winners))
        ui.sprite(
            f"robot-{context.model(seat)}", offset + Vector2(center), size * (0.7 if is_alone else 0.33)
        )


def _draw_places(ui: Ui, rect: Rect, results: Results) -> None:
    context, table = results.context, results.columns()
    ui.box(rect)
    inner = rect.inflate(-24, 0)
    head = cut(inner, "top", 40).inflate(-12, 0)
    foot = cut(inner, "bottom", 36).inflate(-12, 0)
    ui.text(table[-1].meaning, foot.midright, plain(13), theme.MUTED, "midright", foot.w)
    ui.caption(labels().places, head.midleft)
    for cell, column in zip(_cells(head, len(table)), table, strict=True):
        color = theme.MUTED if column.tone == Tone.PLAIN else color_of(column.tone)
        ui.text(column.title, cell.center, bold(12), color, "center", cell.w)
        ui.explain(cell, column.meaning)
    for rect, row in zip(rows(inner, 8, 6), results.rows(), strict=False):
        mine, model = row.seat in context.own_seats, context.model(row.seat)
        ui.box(rect, theme.RAISED if mine else theme.ROW, edge=color_of(model) if mine else None, line=1.5)
        line = rect.inflate(-12, -12)
        for cell, column in zip(_cells(line, len(table)), table, strict=True):
            ui.text(
                str(column.values[row.seat]), cell.center, bold(16), color_of(column.tone), "center", cell.w
            )
            ui.explain(cell, column.meaning)
        number, color = cut(line, "left", 30, 2), theme.GOLD if row.has_won else theme.MUTED
        ui.text(str(row.place), number.center, bold(24), color, "center")
        draw_portrait(ui, portrait := cut(line, "left", line.h, 10), model)
        if (team := context.state.robots[row.seat].team) is not None:
            draw_sign(ui, team, (portrait.x + 5, portrait.y + 5), 16)
        name = ui.text(
            context.name(row.seat),
            (line.x, line.centery - 11),
            bold(17),
            width=line.w - (24 if row.remark else 0),
        )
        if row.remark:
            _draw_remark(ui, Rect(name.right + 6, name.y, line.right - name.right - 6, name.h), row.remark)
        ui.text(row.outcome, (line.x, line.centery + 12), plain(13), theme.MUTED, width=line.w)


def _draw_remark(ui: Ui, rect: Rect, remark: str) -> None:
    """Beside a long name there is room only for the icon, and the words are in its tooltip."""
    ui.explain(rect, remark)
    ui.sprite("icon-bot", cut(rect, "left", 18, 4).center, 16, theme.GOLD)
    if ui.measure(remark, plain(12)) <= rect.w:
        ui.text(remark, rect.midleft, plain(12), theme.GOLD)


def _cells(line: Rect, count: int) -> list[Rect]:
    return columns(cut(line, "right", count * COLUMN, 4), count)
