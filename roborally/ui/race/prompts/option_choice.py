"""A question about Options: its answers as tiles, and what would come of the one that is picked."""

from functools import partial

import pygame
from pygame import Rect, Vector2

from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.path_warnings import is_fatal
from roborally.ui.board.camera import Camera
from roborally.ui.board.marks import mark
from roborally.ui.common.cards import draw_symbol
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.board.path import draw_path
from roborally.ui.race.keys import button_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import PromptPanel, draw_actions, switch_row
from roborally.ui.race.prompts.option_bar import draw_control
from roborally.ui.race.prompts.tiles import draw_tiles


class OptionPanel(PromptPanel):
    """The console and the board's marks for a question about Options."""

    def __init__(self, prompt: OptionPrompt) -> None:
        self._prompt = prompt

    def draw(self, ui: Ui, layout: Layout) -> None:
        prompt = self._prompt
        # With several robots here, a tray's heading has a name in place of the phase.
        caption = prompt.caption(with_phase=layout.tray and len(prompt.context.own_seats) > 1)
        alternatives = prompt.decision.alternatives
        draw_tiles(ui, layout.hand, caption, alternatives, prompt.picked, prompt.default, prompt.choose)
        if not prompt.picks_several:
            ui.shortcut(pygame.K_LEFT, partial(prompt.step, -1))
            ui.shortcut(pygame.K_RIGHT, partial(prompt.step, 1))
        self._draw_outcome(ui, layout.registers)
        draw_actions(ui, prompt.context, layout.actions, None, button_for(prompt.confirm_action()))
        if control := prompt.standing_control():
            draw_control(ui, switch_row(layout.actions), control)

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        prompt, robots = self._prompt, self._prompt.view.state.robots
        ui.surface.set_clip(camera.frame)
        if prompt.target is not None:
            mark(ui, camera, prompt.spot, theme.DANGER)
        if prompt.square:
            mark(ui, camera, prompt.square, theme.GOLD)
        for seat, card in prompt.cards_on_board:
            center = camera.center_of(Vector2(robots[seat].square) + Vector2(0.36, -0.36)) / ui.scale
            ui.box(around(center, 24, 24), theme.TEXT, 5)
            draw_symbol(ui, around(center, 20, 20), card)
        ui.surface.set_clip(None)
        if legs := prompt.legs:
            draw_path(ui, camera, prompt.context, robots[legs[0].robot.seat], legs, legs[-1].number)

    def _draw_outcome(self, ui: Ui, panel: Rect) -> None:
        ui.box(panel)
        situation, (heading, outcome) = self._prompt.decision.situation, self._prompt.outcome()
        inner = panel.inflate(-2 * GAP, -2 * GAP)
        width = inner.w - PAD

        def height(size: int) -> int:
            return sum(ui.paragraph_height(text, plain(size), width) for text in (situation, outcome))

        size = next((size for size in (16, 15, 14, 13) if height(size) + 48 <= inner.h), 12)
        above = cut(inner, "top", ui.paragraph_height(situation, plain(size), width) + (size - 11) * 3)
        ui.paragraph(situation, above.inflate(-PAD, 0).move(0, size - 12), plain(size), theme.TEXT)
        color = theme.DANGER if any(map(is_fatal, self._prompt.legs)) else theme.GOLD
        ui.box(inner, theme.mix(theme.PANEL, color, 0.14), 7)
        inner.inflate_ip(-PAD, min(0, 22 + ui.paragraph_height(outcome, plain(size), width) - inner.h))
        ui.text(heading, cut(inner, "top", 22).midleft, bold(size + 1), theme.GOLD, width=width)
        ui.paragraph(outcome, inner, plain(size), theme.TEXT)
