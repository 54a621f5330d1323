"""A robot's Options, and the standing orders that answer for them in mid-round."""

from typing import NamedTuple

from msgspec.structs import replace

from roborally.engine.amendments import OPTIONS, Weapon
from roborally.engine.options.lasers import HighPowerLaser
from roborally.engine.orders import EXCHANGE, LOSS, order_of, possible_orders, updated_orders
from roborally.engine.state import Orders, Robot
from roborally.presenter.messages import Action
from roborally.presenter.text.options import option_icon, option_words
from roborally.words import _


class OrderChoice(NamedTuple):
    order: str
    label: str
    meaning: str


class OrderRow(NamedTuple):
    """An Option, or one of the two decisions that any robot with Options has."""

    subject: str
    icon: str
    name: str
    about: str
    is_option: bool
    choices: list[OrderChoice]  # none if there is nothing to decide
    chosen: OrderChoice | None


class StandingOrders:
    """The changes that a person has made to one robot's orders. They go to the table with its next answer."""

    def __init__(self, changes: Orders = ()) -> None:
        self.page: int | None = None  # of the list, while it is open
        self._changes = dict(changes)

    @property
    def changes(self) -> Orders:
        return tuple(self._changes.items())

    def followed_by(self, robot: Robot) -> Robot:
        return replace(robot, orders=updated_orders(robot, self.changes))

    def catch_up(self, robot: Robot) -> None:
        """Forgets the changes that have arrived."""
        self._changes = {name: order for name, order in self.changes if order != order_of(robot, name)}

    def give(self, subject: str, order: str) -> None:
        self._changes[subject] = order

    def rows(self, robot: Robot) -> list[OrderRow]:
        robot = self.followed_by(robot)
        return [_row(robot, each) for each in (*(held.name for held in robot.options), EXCHANGE, LOSS)]

    def open(self) -> None:
        self.page = 0

    def close(self) -> None:
        self.page = None

    def open_action(self) -> Action:
        return Action("orders", _("Orders"), self.open, icon="icon-option")

    def close_action(self) -> Action:
        return Action("orders-done", _("Done"), self.close, "main")

    def more_action(self, page: int, pages: int) -> Action:
        def turn() -> None:
            self.page = page + 1

        return Action("more", _("More, {page}/{pages}").format(page=page + 1, pages=pages), turn)


def order_choices(subject: str) -> list[OrderChoice]:
    return [
        OrderChoice(order, label, meaning_of(subject, order))
        for order, label in _labels().items()
        if order in possible_orders(subject)
    ]


def _row(robot: Robot, subject: str) -> OrderRow:
    choices = order_choices(subject)
    chosen = next((each for each in choices if each.order == order_of(robot, subject)), None)
    return OrderRow(subject, *_subject(subject), subject in OPTIONS, choices, chosen)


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
        "if_controlled": _("If copying"),
        "oldest": _("The oldest"),
        "best": _("The best"),
        "always": _("Always"),
        "ask": _("Ask me"),
    }


def meaning_of(decision: str, order: str) -> str:
    if order == "always" and isinstance(OPTIONS.get(decision), Weapon):
        return _("It fires whenever it can, but not at your own side.")
    if order == "always" and decision == HighPowerLaser.name:
        return _("The beam goes on whenever it can, but not into your own side.")
    if order == "never" and decision == EXCHANGE:
        return _("You keep your Options, even if the damage destroys you.")
    return {
        "never": _("It is not used, and you are not asked."),
        "to_survive": _("Only when that saves the robot, and the oldest first."),
        "if_disturbed": _("You are asked only after another robot has pushed or scrambled you."),
        "if_controlled": _("You are asked only for a card that you copy under Radio Control."),
        "oldest": _("The one that you have had the longest goes."),
        "best": _("It reaches for a flag that you need, and for an upgrade site as the round ends."),
        "always": _("It is used whenever it can be. The path shows it."),
        "ask": _("The round stops for your answer each time."),
    }[order]
