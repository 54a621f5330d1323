"""Every robot's three totals and costliest rounds, as a table."""

from functools import partial

from pygame import Rect

from roborally.presenter.review.browser import ReviewBrowser
from roborally.presenter.review.figures import cost_names, figures
from roborally.presenter.review.labels import review_labels
from roborally.presenter.review.round_words import title_of
from roborally.presenter.review.summary import COSTLIEST, costliest
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.widgets import Button, draw_button, pressable
from roborally.ui.review.marks import draw_figure

TALLEST_ROW = 46


def draw_everyone(ui: Ui, rect: Rect, browser: ReviewBrowser) -> None:
    area, context = rect.copy(), browser.context
    _name, cells, rounds = _parts(cut(area, "top", 24))
    for cell, title in zip([*cells, rounds], (*cost_names(), review_labels().costliest), strict=True):
        ui.text(title, cell.center, bold(12), theme.MUTED, "center", cell.w)
    height = min(TALLEST_ROW, area.h // len(browser.robots))
    for robot in browser.robots:
        row, name = cut(area, "top", height - 3, 3), context.name(robot.seat)
        hovered = pressable(ui, row, Button(f"robot:{robot.seat}", name, partial(browser.choose, robot)))
        ui.box(row, theme.RAISED if hovered else theme.ROW, 7, theme.GOLD if robot is browser.robot else None)
        who, cells, rounds = _parts(row.copy())
        ui.sprite(f"robot-{context.model(robot.seat)}", cut(who, "left", 40).center, min(32, row.h))
        ui.text(name, who.midleft, bold(14), width=who.w)
        for cell, figure in zip(cells, figures(robot.totals), strict=True):
            draw_figure(ui, cell, figure, 14)
        for cell, played in zip(
            columns(rounds.inflate(-8, -8), COSTLIEST, 4), costliest(robot), strict=False
        ):
            control, show = f"round:{robot.seat}:{played.round}", partial(browser.choose, robot, played)
            draw_button(ui, cell.move(0, -1), Button(control, str(played.round), show), 13)
            ui.explain(cell, title_of(played), control)


def _parts(row: Rect) -> tuple[Rect, list[Rect], Rect]:
    rounds = cut(row, "right", 132)
    cells = columns(cut(row, "right", row.w * 55 // 100), 3)
    return row, cells, rounds
