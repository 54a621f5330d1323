"""What a robot's Options add to its programming."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from roborally.engine.cards import Card
from roborally.engine.options.programming import Recompile
from roborally.engine.state import Robot
from roborally.presenter.messages import Action, Message, Note, Tone
from roborally.presenter.prompts.program_draft import ProgramDraft
from roborally.presenter.text.options import option_icon, option_words
from roborally.words import _


class OptionControl(NamedTuple):
    """A small button for an Option, which can be lit, and may hold a card or take one."""

    action: Action
    tip: str
    lit: bool = False
    card: Card | None = None
    drop: Callable[[Card], object] | None = None


class OptionControls:
    """The controls of the Options that pair, store or trade cards, and which of them gets the next card."""

    def __init__(self, draft: ProgramDraft) -> None:
        self.asks_to_redraw = False
        self._draft = draft
        self._armed: str | None = None

    @property
    def taker(self) -> str | None:
        """The Option that gets the next card. Once the registers are full, an empty store is next."""
        draft = self._draft
        if self._armed and self._wants_a_card(self._armed):
            return self._armed
        stores = (option for option, _card in draft.question.stores if not draft.card_on(option))
        return next(stores, None) if draft.has_spare_card and not draft.empty else None

    def disarm(self) -> None:
        self._armed = None

    @property
    def is_armed(self) -> bool:
        return self._armed is not None and self.taker == self._armed

    @property
    def note(self) -> Note | None:
        if not (taker := self.taker):
            return None
        if taker in self._draft.question.pairings:
            return Note(_("Pick a turn card to pair"), Tone.GOOD, option_icon(taker))
        text = _("Pick a card for {option}").format(option=option_words(taker).name)
        return Note(text, Tone.GOOD, option_icon(taker))

    def controls(self) -> Iterator[OptionControl]:
        draft, question = self._draft, self._draft.question
        for option in (*question.pairings, *dict(question.stores)):
            if option in question.pairings:
                how = _("Place the move first. Then press this, and pick the turn card.")
            else:
                how = _("Press this, and pick the card.")
            arm = partial(self._arm, option) if self._wants_a_card(option) else None
            control = _control(option, arm, self.taker == option, how)
            yield control._replace(card=draft.card_on(option), drop=partial(self._drop, option))
        for option in question.switches:
            is_on = option in draft.switched_on
            yield _control(option, partial(draft.flip, option), is_on, _("On") if is_on else _("Off"))
        if question.spare:
            yield _control(Recompile.name, self.toggle_redraw, False, _("You are asked first."))

    def toggle_redraw(self) -> None:
        self.asks_to_redraw = not self.asks_to_redraw

    def redraw_question(self, harm: str, redraw: Callable[[], None]) -> Message:
        text = _("You get as many new cards, and cannot go back. It costs 1 damage once all programs are in.")
        actions = (
            Action("keep-hand", _("Keep my hand"), self.toggle_redraw, "main"),
            Action("redraw", _("Trade my hand"), redraw, "danger"),
        )
        return Message(
            _("Trade your hand?"), f"{text} {harm}", actions, option_icon(Recompile.name), Tone.GOOD
        )

    def _wants_a_card(self, option: str) -> bool:
        draft = self._draft
        return any(draft.takes(option, card) for card in draft.question.hand if not draft.uses(card))

    def _arm(self, option: str) -> None:
        self._armed = None if self._armed == option else option

    def _drop(self, option: str, card: Card) -> None:
        self._draft.give(option, card)
        self.disarm()


def held_controls(
    robot: Robot, others: Sequence[OptionControl], read: Callable[[], None]
) -> list[OptionControl]:
    """One for each Option that has none among the others, since it needs no programming."""
    shown, controls = {control.action.icon for control in others}, []
    for held in robot.options:
        if (icon := option_icon(held.name)) not in shown:
            name, description = option_words(held.name)
            controls.append(
                OptionControl(Action(f"held:{held.name}", name, read, icon=icon), f"{name}\n{description}")
            )
    return controls


def _control(option: str, perform: Callable[[], None] | None, lit: bool, how: str) -> OptionControl:
    name, description = option_words(option)
    action = Action(f"option:{option}", name, perform, icon=option_icon(option))
    return OptionControl(action, f"{name}\n{description}\n{how}", lit)
