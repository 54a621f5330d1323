"""An Option as a card: its picture, its effect and its standing order."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roborally.engine.amendments import OPTIONS, Weapon
from roborally.presenter.prompts.standing_orders import OrderChoice, order_choices
from roborally.presenter.text.options import Family, family_name, family_of, option_icon, option_words
from roborally.words import _, ngettext


class OptionCard(NamedTuple):
    option: str
    name: str
    icon: str
    family: Family  # each has a colour
    kind: str  # the family in words, with the shots of a weapon that has few
    effect: str
    uses: int = 0  # if it wears out
    orders_title: str = ""
    choices: Sequence[OrderChoice] = ()  # none if there is nothing to decide, or it is another's card
    chosen: OrderChoice | None = None
    give: Callable[[str], object] | None = None  # takes the order of one of the choices


def option_card(option: str) -> OptionCard:
    """As anyone may see it, with no standing order."""
    (name, effect), family, uses = option_words(option), family_of(option), OPTIONS[option].uses or 0
    kind = family_name(family)
    if uses and isinstance(OPTIONS[option], Weapon):
        kind += " · " + ngettext("{count} shot", "{count} shots", uses).format(count=uses)
    return OptionCard(option, name, option_icon(option), family, kind, effect, uses)


def new_card(option: str, order: str | None, give: Callable[[str], object]) -> OptionCard:
    """For the person who gets it. Until they give an order, it has the one that a person starts with."""
    if not (choices := order_choices(option)):
        return option_card(option)
    order = order or OPTIONS[option].order_for_people or OPTIONS[option].orders[0]
    chosen = next(each for each in choices if each.order == order)
    return option_card(option)._replace(
        orders_title=_("Standing order"), choices=choices, chosen=chosen, give=give
    )
