"""Filling the registers, by click, drag or key."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from roborally.engine.cards import REGISTERS, Card
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskProgram, Choice, Program
from roborally.engine.state import FULL_HAND, Robot
from roborally.table.views import Prompt
from roborally.ui.board.camera import Camera
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Action, Control, Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, focus_ring, keycap
from roborally.ui.race import cards, meanings, plan
from roborally.ui.race.hand import draw_loose_card, draw_lost_card, draw_suggestion_card, hand_places
from roborally.ui.race.layout import Layout
from roborally.ui.race.power import PowerSwitch
from roborally.ui.race.show import Show
from roborally.ui.race.task import Task, draw_actions, power_switch
from roborally.ui.race.tips import explain
from roborally.words import _, ngettext


class Programming(Task):
    secret = True

    def __init__(
        self,
        show: Show,
        robot: Robot,
        answer: Callable[[Choice], None],
        prompt: Prompt,
        question: AskProgram,
        power: PowerSwitch,
    ) -> None:
        super().__init__(show, robot, answer)
        self.question = question
        self.placed: dict[int, Card] = {}  # by register, in the order of placing
        self._prompt = prompt
        self._power = power
        self._wants_suggestion = False
        self._pointed: Card | None = None  # a card in the hand, tried out in the next register
        self._draw_dragged: Action | None = None
        self._preview = lru_cache(16)(partial(preview, prompt.view))

    @property
    def _empty(self) -> list[int]:
        return [register for register in self.question.registers if register not in self.placed]

    @property
    def _resting(self) -> bool:
        return self.question.may_power_down and self._power.on

    @property
    def title(self) -> str:
        if self._resting:
            return _("Sit this round out")
        if not self._empty:
            return _("Confirm your program")
        return _("Fill your last register") if len(self._empty) == 1 else _("Fill your registers")

    def legs(self, tried: Card | None = None) -> list[Leg]:
        if self._resting or not self.show.race.settings.preview:
            return []
        placed = self.placed | ({self._empty[0]: tried} if tried and self._empty else {})
        return self._preview(tuple(placed.get(at, card) for at, card in enumerate(self.robot.registers)))

    def update(self, elapsed_ms: int) -> bool:
        match self.show.race.suggestion:
            case (prompt, Program() as program) if self._wants_suggestion and prompt == self._prompt:
                self._wants_suggestion = False
                suggested = zip(self.question.registers, program.cards, strict=False)
                self.placed = {register: card for register, card in suggested if card}
                if self.question.may_power_down:
                    self._power.on = program.power_down
                return True
        return False

    def _ask_for_suggestion(self) -> None:
        # The step of a prompt can move on while its question stays the same.
        asked = (each for each in self.show.race.prompts if each.question == self.question)
        self._prompt, self._wants_suggestion = next(asked, self._prompt), True
        self.show.table.suggest(self._prompt)

    # Rearranging

    def _register_of(self, card: Card) -> int | None:
        return next((register for register, each in self.placed.items() if each == card), None)

    def _pick(self, card: Card) -> None:
        if card in self.placed.values():
            self._take_back(card)
        elif self._empty:
            self._put(self._empty[0], card)

    def _put(self, register: int, card: Card) -> None:
        """A card already there swaps places with it."""
        source, displaced = self._register_of(card), self.placed.pop(register, None)
        self._take_back(card)
        if source is not None and displaced:
            self.placed[source] = displaced
        self.placed[register], self._wants_suggestion = card, False
        self.show.shell.sounds.play("card")

    def _take_back(self, card: Card) -> None:
        self.placed = {register: each for register, each in self.placed.items() if each != card}

    def _take_back_last(self) -> None:
        if self.placed:
            self.placed.popitem()

    def _shift(self, ui: Ui, register: int, step: int) -> None:
        if register in self.placed and register + step in self.question.registers:
            self._put(register + step, self.placed[register])
            ui.move_focus(f"register:{register + step}")

    def _confirm(self) -> None:
        self._power.settled = self.show.shared
        if self._resting:
            self.answer(Program(power_down=True))
        else:
            self.answer(Program(tuple(self.placed[register] for register in self.question.registers)))

    # Drawing

    @property
    def note(self) -> cards.Note | None:
        return plan.forecast(self.legs()) or (cards.lock_note(self.robot) if self.robot.locked else None)

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        plan.draw_path(ui, camera, self.show, self.robot, self.legs(self._pointed), len(self.legs()))

    def draw(self, ui: Ui, layout: Layout) -> None:
        hand = self._draw_hand(ui, layout)
        slots = self._draw_registers(ui, layout)
        self._draw_actions(ui, layout)
        ui.shortcut(pygame.K_BACKSPACE, self._take_back_last)
        for key, card in enumerate(self.question.hand, 1):
            register = self._register_of(card)
            home = hand[key - 1] if register is None else slots[register]
            ui.shortcut(pygame.K_0 + key, partial(self._pick, card))
            draw_card = partial(
                draw_loose_card, ui, card, home, key if register is None else None, self._resting
            )
            if card == ui.dragged:
                self._draw_dragged = draw_card
            else:
                draw_card()

    def draw_on_top(self, ui: Ui) -> None:
        draw, self._draw_dragged = self._draw_dragged, None
        if draw:
            draw()

    def _draw_hand(self, ui: Ui, layout: Layout) -> list[Rect]:
        panel, hand = layout.hand, self.question.hand
        ui.box(panel)
        ui.add(Control("hand", panel, drop=self._take_back, focusable=False))
        room = panel.right - PAD - GAP - ui.caption(_("Your hand"), (panel.x + PAD, panel.y + 18)).right
        hint = _("Click, drag or press 1–{last}").format(last=len(hand)) if hand else ""
        hint = _("The path ignores other robots") if layout.tray and self.legs() else hint
        ui.text(hint, (panel.right - PAD, panel.y + 18), plain(12), theme.MUTED, "midright", room)
        self._pointed = None
        places = hand_places(layout)
        for place, card in zip(places, hand, strict=False):
            hovered = ui.add(Control(f"card:{card}", place, partial(self._pick, card), cargo=card))
            focus_ring(ui, f"card:{card}", place, cards.CORNER)
            register, label = self._register_of(card), ""
            if register is not None:
                label = (_("Register {number}") if place.w >= 70 else _("In {number}")).format(
                    number=register + 1
                )
            elif ui.dragged is None:
                self._pointed = card if hovered or ui.focus == f"card:{card}" else self._pointed
                explain(ui, self.show, f"card:{card}", place, partial(meanings.of_card, card))
            if label or ui.dragged == card:
                cards.draw_trace(ui, place, card, label, self.show.color(self.robot.seat))
        for place in places[FULL_HAND - self.robot.damage : FULL_HAND]:
            draw_lost_card(ui, place)
        if not layout.tray and (suggest := self._suggest_button(_("Suggest a program"))):
            draw_suggestion_card(ui, places[FULL_HAND], suggest)
        return places

    def _suggest_button(self, label: str) -> Button | None:
        if not self.show.race.settings.suggestions or not self.question.registers:
            return None
        return Button(
            "suggest", label, None if self._wants_suggestion else self._ask_for_suggestion, pygame.K_g
        )

    def _draw_registers(self, ui: Ui, layout: Layout) -> list[Rect]:
        panel, robot, color = layout.registers, self.robot, self.show.color(self.robot.seat)
        following = self._empty[:1]
        colors = [
            color if at in self.placed else theme.GOLD if at in following else None for at in range(REGISTERS)
        ]
        legs = self.legs()
        if legs and plan.is_fatal(legs[-1]):
            colors[len(legs) - 1] = theme.DANGER
        slots = cards.draw_register_panel(ui, panel, layout.card, _("Your registers"), robot, colors)
        if self.placed and panel.w >= 340:
            left = ui.text(
                _("Take back"), (panel.right - PAD, panel.y + 18), plain(12), theme.MUTED, "midright"
            ).x
            keycap(ui, pygame.K_BACKSPACE, (left - GAP, panel.y + 18))
        for register, slot in enumerate(slots):
            if register in self.question.registers:
                self._draw_open_register(ui, slot, register, register in following)
            elif (locked := robot.registers[register]) is not None:
                cards.draw_card(ui, slot, locked, spent=self._resting)
            if card := self.placed.get(register, robot.registers[register]):
                explain(ui, self.show, f"register:{register}", slot, partial(meanings.of_card, card))
            if colors[register] == theme.DANGER:
                ui.box(slot.inflate(6, 8).move(0, 1), None, 10, theme.DANGER, 2)
        if not layout.tray:
            note = self.note or cards.Note(_("One card is played in each phase."))
            cards.draw_note(ui, layout.note, note, _("The path ignores other robots") if legs else "")
        return slots

    def _draw_open_register(self, ui: Ui, slot: Rect, register: int, following: bool) -> None:
        name, card = f"register:{register}", self.placed.get(register)
        control = Control(name, slot, drop=partial(self._put, register), focusable=card is not None)
        if card:
            control.press, control.cargo = partial(self._take_back, card), card
            control.adjust = partial(self._shift, ui, register)
            focus_ring(ui, name, slot, cards.CORNER)
        aimed_at = ui.add(control) and ui.dragged is not None
        cards.draw_empty_register(ui, slot)
        if aimed_at:
            ui.box(slot.inflate(8, 8), None, 10, theme.GOLD, 2)
        elif following:
            ui.box(slot, None, cards.CORNER, theme.GOLD, 2, dash=6)
            ui.sprite("icon-add", (slot.centerx, slot.centery - 10), 20, theme.GOLD)
            ui.text(_("Next"), (slot.centerx, slot.centery + 16), bold(13), theme.GOLD, "center")

    def _draw_actions(self, ui: Ui, layout: Layout) -> None:
        panel, missing = layout.actions, len(self._empty)
        if self._resting:
            confirm = Button("confirm", _("Power down"), self._confirm, pygame.K_RETURN, "main")
        elif missing:
            label = ngettext("{count} register empty", "{count} registers empty", missing).format(
                count=missing
            )
            confirm = Button("confirm", label, None, look="main")
        else:
            confirm = Button("confirm", _("Confirm"), self._confirm, pygame.K_RETURN, "main")
        clear = Button("clear", _("Clear"), self.placed.clear if self.placed else None, pygame.K_DELETE)
        now = power_switch(_("Power down now"), self._power.flip)
        power = now if self.question.may_power_down else self._power.button(self.show, panel)
        suggest = self._suggest_button(_("Suggest")) if layout.tray else None
        draw_actions(ui, self.show, panel, power, self._power.on, confirm, *filter(None, (clear, suggest)))
