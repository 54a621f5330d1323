"""Answering a question about Options: pick, see what would come of it, and confirm."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect, Vector2

from roborally.engine.geometry import Square
from roborally.engine.lasers import WEAPON
from roborally.engine.options.programming import AbortSwitch, ConditionalProgram
from roborally.engine.orders import EXCHANGE
from roborally.engine.questions import AskOption, Choice, Pick, Picked
from roborally.engine.state import Orders
from roborally.engine.variants.handouts import DRAFT
from roborally.engine.view import View
from roborally.presenter.prompts.option_outcomes import Alternative, Stakes, stakes_of
from roborally.presenter.text.damage import harm
from roborally.presenter.text.events import listed
from roborally.presenter.text.options import option_words
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import mark
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, neighbour
from roborally.ui.race.board import path
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import Task, draw_actions, switch_row
from roborally.ui.race.prompts.chips import Chip, draw_chip
from roborally.ui.race.prompts.standing_orders import StandingOrders, meaning_of
from roborally.ui.race.prompts.tiles import draw_tiles
from roborally.words import _, language


class Deciding(Task):
    keeps_title = True

    def __init__(
        self,
        show: Show,
        view: View,
        answer: Callable[[Choice], None],
        orders: StandingOrders,
        question: AskOption,
    ) -> None:
        super().__init__(show, view, answer, orders)
        self.secret = question.decision in (DRAFT, ConditionalProgram.name)
        if show.shared and not self.secret:
            # The rest of the path would give the program away.
            self.view = replace(view, settings=replace(view.settings, preview=False))
        self._question = question
        self._picks = question.default
        self._targets = list(dict.fromkeys(pick.target for pick in question.picks))  # the one shown is first
        self._for_good = False
        self._worded: dict[object, Stakes] = {}

    @property
    def _stakes(self) -> Stakes:
        if (key := (language(), self._targets[0])) not in self._worded:
            self._worded[key] = stakes_of(self.show, self.view, self._question, self._targets[0])
        return self._worded[key]

    @property
    def _chosen(self) -> list[Alternative]:
        return [each for each in self._stakes.alternatives if each.pick in (self._picks or (None,))]

    @property
    def _standing_answer(self) -> Orders:
        if self._question.decision != EXCHANGE:
            return self._chosen[0].orders
        if self._picks == self._question.default:
            return ((EXCHANGE, "to_survive"),)
        return () if self._picks else ((EXCHANGE, "never"),)

    @property
    def title(self) -> str:
        return self._stakes.title

    @property
    def spot(self) -> Square:
        return self.view.state.robots[
            self.robot.seat if self._targets[0] is None else self._targets[0]
        ].square

    @property
    def draft(self) -> Picked:
        """An answer that is picked may only be being read, so the clock takes the default."""
        return Picked(self._question.default)

    def filled_in(self) -> str:
        default = self._question.default or (None,)
        answer = listed([each.label for each in self._stakes.alternatives if each.pick in default])
        return _("The answer to “{question}” was: {answer}.").format(question=self.title, answer=answer)

    def _confirm(self) -> None:
        self.answer(Picked(self._picks, orders=self._standing_answer if self._for_good else ()))

    def _choose(self, pick: Pick | None) -> None:
        """Where several may be picked, one too many takes the place of the first."""
        others = tuple(each for each in self._picks if each != pick)
        if pick is None:
            self._picks = ()
        elif pick in self._picks and self._question.decision == EXCHANGE:
            self._picks = others
        else:
            self._picks = (*others, pick)[-self._question.most :]
        self._for_good &= bool(self._standing_answer)

    def _step(self, step: int) -> None:
        picks = [each.pick for each in self._stakes.alternatives]
        self._choose(neighbour(picks, self._chosen[0].pick, step))

    def _next_target(self) -> None:
        self._targets.append(self._targets.pop(0))
        self._picks = ()

    def _flip(self) -> None:
        self._for_good = not self._for_good

    # Drawing

    def draw(self, ui: Ui, layout: Layout) -> None:
        question, is_exchange = self._question, self._question.decision == EXCHANGE
        caption = _("At most {count}").format(count=question.most) if is_exchange else _("Choose one")
        # That heading has a name in place of the phase.
        if layout.tray and len(self.show.people) > 1 and self.view.state.phase:
            caption = _("Phase {phase}").format(phase=self.view.state.phase) + " · " + caption
        draw_tiles(
            ui,
            layout.hand,
            caption,
            self._stakes.alternatives,
            self._picks or (None,),
            question.default or (None,),
            self._choose,
        )
        if not is_exchange:
            ui.shortcut(pygame.K_LEFT, partial(self._step, -1))
            ui.shortcut(pygame.K_RIGHT, partial(self._step, 1))
        self._draw_stakes(ui, layout.registers)
        confirm = Button("confirm", _("Confirm"), self._confirm, pygame.K_RETURN, "main")
        other = Button("next-target", _("Target"), self._next_target, pygame.K_n)
        draw_actions(ui, self.show, layout.actions, None, False, confirm, *[other] * (len(self._targets) > 1))
        if question.decision != DRAFT:
            draw_chip(ui, switch_row(layout.actions), self._standing_chip())

    def _standing_chip(self) -> Chip:
        orders = sorted(self._standing_answer, key=lambda each: each[1] == "never")
        never = {EXCHANGE: _("Never give up Options"), WEAPON: _("Always the main laser")}
        label = {
            "never": never.get(self._question.decision, _("Never use this Option")),
            "to_survive": _("From now on, to survive"),
            "oldest": _("Always the oldest"),
        }.get(orders[0][1] if orders else "", _("Always do this"))
        button = Button("for-good", label, self._flip if orders else None, pygame.K_a, icon="icon-option")
        tip = meaning_of(*orders[0]) if orders else _("No standing order gives this answer.")
        return Chip(button, tip, self._for_good)

    def _outcome(self) -> tuple[str, str]:
        """Of what Enter would confirm, wherever the pointer is: a heading and a text."""
        shown, picks = self._chosen[0], self._picks
        if self._question.decision != EXCHANGE:
            return shown.label, shown.outcome
        outcome = harm(self.show.name(self.robot.seat), self.robot, self._question.most - len(picks))
        if len(picks) > 1:
            return _("Give up {count} Options").format(count=len(picks)), outcome
        if picks:
            return _("Give up {option}").format(option=option_words(picks[0].option).name), outcome
        return shown.label, outcome

    def _draw_stakes(self, ui: Ui, panel: Rect) -> None:
        ui.box(panel)
        situation, (heading, outcome) = self._stakes.situation, self._outcome()
        inner = panel.inflate(-2 * GAP, -2 * GAP)
        width = inner.w - PAD

        def height(size: int) -> int:
            return sum(ui.paragraph_height(text, plain(size), width) for text in (situation, outcome))

        size = next((size for size in (16, 15, 14, 13) if height(size) + 48 <= inner.h), 12)
        above = cut(inner, "top", ui.paragraph_height(situation, plain(size), width) + (size - 11) * 3)
        ui.paragraph(situation, above.inflate(-PAD, 0).move(0, size - 12), plain(size), theme.TEXT)
        is_fatal = any(map(path.is_fatal, self._chosen[0].legs))
        ui.box(inner, theme.mix(theme.PANEL, theme.DANGER if is_fatal else theme.GOLD, 0.14), 7)
        inner.inflate_ip(-PAD, min(0, 22 + ui.paragraph_height(outcome, plain(size), width) - inner.h))
        ui.text(heading, cut(inner, "top", 22).midleft, bold(size + 1), theme.GOLD, width=width)
        ui.paragraph(outcome, inner, plain(size), theme.TEXT)

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        robots, legs = self.view.state.robots, self._chosen[0].legs
        ui.surface.set_clip(camera.frame)
        if self._targets[0] is not None:
            mark(ui, camera, self.spot, theme.DANGER)
        for seat, card in self.show.playback.revealed if self._question.decision == AbortSwitch.name else ():
            center = camera.center_of(Vector2(robots[seat].square) + Vector2(0.36, -0.36)) / ui.scale
            ui.box(around(center, 24, 24), theme.TEXT, 5)
            draw_symbol(ui, around(center, 20, 20), card)
        ui.surface.set_clip(None)
        if legs:
            path.draw_path(ui, camera, self.show, robots[legs[0].robot.seat], legs, legs[-1].number)
