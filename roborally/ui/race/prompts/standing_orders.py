"""The page of a robot's Options and standing orders. A change goes to the table with its next answer."""

from functools import partial
from itertools import cycle

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally.engine.amendments import OPTIONS, Weapon
from roborally.engine.orders import EXCHANGE, LOSS, order_of, possible_orders, updated_orders
from roborally.engine.state import Orders, Robot
from roborally.presenter.text.options import option_icon, option_words
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut, rows
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, choice, draw_button
from roborally.words import _

TITLE, CONTROL = 24, 30  # the heights of two parts of an entry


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

    def open(self) -> None:
        self._turn_to(0)

    def close(self) -> None:
        self.page = None

    def button(self) -> Button:
        return Button("orders", _("Orders"), self.open, pygame.K_o, icon="icon-option")

    def _turn_to(self, page: int) -> None:
        self.page = page

    def draw(self, ui: Ui, panel: Rect, robot: Robot) -> None:
        ui.box(panel)
        subjects = [*(held.name for held in robot.options), EXCHANGE, LOSS]
        robot, is_low = self.followed_by(robot), panel.h < 200
        if is_low:
            inner = panel.inflate(-2 * PAD, -GAP)
            head, foot = cut(inner, "left", 170, PAD), cut(inner, "right", 116, PAD).inflate(0, -20)
            places = columns(inner, 2 + (inner.w > 800), PAD)
            done_at, more_at = reversed(rows(foot, 2, GAP))
        else:
            inner = panel.inflate(-2 * PAD, -20)
            head, foot = cut(inner, "top", 58), cut(inner, "bottom", 44, 4)
            places = [inner]
            more_at, done_at = columns(foot, 2, GAP)
        ui.text(_("Your Options"), cut(head, "top", 30).midleft, bold(18), width=head.w)
        ui.paragraph(_("Standing orders answer for you in mid-round."), head, plain(13))
        pages = _paged(ui, places, subjects, is_low)
        page = (self.page or 0) % len(pages)
        for subject, cell in pages[page]:
            self._draw_entry(ui, cell, subject, robot, is_low)
        if len(pages) > 1:
            label = _("More, {page}/{pages}").format(page=page + 1, pages=len(pages))
            draw_button(ui, more_at, Button("more", label, partial(self._turn_to, page + 1), pygame.K_m))
        draw_button(ui, done_at, Button("orders-done", _("Done"), self.close, pygame.K_RETURN, "main"))
        ui.shortcut(pygame.K_o, self.close)

    def _draw_entry(self, ui: Ui, cell: Rect, subject: str, robot: Robot, is_low: bool) -> None:
        """A low panel has no room for what an order means."""
        (icon, name, about), orders, whole = _subject(subject), possible_orders(subject), cell.copy()
        title = cut(cell, "top", TITLE)
        ui.sprite(icon, cut(title, "left", 20, 6).center, 18, theme.GOOD)
        ui.text(name, title.midleft, bold(14), width=title.w)
        if subject in OPTIONS:
            cut(cell, "top", ui.paragraph(about, cell, plain(12), theme.TEXT) - cell.y, 2)
        if not orders:
            return
        control, current = f"order:{subject}", order_of(robot, subject)
        labels = [(order, label) for order, label in _labels().items() if order in orders]
        choice(ui, control, cut(cell, "top", CONTROL - 2, 2), labels, current, partial(self._give, subject))
        if is_low:
            ui.explain(whole, meaning_of(subject, current), control)
        else:
            ui.explain(whole, "" if subject in OPTIONS else about, control)
            ui.paragraph(meaning_of(subject, current), cell, plain(12))

    def _give(self, decision: str, order: str) -> None:
        self._changes[decision] = order


def _paged(ui: Ui, places: list[Rect], subjects: list[str], is_low: bool) -> list[list[tuple[str, Rect]]]:
    """Each entry has room for its longest meaning, so that none moves as an order changes."""
    height_of = partial(ui.paragraph_height, style=plain(12), width=places[0].w)
    pages: list[list[tuple[str, Rect]]] = []
    left, turns = Rect(), cycle(places)
    for subject in subjects:
        height = TITLE + (height_of(option_words(subject).description) + 2 if subject in OPTIONS else 0)
        if orders := possible_orders(subject):
            height += CONTROL + (
                0 if is_low else max(height_of(meaning_of(subject, each)) for each in orders)
            )
        if height > left.h:
            left = next(turns).copy()
            if left == places[0]:
                pages.append([])
        pages[-1].append((subject, cut(left, "top", height, GAP)))
    return pages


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
