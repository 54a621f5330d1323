"""The page of standing orders. A change goes to the table with the robot's next answer."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally.engine.amendments import OPTIONS, Weapon
from roborally.engine.orders import EXCHANGE, LOSS, order_of, possible_orders, updated_orders
from roborally.engine.state import Orders, Robot
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, choice, draw_button
from roborally.ui.options import option_icon, option_words
from roborally.words import _

TALL_CELL = 92  # with room for what the order means


class StandingOrders:
    """Those of one robot."""

    def __init__(self) -> None:
        self.page: int | None = None
        self._changes: dict[str, str] = {}

    @property
    def changes(self) -> Orders:
        return tuple(self._changes.items())

    def followed_by(self, robot: Robot) -> Robot:
        return replace(robot, orders=updated_orders(robot, self.changes))

    def catch_up(self, robot: Robot) -> None:
        """Forgets the changes that have arrived."""
        self._changes = {name: order for name, order in self.changes if order != order_of(robot, name)}

    def close(self) -> None:
        self.page = None

    def button(self) -> Button:
        return Button("orders", _("Orders"), partial(self._turn_to, 0), pygame.K_o, icon="icon-option")

    def _turn_to(self, page: int) -> None:
        self.page = page

    def draw(self, ui: Ui, panel: Rect, robot: Robot) -> None:
        ui.box(panel)
        if panel.h < 200:
            inner = panel.inflate(-2 * PAD, -GAP)
            head, foot = cut(inner, "left", 170, PAD), cut(inner, "right", 116, PAD).inflate(0, -20)
            cells = [cell for row in rows(inner, 2, 2) for cell in columns(row, 2 + (inner.w > 800), PAD)]
            done_at, more_at = reversed(rows(foot, 2, GAP))
        else:
            inner = panel.inflate(-2 * PAD, -20)
            head, foot = cut(inner, "top", 58), cut(inner, "bottom", 44, 4)
            cells = rows(inner, inner.h // TALL_CELL)
            more_at, done_at = columns(foot, 2, GAP)
        ui.text(_("Standing orders"), cut(head, "top", 30).midleft, bold(18), width=head.w)
        ui.paragraph(_("They answer for you in mid-round."), head, plain(13))
        decisions = [*(held.name for held in robot.options if possible_orders(held.name)), EXCHANGE, LOSS]
        pages = -(-len(decisions) // len(cells))
        page, robot = (self.page or 0) % pages, self.followed_by(robot)
        for cell, decision in zip(cells, decisions[page * len(cells) :], strict=False):
            self._draw_order(ui, cell, decision, order_of(robot, decision))
        if pages > 1:
            label = _("More, {page}/{pages}").format(page=page + 1, pages=pages)
            draw_button(ui, more_at, Button("more", label, partial(self._turn_to, page + 1), pygame.K_m))
        draw_button(ui, done_at, Button("orders-done", _("Done"), self.close, pygame.K_RETURN, "main"))
        ui.shortcut(pygame.K_o, self.close)

    def _draw_order(self, ui: Ui, cell: Rect, decision: str, current: str) -> None:
        (icon, name, about), meaning = _subject(decision), meaning_of(decision, current)
        control, is_tall = f"order:{decision}", cell.h >= TALL_CELL
        ui.explain(cell, about if is_tall else f"{about}\n{meaning}", control)
        title = cut(cell, "top", 24, 2)
        ui.sprite(icon, cut(title, "left", 20, 6).center, 18, theme.GOOD)
        ui.text(name, title.midleft, bold(14), width=title.w)
        labels = [(order, label) for order, label in _labels().items() if order in possible_orders(decision)]
        choice(ui, control, cut(cell, "top", 28, 2), labels, current, partial(self._give, decision))
        if is_tall:
            ui.paragraph(meaning, cell, plain(12))

    def _give(self, decision: str, order: str) -> None:
        self._changes[decision] = order


def _subject(decision: str) -> tuple[str, str, str]:
    """Its icon, its name and what it is about."""
    if decision == EXCHANGE:
        about = _("Each Option that you give up stops 1 damage as it arrives.")
        return "icon-damage", _("Give up Options to stop damage"), about
    if decision == LOSS:
        return "icon-life", _("The Option lost when destroyed"), _("A destroyed robot loses one Option.")
    return option_icon(decision), *option_words(decision)


def _labels() -> dict[str, str]:
    return {
        "never": _("Never"),
        "to_survive": _("To survive"),
        "if_disturbed": _("If disturbed"),
        "oldest": _("The oldest"),
        "always": _("Always"),
        "ask": _("Ask me"),
    }


def meaning_of(decision: str, order: str) -> str:
    if order == "always" and isinstance(OPTIONS.get(decision), Weapon):
        return _("It fires whenever it can, but not at your own side.")
    if order == "never" and decision == EXCHANGE:
        return _("You keep your Options, even if the damage destroys you.")
    return {
        "never": _("It is not used, and you are not asked."),
        "to_survive": _("Only when that saves the robot, and the oldest first."),
        "if_disturbed": _("You are asked only after another robot has pushed or scrambled you."),
        "oldest": _("The one that you have had the longest goes."),
        "always": _("It is used whenever it can be. The path shows it."),
        "ask": _("The round stops for your answer each time."),
    }[order]
