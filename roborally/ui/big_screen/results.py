"""The end of a race on the big screen: the verdict, the places and the table's score."""

from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.presenter.big_screen.lobby import Invitation
from roborally.presenter.panels.results import ResultRow, Results
from roborally.presenter.text.labels import labels
from roborally.ui.big_screen.invitation import draw_corner
from roborally.ui.big_screen.lettering import draw_name
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain


def draw_results(ui: Ui, area: Rect, results: Results, invitation: Invitation) -> None:
    places = cut(area, "right", 330, 14)
    draw_corner(ui, cut(area, "bottom", 80, 8).move_to(w=260), invitation)
    ui.text(results.verdict, cut(area, "top", 46).center, bold(32), theme.GOLD, "center", area.w)
    ui.text(results.summary, cut(area, "top", 22).center, plain(15), theme.MUTED, "center", area.w)
    head, score = cut(places, "top", 24, 2), results.columns()[-1]
    ui.caption(labels().places, head.midleft)
    ui.text(score.title.upper(), head.midright, bold(12), theme.GOLD, "midright")
    for rect, row in zip(rows(places, MAX_ROBOTS, 4), results.rows(), strict=False):
        _draw_row(ui, rect, results, row, str(score.values[row.seat]))


def _draw_row(ui: Ui, rect: Rect, results: Results, row: ResultRow, points: str) -> None:
    context = results.context
    ui.box(rect, theme.mix(theme.PANEL, theme.GOLD, 0.16 * row.has_won), 7)
    inner = around(rect.center, rect.w - 12, 36)
    color = theme.GOLD if row.has_won else theme.MUTED
    ui.text(str(row.place), cut(inner, "left", 18, 5).center, bold(20), color, "center")
    draw_portrait(ui, portrait := cut(inner, "left", inner.h, 8), context.model(row.seat))
    if (team := context.state.robots[row.seat].team) is not None:
        draw_sign(ui, team, (portrait.x + 3, portrait.y + 4), 12)
    ui.text(points, cut(inner, "right", 32).center, bold(20), theme.GOLD, "center", 32)
    draw_name(ui, context.name(row.seat), cut(inner, "top", 19).midleft, 16, inner.w)
    ui.text(row.outcome, inner.midleft, plain(12), theme.MUTED, width=inner.w)
