"""The hand and the registers, between which cards move by click, drag or key."""

from functools import partial

import pygame
from pygame import Rect

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.state import Robot
from roborally.presenter.prompts.program_draft import Draft
from roborally.presenter.text import tooltips
from roborally.presenter.text.options import option_icon, option_words
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import focus_ring, keycap
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.hand import KEYS, draw_loose_card, draw_lost_card, hand_places
from roborally.ui.race.prompts.option_bar import OptionBar
from roborally.ui.race.tips import explain
from roborally.words import _


class Arranging:
    def __init__(self, show: Show, robot: Robot, draft: Draft, bar: OptionBar) -> None:
        self.pointed: Card | None = None  # a card in the hand, to be tried out
        self._show = show
        self._robot = robot
        self._draft = draft
        self._bar = bar
        self._is_one_of_two = any(each.blocks_for is not None for each in show.race.seats)
        self._homes: dict[Card, Rect] = {}
        self._draw_dragged: Action | None = None

    def _pick(self, card: Card) -> None:
        draft, taker = self._draft, self._bar.taker
        if draft.uses(card):
            draft.take_back(card)
        elif taker and draft.takes(taker, card):
            draft.give(taker, card)
            self._bar.disarm()
            self._show.app_state.sounds.play("card")
        elif draft.empty and not taker:
            self._put(draft.empty[0], card)

    def _put(self, register: int, card: Card) -> None:
        self._draft.put(register, card)
        self._show.app_state.sounds.play("card")

    def _pair(self, option: str, register: int, card: Card) -> None:
        self._draft.pair(option, register, card)
        self._bar.disarm()
        self._show.app_state.sounds.play("card")

    def _shift(self, ui: Ui, register: int, step: int) -> None:
        """Past any that is pinned."""
        registers = self._draft.question.registers
        if register in self._draft.placed and 0 <= (at := registers.index(register) + step) < len(registers):
            self._put(registers[at], self._draft.placed[register])
            ui.move_focus(f"register:{registers[at]}")

    def draw_hand(self, ui: Ui, layout: Layout) -> Rect | None:
        """Draws all but the cards, and returns the place that is to spare."""
        hand, damage = self._draft.question.hand, self._robot.damage
        ui.box(layout.hand)
        ui.add(Control("hand", layout.hand, drop=self._draft.take_back, focusable=False))
        places = hand_places(layout, len(hand) + damage)
        self.pointed, self._homes = None, {}
        for place, card in zip(places, hand, strict=False):
            name = f"card:{card}"
            hovered = ui.add(Control(name, place, partial(self._pick, card), cargo=card))
            focus_ring(ui, name, place, cards.CORNER)
            if not self._draft.uses(card):
                self._homes[card] = place
            if self._draft.uses(card) or ui.dragged == card:
                self._draw_trace(ui, place, card)
            elif ui.dragged is None:
                self.pointed = card if hovered or ui.focus == name else self.pointed
                explain(ui, self._show, name, place, partial(tooltips.of_card, card))
        for place in places[len(hand) : len(hand) + damage]:
            draw_lost_card(ui, place)
        return places[-1] if len(places) > len(hand) + damage else None

    def _draw_trace(self, ui: Ui, place: Rect, card: Card) -> None:
        draft, label = self._draft, ""
        pair = next((each for each in draft.pairs if each.card == card), None)
        store = next((option for option, each in draft.stored.items() if each == card), None)
        if (register := pair.register if pair else draft.register_of(card)) is not None:
            label = (_("Register {number}") if place.w >= 70 else _("In {number}")).format(
                number=register + 1
            )
        label = _("Stored") if store else label
        option = pair.option if pair else store
        cards.draw_trace(ui, place, card, label, self._show.color(self._robot.seat), option)

    def draw_registers(self, ui: Ui, layout: Layout, fatal: int | None, spent: bool) -> None:
        """`fatal` is the register in which the robot would be destroyed."""
        show, panel, robot, draft = self._show, layout.registers, self._robot, self._draft
        following = [] if self._bar.taker else draft.empty[:1]
        colors = [
            show.color(robot.seat) if at in draft.placed else theme.GOLD if at in following else None
            for at in range(REGISTERS)
        ]
        if fatal is not None:
            colors[fatal] = theme.DANGER
        slots = cards.draw_register_panel(ui, panel, layout.card, self._whose(), robot, colors)
        if self._is_one_of_two:
            ui.sprite(f"robot-{show.model(robot.seat)}", (panel.right - PAD - 12, panel.y + 18), 26)
        elif draft.placed and panel.w >= 340:
            at = (panel.right - PAD, panel.y + 18)
            left = ui.text(_("Take back"), at, plain(12), theme.MUTED, "midright").x
            keycap(ui, pygame.K_BACKSPACE, (left - GAP, panel.y + 18))
        for register, slot in enumerate(slots):
            if register in draft.question.registers:
                self._draw_open_register(ui, slot, register, register in following)
            elif (locked := robot.registers[register]) is not None:
                cards.draw_card(ui, slot, locked, spent=spent)
            if card := draft.placed.get(register, robot.registers[register]):
                explain(ui, show, f"register:{register}", slot, partial(tooltips.of_card, card))
            if register == fatal:
                ui.box(slot.inflate(6, 8).move(0, 1), None, 10, theme.DANGER, 2)

    def _whose(self) -> str:
        seat = self._robot.seat
        if not self._is_one_of_two:
            return _("Your registers")
        return _("Your racer") if self._show.race.seats[seat].blocks_for is None else _("Your blocker")

    def _draw_open_register(self, ui: Ui, slot: Rect, register: int, following: bool) -> None:
        name, card = f"register:{register}", self._draft.placed.get(register)
        control = Control(name, slot, drop=partial(self._put, register), focusable=card is not None)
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
            ui.text(_("Next"), (slot.centerx, slot.centery + 16), bold(13), theme.GOLD, "center")

    def draw_cards(self, ui: Ui, layout: Layout, spent: bool) -> None:
        draft, taker = self._draft, self._bar.taker
        kept = {draft.card_on(option): option for option, _card in draft.question.stores}
        ui.shortcut(pygame.K_BACKSPACE, draft.take_back_last)
        for key, card in zip(KEYS, draft.question.hand, strict=False):
            ui.shortcut(key, partial(self._pick, card))
            is_loose = not draft.uses(card)
            is_idle = spent or (is_loose and taker is not None and not draft.takes(taker, card))
            home = self._homes.get(card, Rect((0, 0), layout.card))
            shown = (key, is_idle, kept.get(card)) if is_loose else (None, is_idle, None)
            if card == ui.dragged:
                self._draw_dragged = partial(draw_loose_card, ui, card, home, *shown)
            elif card in self._homes:
                draw_loose_card(ui, card, home, *shown)
        if draft.question.pairings or self._robot.pairs:
            self._draw_pairs(ui, cards.register_slots(layout.registers, layout.card))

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
                drop = partial(self._pair, option, register)
                aimed_at = ui.add(Control(f"pair:{register}:{option}", zone, drop=drop, focusable=False))
                ui.box(zone, theme.GOLD if aimed_at else theme.GOOD, 6, theme.INK)
                ui.sprite(option_icon(option), zone.center, 21, theme.INK)

    def draw_dragged(self) -> None:
        draw, self._draw_dragged = self._draw_dragged, None
        if draw:
            draw()
