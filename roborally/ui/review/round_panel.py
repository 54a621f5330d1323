"""One round of one robot: the board, the plan beside what happened and the best, and why."""

import pygame
from pygame import Rect

from roborally.presenter.review import round_words
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.labels import review_labels
from roborally.presenter.review.round_words import LineRow
from roborally.ui.board.traces import Lane, draw_sample
from roborally.ui.common.cards import draw_symbol
from roborally.ui.common.presenting import as_button, color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD, mix
from roborally.ui.kit.widgets import icon_button
from roborally.ui.review.closeup import Closeup
from roborally.ui.review.marks import draw_verdict

SHIFT = 0.17  # squares between two lines
TEXT_LINES = 57  # points that the explanation always has, so that the board seldom changes size


class RoundPanel:
    """Pointing at one of its three rows shows that line alone on the board."""

    def __init__(self, browser: ReviewBrowser) -> None:
        self._browser = browser
        self._closeup = Closeup(browser)

    def draw(self, ui: Ui, rect: Rect) -> None:
        browser, played = self._browser, self._browser.round
        ui.box(rect)
        inner = rect.inflate(-2 * PAD, -20)
        self._draw_title(ui, cut(inner, "top", 34, GAP))
        limits, text = round_words.limits(), round_words.explanation(browser.context, played)
        ui.paragraph(
            limits, cut(inner, "bottom", ui.paragraph_height(limits, plain(12), inner.w), 4), plain(12)
        )
        style = plain(14 if inner.w > 500 else 13)
        note = cut(inner, "bottom", max(TEXT_LINES, ui.paragraph_height(text, style, inner.w - 24)) + 12, 6)
        ui.box(note, theme.RAISED, 7)
        ui.box(Rect(note.topleft, (4, note.h)), theme.GOLD, 2)
        ui.paragraph(text, note.inflate(-24, -12).move(2, 0), style, theme.TEXT)
        lanes = self._lanes()
        lines, traces = round_words.rows_of(played), []
        for line in reversed(lines):
            place = cut(inner, "bottom", 44 if rect.h > 600 else 40, 4)
            _draw_row(ui, place, line, lanes[line.kind], played.has_better_plan)
            if ui.hovers(place):
                traces = [(line.line.trace, lanes[line.kind]._replace(shift=0))]
        shown = [line for line in lines if line.kind != "best" or played.has_better_plan]
        every = [(line.line.trace, lanes[line.kind]) for line in shown]
        self._closeup.draw(ui, inner.inflate(0, -2), every, traces or every)

    def _lanes(self) -> dict[str, Lane]:
        """The robot's own colour gives way where it could be taken for one of the others."""
        model = self._browser.context.model(self._browser.robot.seat)
        own = color_of("shim" if model in ("auger", "wisp") else model)
        return {
            "planned": Lane(theme.TEXT, 0, dashed=True),
            "real": Lane(own, SHIFT),
            "best": Lane(theme.GOOD, -SHIFT),
        }

    def _draw_title(self, ui: Ui, row: Rect) -> None:
        browser = self._browser
        later, earlier = cut(row, "right", 32, GAP), cut(row, "right", 32, GAP)
        icon_button(
            ui, earlier.inflate(0, -4), as_button(browser.earlier_action(), pygame.K_LEFT), quarters=2
        )
        icon_button(ui, later.inflate(0, -4), as_button(browser.later_action(), pygame.K_RIGHT))
        draw_verdict(ui, cut(row, "left", 30, 10).center, 30, browser.round.verdict)
        ui.text(round_words.title_of(browser.round), row.midleft, bold(22), width=row.w)


def _draw_row(ui: Ui, rect: Rect, row: LineRow, lane: Lane, has_better_plan: bool) -> None:
    stands_out, trace = row.kind == "best" and has_better_plan, row.line.trace
    ui.box(rect, mix(theme.ROW, theme.GOOD, 0.14 * stands_out), 7, theme.GOOD if stands_out else None)
    inner = rect.inflate(-20, -8)
    draw_sample(ui, cut(inner, "left", 22, 10), lane)
    figure = cut(inner, "right", 44, 4)
    ui.text(row.to_go, (figure.right, figure.centery - 8), bold(16), lane.color, "midright")
    ui.text(review_labels().to_go, (figure.right, figure.centery + 9), plain(12), theme.MUTED, "midright")
    if row.line.announces:
        ui.sprite("icon-power", (inner.right - 8, inner.centery), 17, theme.GOLD)
        ui.explain(around((inner.right - 8, inner.centery), 20, 20), review_labels().announces)
    cut(inner, "right", 22)
    slots = columns(cut(inner, "right", 5 * (inner.h + 3), 6), 5, 3)
    last = trace.wreck.phase if trace.wreck else trace.phases
    for phase, (slot, card) in enumerate(zip(slots, row.cards, strict=True), 1):
        if card:
            draw_symbol(ui, slot, card, 0.7 if phase > last else 0)
        else:
            ui.box(slot, theme.INK, 4)
        if phase - 1 in trace.start.locked and card:
            ui.disc(corner := (slot.x + 3, slot.bottom - 4), 15, theme.DANGER)
            ui.sprite("icon-lock", corner, 10, theme.INK)
        if trace.wreck and phase == last:
            ui.sprite("blast", (slot.right - 4, slot.y + 3), 18)
        elif phase in dict(trace.touches):
            ui.disc(corner := (slot.right - 4, slot.y + 3), 16, theme.GOLD, theme.INK)
            ui.sprite("icon-flag", corner, 9, theme.INK)
    ui.text(
        row.title, (inner.x, inner.centery - 8), bold(14), mix(lane.color, theme.TEXT, 0.3), width=inner.w
    )
    ui.text(row.outcome, (inner.x, inner.centery + 9), plain(12), theme.MUTED, width=inner.w)
