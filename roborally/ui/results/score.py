"""The table's score, and a lone player's best."""

from pygame import Rect

from roborally.presenter.messages import Note
from roborally.presenter.panels.results import Results
from roborally.presenter.text.results import races_scored
from roborally.ui.common.portraits import draw_portrait
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain


def draw_score(ui: Ui, rect: Rect, results: Results, best: Note | None) -> None:
    context, score = results.context, results.columns()[-1]
    ui.box(rect)
    inner = rect.inflate(-28, -8)
    head = cut(inner, "top", 30)
    ui.caption(score.title, head.midleft)
    ui.text(races_scored(context.race.races_scored), head.midright, plain(12), theme.MUTED, "midright")
    ui.explain(head, score.meaning)
    if best:
        ui.text(best.text, cut(inner, "bottom", 34).center, bold(15), color_of(best.tone), "center", inner.w)
    seats = [row.seat for row in results.rows() if context.race.seats[row.seat].blocks_for is None]
    points = {seat: context.race.seats[seat].points or 0 for seat in seats}
    height, most = min(46, (inner.h - 4) // len(seats)), max(1, *points.values())
    for seat in sorted(seats, key=lambda each: -points[each]):
        line, model = cut(inner, "top", height).inflate(0, -(height // 6)), context.model(seat)
        draw_portrait(ui, cut(line, "left", line.h, 8), model)
        ui.text(str(score.values[seat]), cut(line, "right", 38).midright, bold(16), theme.GOLD, "midright")
        ui.box(line, theme.ROW, 6)
        bar = Rect(line.topleft, (line.w * points[seat] // most, line.h))
        ui.box(bar, theme.mix(theme.PANEL, color_of(model), 0.25), 6)
        ui.text(context.name(seat), (line.x + 8, line.centery), bold(14), width=line.w - 12)
    if inner.h >= ui.paragraph_height(score.meaning, plain(12), inner.w) + 8:
        ui.paragraph(score.meaning, inner.move(0, 6), plain(12))
