"""Choosing where a robot comes onto the board, and which way it faces."""

from functools import partial

import pygame
from pygame import Vector2

from roborally.engine.geometry import Direction
from roborally.presenter.prompts.reentry import ReentryPrompt
from roborally.presenter.text.labels import labels
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.marks import mark
from roborally.ui.board.robots import ASLEEP, Pose, paint_headlight, paint_robot
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.messages import draw_panel
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import button_face
from roborally.ui.race.keys import box_for, button_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import WIDE, PromptPanel, draw_actions

TURN_MS = 160
FEW = 24  # squares; outlines on any more would hide the floor
MOVE_KEYS = dict(zip(Direction, (pygame.K_w, pygame.K_d, pygame.K_s, pygame.K_a), strict=True))


class ReentryPanel(PromptPanel):
    """The four facings in the console, and the free squares and the robot on the board."""

    def __init__(self, prompt: ReentryPrompt) -> None:
        self._prompt = prompt
        self._model = prompt.context.model(prompt.robot.seat)

    def draw(self, ui: Ui, layout: Layout) -> None:
        prompt, switch = self._prompt, self._prompt.switch()
        self._draw_facings(ui, layout)
        draw_panel(ui, layout.hand, box_for(prompt.message()))
        for toward, key in MOVE_KEYS.items() if len(prompt.squares) > 1 else ():
            ui.shortcut(key, partial(prompt.move, toward))
        if switch and switch.flip and layout.actions.w < WIDE:
            switch = switch._replace(advice=switch.label)  # the short label alone could mislead
        buttons = map(button_for, (prompt.confirm_action(), *prompt.other_actions()))
        draw_actions(ui, prompt.context, layout.actions, switch, *buttons)

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        prompt = self._prompt
        for square in prompt.squares:
            if not (rect := ui.points(camera.rect_of(square).clip(camera.frame))):
                continue
            hovered = ui.add(
                Control(
                    f"square:{square.x},{square.y}", rect, partial(prompt.choose, square), focusable=False
                )
            )
            if square != prompt.square and len(prompt.squares) > FEW and not hovered:
                ui.disc((rect.x + 8, rect.y + 8), 9, theme.GOLD, theme.INK)
            elif square != prompt.square:
                ui.box(rect.inflate(-4, -4), None, 5, theme.WHITE if hovered else theme.GOLD, 2, dash=5)
        pose = Pose(Vector2(prompt.square), ui.glide("re-entry", 90 * prompt.quarter_turns, TURN_MS))
        center = camera.center_of(pose.place)
        ui.surface.set_clip(camera.frame)
        mark(ui, camera, pose.place, theme.GOLD)
        paint_headlight(ui.surface, center, camera.size, pose)
        paint_robot(ui.surface, self._model, center, camera.size, pose, not prompt.powers_down)
        ui.surface.set_clip(None)

    def _draw_facings(self, ui: Ui, layout: Layout) -> None:
        ui.box(layout.registers)
        inner = layout.registers.inflate(-2 * PAD, 0)
        ui.caption(labels().facing, cut(inner, "top", 36).midleft)
        inner.inflate_ip(0, min(-PAD, 112 - inner.h))
        cells = columns(inner.move(0, -6), 4, GAP)
        for cell, (facing, action) in zip(cells, self._prompt.facing_actions().items(), strict=True):
            ink = button_face(ui, cell, button_for(action))
            if facing == self._prompt.facing:
                ui.box(cell, None, edge=theme.GOLD, line=2.5)
            tint = None if action.perform else ASLEEP
            ui.sprite(f"robot-{self._model}", (cell.centerx, cell.centery - 12), 50, tint, quarters(facing))
            ui.text(action.label, (cell.centerx, cell.bottom - 20), bold(14), ink, "center", cell.w - 4)
