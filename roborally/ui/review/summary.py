"""The panel with one robot's three totals, between the rounds that were expected and those that it took."""

from pygame import Rect

from roborally.presenter.review import summary
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.summary import Tally, Total
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD, mix
from roborally.ui.review.marks import draw_figure

FULL_BAR = 2  # rounds, unless a total is larger


def draw_summary(ui: Ui, rect: Rect, browser: ReviewBrowser) -> None:
    ui.box(rect)
    inner, robot = rect.inflate(-2 * PAD, -20), browser.robot
    top, (cards, lesson) = cut(inner, "top", 28, GAP), summary.headline(robot)
    size = 17 if ui.measure(f"{cards} {lesson}", bold(17)) < top.w else 14
    left = ui.text(cards, top.midleft, bold(size)).right + 5
    ui.text(lesson, (left, top.centery), bold(size), theme.GOLD, width=top.right - left)
    side = 88 if inner.w > 600 else 70
    _draw_tally(ui, cut(inner, "left", side, 4), summary.expected(robot), theme.MUTED)
    _draw_tally(ui, cut(inner, "right", side, 4), summary.taken(robot), theme.TEXT)
    totals = summary.totals_of(browser.context, robot)
    longest = max(FULL_BAR, *(abs(each.figure.lost) for each in totals))
    for place, total in zip(columns(inner, len(totals), GAP), totals, strict=True):
        ui.reuse(_draw_total, place, total, longest)
        ui.explain(place, total.meaning)


def _draw_tally(ui: Ui, rect: Rect, tally: Tally, color: theme.Color) -> None:
    ui.text(tally.title, (rect.centerx, rect.y + 18), bold(13), theme.MUTED, "center", rect.w + 6)
    ui.text(tally.figure, (rect.centerx, rect.y + 54), bold(30), color, "center", rect.w)
    ui.text(tally.unit, (rect.centerx, rect.y + 84), plain(13), theme.MUTED, "center", rect.w + 6)


def _draw_total(ui: Ui, rect: Rect, total: Total, longest: float) -> None:
    figure, color = total.figure, color_of(total.figure.tone)
    ui.box(rect, mix(theme.ROW, color, 0.1), 8)
    inner = rect.inflate(-16, -10)
    title = cut(inner, "top", 24)
    ui.sprite(total.icon, cut(title, "left", 18, 6).center, 17, theme.TEXT)
    ui.text(total.name, title.midleft, bold(15), width=title.w)
    row, size = cut(inner, "top", 38), 26 if inner.w > 120 else 18
    number = draw_figure(
        ui, cut(row, "left", ui.measure(figure.text, bold(size)) + size * 3 // 4), figure, size
    )
    ui.text(
        figure.word, (number.right + 5, row.centery + 3), bold(13), color, width=rect.right - number.right - 7
    )
    track = cut(inner, "top", 8, 6)
    ui.box(track, theme.INK, 4)
    length = round(track.w / 2 * abs(figure.lost) / longest)
    ui.box(Rect(track.centerx - (length if figure.lost > 0 else 0), track.y, length, track.h), color, 3)
    ui.fill(around(track.center, 2, 14), theme.TEXT)
    ui.paragraph(total.detail, inner, plain(12))
