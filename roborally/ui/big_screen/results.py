"""The end of a race on the big screen: the podium, the places with the table's score, and the awards."""

from pygame import Rect

from roborally.presenter.big_screen.lobby import Invitation
from roborally.presenter.messages import Message
from roborally.presenter.panels.results import ResultRow, Results
from roborally.presenter.text.labels import labels
from roborally.ui.big_screen.invitation import draw_corner
from roborally.ui.big_screen.lettering import draw_name
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import as_box
from roborally.ui.common.teams import draw_sign
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.messages import draw_banner
from roborally.ui.results.awards import draw_awards
from roborally.ui.results.podium import PODIUM_MS, draw_podium

AWARDS = 3 * 50 + 8
TALL_ROW = 44  # such a row also says how the robot did


def draw_results(
    ui: Ui, area: Rect, results: Results, shown_ms: int, invitation: Invitation, banner: Message | None
) -> None:
    side = cut(area, "right", 290, 10)
    if banner:
        draw_banner(ui, area, as_box(banner))
    else:
        draw_corner(ui, cut(area, "bottom", 80, 8).move_to(w=280), invitation)
    draw_podium(ui, area, results, PODIUM_MS if ui.reduced_motion else shown_ms)
    if results.awards():
        draw_awards(ui, cut(side, "bottom", AWARDS, 6), results)
    head, score, places = cut(side, "top", 20, 2), results.columns()[-1], results.rows()
    ui.caption(labels().places, head.midleft)
    ui.text(score.title.upper(), head.midright, bold(12), theme.GOLD, "midright")
    height = min(TALL_ROW, (side.h + 3) // len(places) - 3)
    for row in places:
        _draw_row(ui, cut(side, "top", height, 3), results, row, str(score.values[row.seat]))


def _draw_row(ui: Ui, rect: Rect, results: Results, row: ResultRow, points: str) -> None:
    context = results.context
    ui.box(rect, theme.mix(theme.PANEL, theme.GOLD, 0.16 * row.has_won), 7)
    inner, color = rect.inflate(-10, -6), theme.GOLD if row.has_won else theme.MUTED
    ui.text(str(row.place), cut(inner, "left", 16, 5).center, bold(18), color, "center")
    draw_portrait(ui, portrait := cut(inner, "left", inner.h, 8), context.model(row.seat))
    if (team := context.state.robots[row.seat].team) is not None:
        draw_sign(ui, team, (portrait.x + 2, portrait.y + 3), 11)
    ui.text(points, cut(inner, "right", 30).center, bold(18), theme.GOLD, "center", 30)
    if rect.h == TALL_ROW:
        ui.text(row.outcome, cut(inner, "bottom", 17).midleft, plain(12), theme.MUTED, width=inner.w)
    draw_name(ui, context.name(row.seat), inner.midleft, 16, inner.w)
