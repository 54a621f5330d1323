"""Making a program: its path, a bot's suggestion, and confirming it."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import takewhile

import pygame
from msgspec.structs import replace
from pygame import Rect

from roborally.engine.cards import KIND_OF, Card
from roborally.engine.events import Programmed
from roborally.engine.geometry import Square
from roborally.engine.preview import Leg, preview
from roborally.engine.questions import AskProgram, Choice, Program
from roborally.engine.state import EMPTY_REGISTERS, Orders, Pair, Registers
from roborally.engine.variants.moving_flags import MovingFlags
from roborally.presenter.prompts.program_draft import Draft
from roborally.presenter.text.damage import harm_in
from roborally.presenter.text.events import listed
from roborally.table.views import Prompt
from roborally.ui.board.camera import Camera
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.messages import draw_panel
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button
from roborally.ui.race import outlook
from roborally.ui.race.board import path
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import Task, draw_actions, power_switch
from roborally.ui.race.prompts.card_slots import Arranging
from roborally.ui.race.prompts.chips import Chip, draw_chips
from roborally.ui.race.prompts.hand import draw_suggestion_card
from roborally.ui.race.prompts.option_bar import OptionBar, held_chips
from roborally.ui.race.prompts.power_down import PowerSwitch, breaker_note, power_advice
from roborally.ui.race.prompts.standing_orders import StandingOrders
from roborally.ui.race.rehearsal import Rehearsal
from roborally.words import _, ngettext


class Programming(Task):
    secret = True

    def __init__(
        self,
        show: Show,
        prompt: Prompt,
        answer: Callable[[Choice], None],
        orders: StandingOrders,
        question: AskProgram,
        power: PowerSwitch,
    ) -> None:
        super().__init__(show, prompt.view, answer, orders)
        self.question = question
        self._prompt = prompt
        self._power = power
        self._draft = Draft(question)
        self._bar = OptionBar(self._draft)
        self._arranging = Arranging(show, self.robot, self._draft, self._bar)
        self._to_improve: Program | None = None  # as it was when a suggestion was asked for
        self._rehearsal = Rehearsal()
        self._preview = lru_cache(32)(self._run)

    @property
    def placed(self) -> dict[int, Card]:
        return self._draft.placed

    @property
    def registers(self) -> Registers:
        return tuple(self.placed.get(at, card) for at, card in enumerate(self.robot.registers))

    @property
    def _resting(self) -> bool:
        return self.question.may_power_down and self._power.on

    @property
    def draft(self) -> Program:
        return (
            Program(power_down=True, redraw=self.question.redrawn) if self._resting else self._draft.program
        )

    @property
    def title(self) -> str:
        if self._resting:
            return _("Sit this round out")
        if not (empty := self._draft.empty):
            return _("Confirm your program")
        return _("Fill your last register") if len(empty) == 1 else _("Fill your registers")

    def filled_in(self) -> str:
        if self._resting or not (empty := self._draft.empty):
            return super().filled_in()
        cards_in = self._as_programmed()
        names = [
            f"{at + 1} ({cards.card_name(KIND_OF[card])})" if (card := cards_in[at]) else str(at + 1)
            for at in empty
        ]
        text = ngettext(
            "Register {registers} was filled at random.",
            "Registers {registers} were filled at random.",
            len(empty),
        )
        return text.format(registers=listed(names))

    def _as_programmed(self) -> Registers:
        """The table tells once all programs are in, and never to a shared screen."""
        now = self.view.state.round
        for event, state in takewhile(lambda each: each.state.round >= now, reversed(self.show.race.moments)):
            if isinstance(event, Programmed) and (event.seat, state.round) == (self.robot.seat, now):
                return event.registers
        return EMPTY_REGISTERS

    def legs(self, tried: Card | None = None) -> list[Leg]:
        if self._resting or not self.show.race.settings.preview:
            return []
        draft, taker, registers, pairs = self._draft, self._bar.taker, list(self.registers), self._draft.pairs
        if tried and taker and (suited := draft.registers_to_pair(taker, tried)):
            pairs += (Pair(suited[-1], tried, taker),)
        elif tried and draft.empty and not taker:
            registers[draft.empty[0]] = tried
        return self._preview(tuple(registers), pairs, tuple(sorted(draft.switched_on)), self.orders.changes)

    def _run(
        self, registers: Registers, pairs: tuple[Pair, ...], switched_on: tuple[str, ...], _changes: Orders
    ) -> list[Leg]:
        state = self.view.state.with_robot(self.robot.seat, orders=self.orders.followed_by(self.robot).orders)
        return preview(replace(self.view, state=state), registers, pairs, switched_on)

    def update(self, elapsed_ms: int) -> bool:
        if self._to_improve and self._to_improve != self._draft.program:
            self._to_improve = None  # the player has gone on without it
            return True
        match self.show.race.suggestion:
            case (prompt, Program() as program) if self._to_improve and prompt == self._prompt:
                self._to_improve = None
                self._draft.adopt(program)
                self._bar.disarm()
                if self.question.may_power_down:
                    self._power.on = program.power_down
                return True
        return False

    def _ask_for_suggestion(self) -> None:
        # The step of a prompt can move on while its question stays the same.
        asked = (each for each in self.show.race.prompts if each.question == self.question)
        self._prompt, self._to_improve = next(asked, self._prompt), self._draft.program
        self.show.table.suggest(self._prompt)

    def _confirm(self) -> None:
        self._power.settled = self.show.shared
        self.answer(self.draft)

    # Drawing

    @property
    def note(self) -> cards.Note | None:
        if self._bar.is_armed:
            return self._bar.note
        legs = self.legs()
        forecast = path.forecast(legs)
        if forecast and forecast.color == theme.DANGER:
            return forecast
        locks = cards.lock_note(self.robot) if self.robot.locked else None
        return breaker_note(self.robot, legs) or forecast or self._bar.note or locks

    @cached_property
    def _flag_track(self) -> list[Square | None]:
        """That of the next flag, if it is going to move."""
        view, flag = self.view, self.robot.flags
        if not (
            view.settings.preview and MovingFlags.name in view.board.rules and flag < len(view.state.flags)
        ):
            return []
        squares = outlook.flag_ahead(view, flag)
        return [] if set(squares) == {view.state.flags[flag].square} else squares

    def draw_confirmed(self, ui: Ui, camera: Camera) -> None:
        path.draw_path(ui, camera, self.show, self.robot, legs := self.legs(), len(legs))

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        if self._flag_track:
            path.draw_flag_track(ui, camera, self._flag_track)
        legs, tried = self.legs(), self.legs(self._arranging.pointed)
        sure = next((at for at, leg in enumerate(tried) if [leg] != legs[at : at + 1]), len(tried))
        path.draw_path(ui, camera, self.show, self.robot, tried, sure if self._bar.taker else len(legs))

    def draw(self, ui: Ui, layout: Layout) -> None:
        if self._bar.asks_to_redraw:
            cost = harm_in(outlook.own_damage(self.view, 1), self.show.name(self.robot.seat), self.robot)
            redraw = partial(self.answer, Program(redraw=True))
            draw_panel(ui, layout.console, self._bar.redraw_question(cost, redraw))
            return
        legs, spare = self.legs(), self._arranging.draw_hand(ui, layout)
        self._draw_over_hand(
            ui, layout.hand, _("The path ignores other robots") if layout.tray and legs else ""
        )
        if spare and (
            suggest := self._suggest_button(_("Suggest a program") if spare.w >= 70 else _("Suggest"))
        ):
            draw_suggestion_card(ui, spare, suggest)
        fatal = len(legs) - 1 if legs and path.is_fatal(legs[-1]) else None
        self._arranging.draw_registers(ui, layout, fatal, self._resting)
        if not layout.tray:
            note = self.note or cards.Note(_("One card is played in each phase."))
            cards.draw_note(ui, layout.note, note, _("The path ignores other robots") if legs else "")
        self._draw_actions(ui, layout.actions, None if spare else self._suggest_button(_("Suggest")))
        self._arranging.draw_cards(ui, layout, self._resting)

    def look_ahead(self, ui: Ui, layout: Layout, camera: Camera) -> None:
        draft = self._draft
        loose = (card for card in self.question.hand if draft.empty and not draft.uses(card))
        self._rehearsal.offer(ui, draft.program, (partial(self._try, card, layout, camera) for card in loose))

    def _try(self, card: Card, layout: Layout, camera: Camera, ui: Ui) -> None:
        twin = Programming(self.show, self._prompt, self.answer, self.orders, self.question, self._power)
        twin._preview, twin._flag_track = self._preview, self._flag_track
        twin._draft.adopt(self._draft.program)
        twin._draft.put(self._draft.empty[0], card)
        twin.draw(ui, layout)
        twin.draw_on_board(ui, camera)

    def draw_on_top(self, ui: Ui) -> None:
        self._arranging.draw_dragged()
        if self._bar.asks_to_redraw:
            ui.shortcut(pygame.K_ESCAPE, self._bar.toggle_redraw)
        elif self._bar.is_armed:
            ui.shortcut(pygame.K_ESCAPE, self._bar.disarm)

    def _draw_over_hand(self, ui: Ui, panel: Rect, hint: str) -> None:
        row, hand = Rect(panel.x + GAP, panel.y + 4, panel.w - 2 * GAP, 25), self.question.hand
        if self.robot.options:
            tip = _("Standing orders answer for you in mid-round.")
            chips = [*self._bar.chips(), Chip(self.orders.button(), tip)]
            draw_chips(ui, row, chips, held_chips(self.robot, chips, self.orders.open))
            return
        room = panel.right - PAD - GAP - ui.caption(_("Your hand"), (panel.x + PAD, panel.y + 18)).right
        hint = hint or (_("Click, drag or press 1–{last}").format(last=len(hand)) if hand else "")
        ui.text(hint, (panel.right - PAD, panel.y + 18), plain(12), theme.MUTED, "midright", room)

    def _suggest_button(self, label: str) -> Button | None:
        if not self.show.race.settings.suggestions or not self.question.registers:
            return None
        return Button("suggest", label, None if self._to_improve else self._ask_for_suggestion, pygame.K_g)

    def _draw_actions(self, ui: Ui, panel: Rect, suggest: Button | None) -> None:
        draft, missing = self._draft, len(self._draft.empty)
        if self._resting:
            confirm = Button("confirm", _("Power down"), self._confirm, pygame.K_RETURN, "main")
        elif missing:
            label = ngettext("{count} register empty", "{count} registers empty", missing)
            confirm = Button("confirm", label.format(count=missing), None, look="main")
        else:
            confirm = Button("confirm", _("Confirm"), self._confirm, pygame.K_RETURN, "main")
        clear = Button(
            "clear", _("Clear"), draft.clear if draft.placed or draft.stored else None, pygame.K_DELETE
        )
        now = power_switch(_("Power down now"), self._power.flip)
        power = now if self.question.may_power_down else self._power.button(self.show, panel)
        others, advice = filter(None, (clear, suggest)), power_advice(self.robot)
        draw_actions(ui, self.show, panel, power, self._power.on, confirm, *others, advice=advice)
