"""Options as cards: in the draft, and as one is drawn."""

from collections.abc import Sequence
from functools import partial

from roborally.presenter.messages import Action
from roborally.presenter.prompts.draft import DraftPrompt
from roborally.presenter.prompts.option_cards import OptionCard
from roborally.web.blocks import Block, Card, Choice, Choices
from roborally.web.controls import Controls


def card_block(card: OptionCard, controls: Controls) -> Card:
    orders = [
        controls.button(
            Action(f"card-order:{each.order}", each.label, card.give and partial(card.give, each.order)),
            each == card.chosen,
        )
        for each in card.choices
    ]
    meaning = card.chosen.meaning if card.chosen else ""
    return Card(card.name, card.icon, card.family, card.kind, card.effect, card.orders_title, orders, meaning)


def draft_blocks(prompt: DraftPrompt, controls: Controls) -> Sequence[Block]:
    """A phone has room for one whole card, so the three are tabs over the one that is picked."""
    tabs = []
    for at, (pick, card) in enumerate(prompt.cards().items()):
        action = Action(f"pick:{at}", card.name, partial(prompt.choose, pick), icon=card.icon)
        tabs.append(Choice(controls.button(action, pick in prompt.picked), card.family))
    return Choices("", tabs), card_block(prompt.card, controls)
