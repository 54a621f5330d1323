"""What a robot's Options add to its programming: a chip for each, over the hand."""

from collections.abc import Iterator, Sequence
from functools import partial

import pygame

from roborally.engine.cards import Card
from roborally.engine.options.programming import Recompile
from roborally.engine.state import Robot
from roborally.presenter.prompts.program_draft import Draft
from roborally.presenter.text.options import option_icon, option_words
from roborally.ui.common.cards import Note
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.ui.race.prompts.chips import Chip
from roborally.words import _

KEYS = {
    "crab_legs": pygame.K_c,
    "dual_processor": pygame.K_d,
    "flywheel": pygame.K_f,
    "conditional_program": pygame.K_v,
    "gyroscopic_stabilizer": pygame.K_y,
    "recompile": pygame.K_n,
}


class OptionBar:
    def __init__(self, draft: Draft) -> None:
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
            return Note(_("Pick a turn card to pair"), theme.GOOD, option_icon(taker))
        text = _("Pick a card for {option}").format(option=option_words(taker).name)
        return Note(text, theme.GOOD, option_icon(taker))

    def chips(self) -> Iterator[Chip]:
        draft, question = self._draft, self._draft.question
        for option in (*question.pairings, *dict(question.stores)):
            if option in question.pairings:
                how = _("Place the move first. Then press this, and pick the turn card.")
            else:
                how = _("Press this, and pick the card.")
            arm = partial(self._arm, option) if self._wants_a_card(option) else None
            chip = _chip(option, arm, self.taker == option, how)
            yield chip._replace(card=draft.card_on(option), drop=partial(self._drop, option))
        for option in question.switches:
            is_on = option in draft.switched_on
            yield _chip(option, partial(draft.flip, option), is_on, _("On") if is_on else _("Off"))
        if question.spare:
            yield _chip(Recompile.name, self.toggle_redraw, False, _("You are asked first."))

    def toggle_redraw(self) -> None:
        self.asks_to_redraw = not self.asks_to_redraw

    def redraw_question(self, harm: str, redraw: Action) -> MessageBox:
        text = _("You get as many new cards, and cannot go back. It costs 1 damage once all programs are in.")
        buttons = (
            Button("keep-hand", _("Keep my hand"), self.toggle_redraw, pygame.K_RETURN, "main"),
            Button("redraw", _("Trade my hand"), redraw, pygame.K_SPACE, "danger"),
        )
        return MessageBox(
            _("Trade your hand?"), f"{text} {harm}", buttons, option_icon(Recompile.name), theme.GOOD
        )

    def _wants_a_card(self, option: str) -> bool:
        draft = self._draft
        return any(draft.takes(option, card) for card in draft.question.hand if not draft.uses(card))

    def _arm(self, option: str) -> None:
        self._armed = None if self._armed == option else option

    def _drop(self, option: str, card: Card) -> None:
        self._draft.give(option, card)
        self.disarm()


def held_chips(robot: Robot, others: Sequence[Chip], read: Action) -> list[Chip]:
    """One for each Option that has none among the others, since it needs no programming."""
    shown, chips = {chip.button.icon for chip in others}, []
    for held in robot.options:
        if (icon := option_icon(held.name)) not in shown:
            name, description = option_words(held.name)
            chips.append(Chip(Button(f"held:{held.name}", name, read, icon=icon), f"{name}\n{description}"))
    return chips


def _chip(option: str, action: Action | None, lit: bool, how: str) -> Chip:
    name, description = option_words(option)
    button = Button(f"option:{option}", name, action, KEYS.get(option), icon=option_icon(option))
    return Chip(button, f"{name}\n{description}\n{how}", lit)
