"""A row of the menu's lists, which shows a table on the network or a saved game."""

from collections.abc import Sequence

from pygame import Rect

from roborally.engine.settings import MAX_ROBOTS
from roborally.table.players import Model
from roborally.table.views import Listing
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.widgets import Button, button_width, draw_button
from roborally.words import _

ROW = 56


def draw_listing(ui: Ui, rect: Rect, listing: Listing, button: Button) -> None:
    if listing.refusal:
        detail = _("Another version of RoboRally")
    elif listing.race:
        detail = _("{course} · racing, round {round}").format(course=listing.course, round=listing.round)
    else:
        seats = _("{course} · {taken} of {capacity} seats")
        detail = seats.format(course=listing.course, taken=len(listing.models), capacity=listing.capacity)
    # The address tells two tables of the same name apart.
    ui.explain(rect, f"{listing.name} · {listing.address}:{listing.port}")
    draw_row(ui, rect, listing.name, detail, listing.models, 0 if listing.race else listing.capacity, button)


def draw_row(
    ui: Ui, rect: Rect, title: str, detail: str, models: Sequence[Model], seats: int, *buttons: Button
) -> None:
    ui.box(rect, theme.RAISED, 8)
    inner = rect.inflate(-24, -20)
    for button in buttons:
        draw_button(ui, cut(inner, "right", min(220, max(96, button_width(ui, button))), 12), button)
    step = max(12, min(28, (inner.w - 220) // MAX_ROBOTS))
    robots = cut(inner, "right", MAX_ROBOTS * step, 8)
    for index in range(min(MAX_ROBOTS, max(len(models), seats))):
        center = (robots.x + (index + 0.5) * step, robots.centery)
        if index < len(models):
            ui.sprite(f"robot-{models[index]}", center, step + 1)
        else:
            ui.disc(center, step // 2 + 1, None, theme.FAINT)
    ui.text(title, (inner.x + 4, rect.y + 18), bold(16), width=inner.w)
    ui.text(detail, (inner.x + 4, rect.y + 39), plain(13), theme.MUTED, width=inner.w)
