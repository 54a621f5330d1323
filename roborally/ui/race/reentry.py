"""Choosing where a destroyed robot comes back, and which way it faces."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskReentry, Choice, Reentry
from roborally.engine.state import Robot
from roborally.ui.board.camera import ARROWS, Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.marks import mark
from roborally.ui.board.robots import ASLEEP, Pose, angle_of, paint_headlight, paint_robot
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.messages import Message, draw_panel
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_face
from roborally.ui.race.layout import Layout
from roborally.ui.race.show import Show
from roborally.ui.race.task import Task, draw_actions, power_switch
from roborally.words import _

TURN_MS = 160


class Reentering(Task):
    def __init__(
        self, show: Show, robot: Robot, answer: Callable[[Choice], None], question: AskReentry
    ) -> None:
        super().__init__(show, robot, answer)
        self._places = question.places
        self._squares = list(dict.fromkeys(square for square, _facing in question.places))
        self._square, self._facing = question.places[0]
        self._angle = angle_of(self._facing)  # keeps counting, so that the preview turns the short way
        self._down = False

    @property
    def title(self) -> str:
        return _("Re-enter the race")

    @property
    def spot(self) -> Square:
        return self._square

    def _face(self, facing: Direction) -> None:
        self._angle += 90 * self._facing.quarters_to(facing)
        self._facing = facing

    def _choose(self, square: Square) -> None:
        """Choosing the same square again turns the robot."""
        first = 1 if square == self._square else 0
        in_turn = (self._facing.turned(first + each) for each in range(4))
        self._face(next(facing for facing in in_turn if (square, facing) in self._places))
        self._square = square

    def _next_square(self) -> None:
        self._choose(self._squares[(self._squares.index(self._square) + 1) % len(self._squares)])

    def _flip(self) -> None:
        self._down = not self._down

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        for square in self._squares:
            rect = ui.points(camera.rect_of(square).clip(camera.frame))
            hovered = ui.add(
                Control(f"square:{square.x},{square.y}", rect, partial(self._choose, square), focusable=False)
            )
            if square != self._square:
                ui.box(rect.inflate(-4, -4), None, 5, theme.WHITE if hovered else theme.GOLD, 2, dash=5)
        pose = Pose(
            Vector2(self._square),
            ui.glide("re-entry", self._angle, TURN_MS),
        )
        center = camera.center_of(pose.place)
        ui.surface.set_clip(camera.frame)
        mark(ui, camera, pose.place, theme.GOLD)
        paint_headlight(ui.surface, center, camera.size, pose)
        paint_robot(ui.surface, self.show.model(self.robot.seat), center, camera.size, pose, not self._down)
        ui.surface.set_clip(None)

    def draw(self, ui: Ui, layout: Layout) -> None:
        self._draw_facings(ui, layout)
        several = len(self._squares) > 1
        if several:
            text = _("Your archive square is taken. Click a marked square near it, and choose a facing.")
        else:
            text = _("You come back on your archive square. Choose a facing, with the arrow keys or a click.")
        title = _("{name} was destroyed").format(name=self.show.name(self.robot.seat))
        draw_panel(
            ui, layout.hand, Message(title, text, icon="archive", color=self.show.color(self.robot.seat))
        )
        send = partial(self.answer, Reentry(self._square, self._facing, self._down))
        others = [Button("next-square", _("Square"), self._next_square, pygame.K_n)] if several else []
        power = power_switch(_("Powered down"), self._flip)
        draw_actions(
            ui,
            self.show,
            layout.actions,
            power,
            self._down,
            Button("confirm", _("Re-enter"), send, pygame.K_RETURN, "main"),
            *others,
        )

    def _draw_facings(self, ui: Ui, layout: Layout) -> None:
        ui.box(layout.registers)
        inner = layout.registers.inflate(-2 * PAD, 0)
        ui.caption(_("Facing"), cut(inner, "top", 36).midleft)
        inner.inflate_ip(0, min(-PAD, 112 - inner.h))
        names = (_("North"), _("East"), _("South"), _("West"))
        for cell, facing, name in zip(columns(inner.move(0, -6), 4, GAP), Direction, names, strict=True):
            action = partial(self._face, facing) if (self._square, facing) in self._places else None
            ink = button_face(ui, cell, Button(f"face:{facing}", name, action, ARROWS[facing]))
            if facing == self._facing:
                ui.box(cell, None, edge=theme.GOLD, line=2.5)
            robot = f"robot-{self.show.model(self.robot.seat)}"
            ui.sprite(
                robot, (cell.centerx, cell.centery - 12), 50, None if action else ASLEEP, quarters(facing)
            )
            ui.text(name, (cell.centerx, cell.bottom - 20), bold(14), ink, "center", cell.w - 4)
