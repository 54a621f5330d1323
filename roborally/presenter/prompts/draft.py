"""The draft before the start: three Options as cards, of which one is kept."""

from dataclasses import replace
from functools import partial

from roborally.engine.questions import AskOption, Pick
from roborally.presenter.messages import Action
from roborally.presenter.prompts.base import Asking
from roborally.presenter.prompts.option_cards import OptionCard, new_card
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.words import _


class DraftPrompt(OptionPrompt):
    """Each card has a standing order to set. Only that of the card that is kept is given."""

    def __init__(self, asking: Asking, question: AskOption) -> None:
        super().__init__(asking, question)
        self._card_orders: dict[Pick, str] = {}

    def cards(self) -> dict[Pick, OptionCard]:
        return {
            pick: new_card(pick.option, self._card_orders.get(pick), partial(self._give, pick))
            for pick in self._question.picks
        }

    def confirm(self) -> None:
        [kept] = self._picks
        if kept in self._card_orders:
            self.orders.give(kept.option, self._card_orders[kept])
        super().confirm()

    def confirm_action(self) -> Action:
        return replace(super().confirm_action(), label=_("Keep {option}").format(option=self.card.name))

    @property
    def card(self) -> OptionCard:
        """The one that is picked."""
        return self.cards()[self._picks[0]]

    def next_order_action(self) -> Action:
        card, perform = self.card, None
        if card.chosen:
            following = card.choices[(card.choices.index(card.chosen) + 1) % len(card.choices)]
            perform = partial(self._give, self._picks[0], following.order)
        return Action("orders", _("Change its order"), perform)

    def _give(self, pick: Pick, order: str) -> None:
        self.choose(pick)
        self._card_orders[pick] = order
