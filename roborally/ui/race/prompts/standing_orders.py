"""The page of a robot's Options and standing orders."""

from functools import partial
from itertools import cycle

from pygame import Rect

from roborally.engine.state import Robot
from roborally.presenter.prompts.standing_orders import OrderRow, StandingOrders
from roborally.presenter.text.labels import labels
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import choice, draw_button
from roborally.ui.race.keys import KEYS, button_for

TITLE, CONTROL = 24, 30  # the heights of two parts of a row


def draw_orders(ui: Ui, panel: Rect, orders: StandingOrders, robot: Robot) -> None:
    ui.box(panel)
    if is_low := panel.h < 200:
        inner = panel.inflate(-2 * PAD, -GAP)
        head, foot = cut(inner, "left", 170, PAD), cut(inner, "right", 116, PAD).inflate(0, -20)
        places = columns(inner, 2 + (inner.w > 800), PAD)
        done_at, more_at = reversed(rows(foot, 2, GAP))
    else:
        inner = panel.inflate(-2 * PAD, -20)
        head, foot = cut(inner, "top", 58), cut(inner, "bottom", 44, 4)
        places = [inner]
        more_at, done_at = columns(foot, 2, GAP)
    ui.text(labels().your_options, cut(head, "top", 30).midleft, bold(18), width=head.w)
    ui.paragraph(labels().about_orders, head, plain(13))
    pages = _paged(ui, places, orders.rows(robot), is_low)
    page = (orders.page or 0) % len(pages)
    for row, cell in pages[page]:
        _draw_row(ui, cell, orders, row, is_low)
    if len(pages) > 1:
        draw_button(ui, more_at, button_for(orders.more_action(page, len(pages))))
    draw_button(ui, done_at, button_for(orders.close_action()))
    ui.shortcut(KEYS["orders"], orders.close)


def _draw_row(ui: Ui, cell: Rect, orders: StandingOrders, row: OrderRow, is_low: bool) -> None:
    """A low panel has no room for what an order means."""
    whole, title = cell.copy(), cut(cell, "top", TITLE)
    ui.sprite(row.icon, cut(title, "left", 20, 6).center, 18, theme.GOOD)
    ui.text(row.name, title.midleft, bold(14), width=title.w)
    if row.is_option:
        cut(cell, "top", ui.paragraph(row.about, cell, plain(12), theme.TEXT) - cell.y, 2)
    if not row.chosen:
        return
    control, choices = f"order:{row.subject}", [(each.order, each.label) for each in row.choices]
    place = cut(cell, "top", CONTROL - 2, 2)
    choice(ui, control, place, choices, row.chosen.order, partial(orders.give, row.subject))
    if is_low:
        ui.explain(whole, row.chosen.meaning, control)
    else:
        ui.explain(whole, "" if row.is_option else row.about, control)
        ui.paragraph(row.chosen.meaning, cell, plain(12))


def _paged(
    ui: Ui, places: list[Rect], all_rows: list[OrderRow], is_low: bool
) -> list[list[tuple[OrderRow, Rect]]]:
    """Each row has room for its longest meaning, so that none moves as an order changes."""
    height_of = partial(ui.paragraph_height, style=plain(12), width=places[0].w)
    pages: list[list[tuple[OrderRow, Rect]]] = []
    left, turns = Rect(), cycle(places)
    for row in all_rows:
        height = TITLE + (height_of(row.about) + 2 if row.is_option else 0)
        if row.choices:
            height += CONTROL + (0 if is_low else max(height_of(each.meaning) for each in row.choices))
        if height > left.h:
            left = next(turns).copy()
            if left == places[0]:
                pages.append([])
        pages[-1].append((row, cut(left, "top", height, GAP)))
    return pages
