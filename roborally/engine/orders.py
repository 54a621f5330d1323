"""Standing orders, which answer a question in mid-round before it is asked."""

from collections.abc import Iterable

from roborally.engine.amendments import OPTIONS
from roborally.engine.state import Orders, Robot

EXCHANGE, LOSS = "exchange", "loss"
_FOR_ANY_OPTION = {EXCHANGE: ("to_survive", "never", "ask"), LOSS: ("oldest", "ask")}


def possible_orders(decision: str) -> tuple[str, ...]:
    """The initial one is first. A decision is the exchange, the loss, or an Option's name."""
    return OPTIONS[decision].orders if decision in OPTIONS else _FOR_ANY_OPTION.get(decision, ())


def order_of(robot: Robot, decision: str) -> str:
    return dict(robot.orders).get(decision) or possible_orders(decision)[0]


def updated_orders(robot: Robot, changes: Orders) -> Orders:
    """A change that makes no sense is ignored."""
    orders = dict(robot.orders) | {name: order for name, order in changes if order in possible_orders(name)}
    return tuple(sorted((name, order) for name, order in orders.items() if order != possible_orders(name)[0]))


def orders_for_people(robot: Robot, drawn: Iterable[str]) -> Orders:
    """What a person's robot is given for these new Options, unless they have already given another order."""
    unordered = (OPTIONS[name] for name in drawn if robot.holds(name) and name not in dict(robot.orders))
    return tuple((option.name, option.order_for_people) for option in unordered if option.order_for_people)
