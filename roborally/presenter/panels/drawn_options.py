"""The Options that the robots at this screen have just drawn, shown one card at a time."""

from functools import partial
from typing import NamedTuple

from roborally.engine.events import PhaseBegan
from roborally.engine.option_events import OptionDrawn
from roborally.engine.race import Moment
from roborally.engine.reasons import AtStart
from roborally.engine.variants.handouts import OptionDraft, StartingOption
from roborally.presenter.context import RaceContext
from roborally.presenter.messages import Action
from roborally.presenter.prompts.option_cards import OptionCard, new_card
from roborally.presenter.prompts.queue import PromptQueue
from roborally.words import _


class DrawnOption(NamedTuple):
    title: str
    card: OptionCard
    dismiss: Action


class DrawnOptions:
    """A card holds nothing up. It stays until it is dismissed, or the next round begins to move."""

    def __init__(self, context: RaceContext, prompts: PromptQueue) -> None:
        self._context = context
        self._prompts = prompts
        self._unread: list[OptionDrawn] = []

    def hear(self, moment: Moment) -> None:
        event, rules = moment.event, self._context.race.board.rules
        if isinstance(event, PhaseBegan):
            self._unread.clear()
        elif isinstance(event, OptionDrawn) and event.seat in self._context.own_seats:
            only_drafts = OptionDraft.name in rules and StartingOption.name not in rules
            if not (only_drafts and isinstance(moment.reason, AtStart)):  # which has been read already
                self._unread.append(event)

    def current(self) -> DrawnOption | None:
        if not self._unread:
            return None
        context, drawn = self._context, self._unread[0]
        orders, robot = self._prompts.orders_of(drawn.seat), context.state.robots[drawn.seat]
        order = dict((*robot.orders, *orders.changes)).get(drawn.option)
        title = _("You drew an Option") if len(context.own_seats) == 1 else _("{name} drew an Option")
        return DrawnOption(
            title.format(name=context.name(drawn.seat)),
            new_card(drawn.option, order, partial(orders.give, drawn.option)),
            Action("dismiss-option", _("OK"), partial(self._dismiss, drawn)),
        )

    def _dismiss(self, drawn: OptionDrawn) -> None:
        self._unread = [each for each in self._unread if each != drawn]
