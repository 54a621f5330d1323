"""Every robot's rounds to go, as lines over a table of the chosen robot's rounds."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from math import ceil

import pygame
from pygame import Rect, Surface, Vector2

from roborally.coach.findings import RobotReview, RobotRound
from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.figures import cost_names, figures
from roborally.presenter.review.labels import review_labels
from roborally.presenter.review.round_words import title_of
from roborally.ui.board.robots import ASLEEP
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut, rows
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import Color, mix
from roborally.ui.kit.widgets import Button, pressable
from roborally.ui.review.marks import draw_cell, draw_figure, draw_verdict

NARROWEST = 40  # a round's column; a longer race scrolls
ROW = 26
PORTRAIT = 24

Spot = tuple[float, float]  # across and down, as shares of the plot
Curve = tuple[tuple[Spot, ...], Color, float]  # and its width


class Chart:
    """Keeps which rounds are in view."""

    def __init__(self, browser: ReviewBrowser) -> None:
        self._browser = browser
        self._first = 1
        self._deepest = ceil(
            max(max(each.before, each.after) for robot in browser.robots for each in robot.rounds)
        )

    def draw(self, ui: Ui, rect: Rect) -> None:
        browser, area = self._browser, rect.copy()
        names, totals = cut(area, "left", 62), cut(area, "right", 52)
        shown = self._in_view(area.w // NARROWEST)
        table = cut(area.copy(), "bottom", 5 * ROW)
        plot = Rect(area.x, area.y + 14, area.w, area.h - table.h - 24)
        places = dict(zip(shown, columns(area, len(shown)), strict=True))
        curves = tuple(each for robot in self._chosen_last() for each in self._curves(robot, shown))
        ui.surface.blit(
            _picture(ui.pixels(plot.inflate(8, 8)).size, curves, self._levels(), ui.scale),
            ui.pixels(plot.inflate(8, 8)),
        )
        for level in self._levels():
            rounds = round(level * self._deepest)
            ui.text(
                str(rounds or review_labels().home),
                (plot.x - 10, plot.y + level * plot.h),
                plain(12),
                theme.MUTED,
                "midright",
            )
        for played in (each for each in browser.robot.rounds if each.round in places):
            self._draw_round(ui, places[played.round], plot, played)
        labels = (review_labels().round, review_labels().verdict, *cost_names())
        for row, label in zip(rows(Rect(names.x, table.y, names.w, table.h), 5), labels, strict=True):
            ui.text(label, row.midleft, bold(12), theme.MUTED, width=row.w)
        more, title, *cells = rows(Rect(totals.x + 4, table.y, totals.w, table.h), 5)
        ui.text(review_labels().in_all, title.center, bold(12), theme.MUTED, "center", title.w)
        if shown.stop <= (last := browser.robot.rounds[-1].round):
            ui.text(f"… {last}", more.center, bold(14), theme.MUTED, "center")
        ui.add(Control("chart", area, scroll=self._scroll, focusable=False))
        for cell, figure in zip(cells, figures(browser.robot.totals), strict=True):
            draw_figure(ui, cell, figure, 13)
        self._draw_portraits(ui, plot, shown)

    def _scroll(self, upward: int) -> None:
        action = self._browser.earlier_action() if upward > 0 else self._browser.later_action()
        if action.perform:
            action.perform()

    def _in_view(self, most: int) -> range:
        """The chosen round, with a neighbour on each side."""
        last, chosen = self._browser.review.end.round, self._browser.round.round
        count = min(most, last)
        self._first = max(1, min(max(self._first, chosen + 2 - count), chosen - 1, last + 1 - count))
        return range(self._first, self._first + count)

    def _levels(self) -> tuple[float, ...]:
        return tuple(each / self._deepest for each in range(0, self._deepest + 1, ceil(self._deepest / 5)))

    def _chosen_last(self) -> list[RobotReview]:
        return sorted(self._browser.robots, key=lambda robot: robot is self._browser.robot)

    def _curves(self, robot: RobotReview, shown: range) -> list[Curve]:
        """A round that could not be judged breaks the line."""
        color, is_chosen = self._color(robot), robot is self._browser.robot
        rounds, curves = [each for each in robot.rounds if each.round in shown], []
        for _gap, run in groupby(enumerate(rounds), lambda pair: pair[1].round - pair[0]):
            first, *others = (played for _at, played in run)
            values = [
                (first.round - 1, first.before),
                *((each.round, each.after) for each in (first, *others)),
            ]
            spots = tuple(
                ((at + 1 - shown.start) / len(shown), value / self._deepest) for at, value in values
            )
            curves.append(
                (spots, color if is_chosen else mix(theme.PANEL, color, 0.55), 3.5 if is_chosen else 1.6)
            )
        return curves

    def _color(self, robot: RobotReview) -> Color:
        return color_of(self._browser.context.model(robot.seat))

    def _draw_round(self, ui: Ui, column: Rect, plot: Rect, played: RobotRound) -> None:
        browser, is_chosen = self._browser, played is self._browser.round
        choose = partial(browser.choose, browser.robot, played)
        if ui.add(Control(f"round:{played.round}", column, choose, focusable=False)) or is_chosen:
            ui.box(column.inflate(0, 4), None, 6, theme.GOLD if is_chosen else theme.CHOSEN, 2)
        number, verdict, *cells = rows(cut(column.copy(), "bottom", 5 * ROW), 5)
        ui.text(str(played.round), number.center, bold(14), theme.GOLD if is_chosen else theme.TEXT, "center")
        draw_verdict(ui, verdict.center, 21, played.verdict)
        ui.explain(verdict, title_of(played))
        for cell, figure in zip(cells, figures(played.costs), strict=True):
            ui.reuse(draw_cell, cell.inflate(-6, -3), figure)
        end, trace = Vector2(column.right, plot.y + plot.h * played.after / self._deepest), played.real.trace
        if trace.wreck:
            ui.sprite("blast", end, 24)
        else:
            ui.disc(end, 10, self._color(browser.robot), theme.INK)
        if trace.touches and not trace.end.finished:
            ui.box(tag := around(end + Vector2(-14, -14), 28, 16), theme.GOLD, 5)
            ui.sprite("icon-flag", (tag.x + 9, tag.centery), 11, theme.INK)
            ui.text(str(trace.end.flags), (tag.right - 8, tag.centery), bold(12), theme.INK, "center")

    def _draw_portraits(self, ui: Ui, plot: Rect, shown: range) -> None:
        """Each is as near to the end of its line as the others leave room for."""
        browser = self._browser
        latest = {
            robot.seat: next(
                (each for each in reversed(robot.rounds) if each.round < shown.stop), robot.rounds[0]
            ).after
            for robot in browser.robots
        }
        robots = sorted(browser.robots, key=lambda robot: latest[robot.seat])
        size = min(PORTRAIT, (plot.h + PORTRAIT) // len(robots))
        heights = _spread(
            [plot.y + plot.h * latest[each.seat] / self._deepest for each in robots], size, plot.bottom
        )
        for robot, y in zip(robots, heights, strict=True):
            place, name = around((plot.right + 26, y), 30, size), browser.context.name(robot.seat)
            if (
                pressable(ui, place, Button(f"robot:{robot.seat}", name, partial(browser.choose, robot)))
                or robot is browser.robot
            ):
                ui.box(place, mix(theme.PANEL, self._color(robot), 0.35), 6)
            is_out = browser.review.end.robots[robot.seat].lives == 0
            ui.sprite(
                f"robot-{browser.context.model(robot.seat)}", place.center, size, ASLEEP if is_out else None
            )
            ui.explain(place, name, f"robot:{robot.seat}")


def _spread(wanted: Sequence[float], gap: int, lowest: float) -> list[float]:
    """Heights in order, moved until they are `gap` apart."""
    heights: list[float] = []
    for at, y in enumerate(wanted):
        heights.append(
            min(max(y, heights[-1] + gap) if heights else y, lowest - gap * (len(wanted) - 1 - at))
        )
    return heights


@lru_cache(2)
def _picture(
    size: tuple[int, int], curves: tuple[Curve, ...], levels: tuple[float, ...], scale: float
) -> Surface:
    picture = Surface(size)
    picture.fill(theme.PANEL)
    plot = picture.get_rect().inflate(-8 * scale, -8 * scale)
    for level in levels:
        picture.fill(theme.RAISED if level else theme.CHOSEN, (plot.x, plot.y + level * plot.h, plot.w, 1))
    for spots, color, width in curves:
        for start, end in pairwise(
            Vector2(each).elementwise() * Vector2(plot.size) + plot.topleft for each in spots
        ):
            side = (end - start).rotate(90).normalize() * (width * scale - 1) / 2
            corners = [start + side, end + side, end - side, start - side]
            pygame.draw.aalines(picture, color, True, corners)
            pygame.draw.polygon(picture, color, corners)
    return picture
