"""The hand and the registers, between which cards move by click, drag or key."""

from functools import partial

import pygame
from pygame import Rect

from roborally.engine.cards import REGISTERS, Card
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.text import tooltips
from roborally.presenter.text.labels import labels
from roborally.presenter.text.options import option_icon, option_words
from roborally.ui.common import cards
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import focus_ring, keycap
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.hand import KEYS, draw_loose_card, draw_lost_card, hand_places
from roborally.ui.race.tips import explain


class CardSlots:
    """The places where one frame's cards lie. The places are drawn first, and the cards over them."""

    def __init__(self, prompt: ProgramPrompt) -> None:
        self.pointed: Card | None = None  # a card in the hand, to be tried out
        self._prompt, self._draft, self._robot = prompt, prompt.cards, prompt.robot
        self._model = prompt.context.model(prompt.robot.seat)
        self._homes: dict[Card, Rect] = {}
        self._draw_dragged: Action | None = None

    def draw_hand(self, ui: Ui, layout: Layout) -> Rect | None:
        """Returns the place that is to spare, if there is one."""
        prompt, hand, damage = self._prompt, self._draft.question.hand, self._robot.damage
        ui.box(layout.hand)
        ui.add(Control("hand", layout.hand, drop=self._draft.take_back, focusable=False))
        places = hand_places(layout, len(hand) + damage)
        for place, card in zip(places, hand, strict=False):
            name = f"card:{card}"
            hovered = ui.add(Control(name, place, partial(prompt.pick, card), cargo=card))
            focus_ring(ui, name, place, cards.CORNER)
            if not self._draft.uses(card):
                self._homes[card] = place
            if self._draft.uses(card) or ui.dragged == card:
                label, option = prompt.whereabouts(card, short=place.w < cards.ROOMY)
                ui.reuse(cards.draw_vacated_place, place, card, label, color_of(self._model), option)
            elif ui.dragged is None:
                self.pointed = card if hovered or ui.focus == name else self.pointed
                explain(ui, prompt.context, name, place, partial(tooltips.of_card, card))
        for place in places[len(hand) : len(hand) + damage]:
            ui.reuse(draw_lost_card, place)
        return places[-1] if len(places) > len(hand) + damage else None

    def draw_registers(self, ui: Ui, layout: Layout) -> None:
        prompt, panel, robot, draft = self._prompt, layout.registers, self._robot, self._draft
        following, fatal = prompt.next_register, prompt.fatal_register
        colors = [
            color_of(self._model) if at in draft.placed else theme.GOLD if at == following else None
            for at in range(REGISTERS)
        ]
        if fatal is not None:
            colors[fatal] = theme.DANGER
        slots = cards.draw_register_panel(ui, panel, layout.card, prompt.registers_title, robot, colors)
        if prompt.is_one_of_two:
            ui.sprite(f"robot-{self._model}", (panel.right - PAD - 12, panel.y + 18), 26)
        elif draft.placed and panel.w >= 340:
            at = (panel.right - PAD, panel.y + 18)
            left = ui.text(labels().take_back, at, plain(12), theme.MUTED, "midright").x
            keycap(ui, pygame.K_BACKSPACE, (left - GAP, panel.y + 18))
        for register, (slot, card) in enumerate(zip(slots, prompt.registers, strict=True)):
            if register in draft.question.registers:
                self._draw_open_register(ui, slot, register, register == following)
            elif card is not None:
                cards.draw_card(ui, slot, card, spent=prompt.sits_out)
            if card:
                explain(ui, prompt.context, f"register:{register}", slot, partial(tooltips.of_card, card))
            if register == fatal:
                cards.draw_outline(ui, slot, theme.DANGER)

    def draw_cards(self, ui: Ui, layout: Layout) -> None:
        prompt, draft = self._prompt, self._draft
        kept = {draft.card_on(option): option for option, _card in draft.question.stores}
        ui.shortcut(pygame.K_BACKSPACE, draft.take_back_last)
        for key, card in zip(KEYS, draft.question.hand, strict=False):
            ui.shortcut(key, partial(prompt.pick, card))
            home, is_idle = self._homes.get(card, Rect((0, 0), layout.card)), prompt.is_idle(card)
            shown = (None, is_idle, None) if draft.uses(card) else (key, is_idle, kept.get(card))
            if card == ui.dragged:
                self._draw_dragged = partial(draw_loose_card, ui, card, home, *shown)
            elif card in self._homes:
                draw_loose_card(ui, card, home, *shown)
        self._draw_pairs(ui, cards.register_slots(layout.registers, layout.card))

    def draw_dragged(self) -> None:
        if self._draw_dragged:
            self._draw_dragged()

    def _draw_open_register(self, ui: Ui, slot: Rect, register: int, following: bool) -> None:
        name, card = f"register:{register}", self._draft.placed.get(register)
        control = Control(name, slot, drop=partial(self._prompt.put, register), focusable=card is not None)
        if card:
            control.press, control.cargo = partial(self._draft.take_back, card), card
            control.adjust = partial(self._shift, ui, register)
            focus_ring(ui, name, slot, cards.CORNER)
            self._homes[card] = slot
        aimed_at = ui.add(control) and ui.dragged is not None
        cards.draw_empty_register(ui, slot)
        if aimed_at:
            ui.box(slot.inflate(8, 8), None, 10, theme.GOLD, 2)
        elif following:
            ui.box(slot, None, cards.CORNER, theme.GOLD, 2, dash=6)
            ui.sprite("icon-add", (slot.centerx, slot.centery - 10), 20, theme.GOLD)
            ui.text(labels().next_register, (slot.centerx, slot.centery + 16), bold(13), theme.GOLD, "center")

    def _shift(self, ui: Ui, register: int, step: int) -> None:
        if (moved_to := self._prompt.shift(register, step)) is not None:
            ui.move_focus(f"register:{moved_to}")

    def _draw_pairs(self, ui: Ui, slots: list[Rect]) -> None:
        draft = self._draft
        for pair in (*self._robot.pairs, *draft.pairs):
            cards.draw_pair(ui, slots[pair.register], pair)
            ui.explain(slots[pair.register], "\n".join(option_words(pair.option)))
        if not (turn := ui.dragged):
            return
        for register, slot in enumerate(slots):
            ways = [
                each for each in draft.question.pairings if register in draft.registers_to_pair(each, turn)
            ]
            foot = Rect(slot.x, slot.bottom - 32, slot.w, 34)
            for zone, option in zip(columns(foot, len(ways) or 1, 2), ways, strict=False):
                drop = partial(self._prompt.pair, option, register)
                aimed_at = ui.add(Control(f"pair:{register}:{option}", zone, drop=drop, focusable=False))
                ui.box(zone, theme.GOLD if aimed_at else theme.GOOD, 6, theme.INK)
                ui.sprite(option_icon(option), zone.center, 21, theme.INK)
