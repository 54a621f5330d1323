"""Choosing where a robot comes onto the board, and which way it faces."""

from collections.abc import Callable
from functools import cached_property, partial

import pygame
from pygame import Vector2

from roborally.engine.events import Destroyed, Fate
from roborally.engine.geometry import Direction, Square
from roborally.engine.questions import AskReentry, Choice, Reentry
from roborally.engine.view import View
from roborally.ui.board.camera import ARROWS, Camera
from roborally.ui.board.floor import quarters
from roborally.ui.board.marks import mark
from roborally.ui.board.robots import ASLEEP, Pose, angle_of, paint_headlight, paint_robot
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import columns, cut
from roborally.ui.kit.controls import Control, Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.messages import MessageBox, draw_panel
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, button_face
from roborally.ui.race.context import Show
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import Task, draw_actions, power_switch
from roborally.ui.race.prompts.standing_orders import StandingOrders
from roborally.words import _

TURN_MS = 160
FEW = 24  # squares; outlines on any more would hide the floor
MOVE_KEYS = dict(zip(Direction, (pygame.K_w, pygame.K_d, pygame.K_s, pygame.K_a), strict=True))


class Reentering(Task):
    def __init__(
        self,
        show: Show,
        view: View,
        answer: Callable[[Choice], None],
        orders: StandingOrders,
        question: AskReentry,
    ) -> None:
        super().__init__(show, view, answer, orders)
        self._question = question
        self._places = set(question.places)
        self._squares = list(dict.fromkeys(square for square, _facing in question.places))
        self._square, self._facing = question.places[0]
        self._angle = angle_of(self._facing)  # keeps counting, so that the preview turns the short way
        self._down = False

    @property
    def title(self) -> str:
        return _("Place your robot") if self._question.after == "nothing" else _("Re-enter the race")

    @property
    def draft(self) -> Reentry:
        return Reentry(self._square, self._facing, self._down)

    def filled_in(self) -> str:
        return _("The robot was placed as it was shown.")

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

    def _move(self, toward: Direction) -> None:
        """To the nearest square on that side, straight ahead if there is one."""
        ahead, here = Vector2(Square(0, 0).step(toward)), Vector2(self._square)
        offsets = {square: Vector2(square) - here for square in self._squares}
        if beyond := [square for square, offset in offsets.items() if offset.dot(ahead) > 0]:
            self._choose(
                min(beyond, key=lambda each: (abs(offsets[each].cross(ahead)), offsets[each].length()))
            )

    def _flip(self) -> None:
        self._down = not self._down

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        for square in self._squares:
            if not (rect := ui.points(camera.rect_of(square).clip(camera.frame))):
                continue
            hovered = ui.add(
                Control(f"square:{square.x},{square.y}", rect, partial(self._choose, square), focusable=False)
            )
            if square != self._square and len(self._squares) > FEW and not hovered:
                ui.disc((rect.x + 8, rect.y + 8), 9, theme.GOLD, theme.INK)
            elif square != self._square:
                ui.box(rect.inflate(-4, -4), None, 5, theme.WHITE if hovered else theme.GOLD, 2, dash=5)
        pose = Pose(Vector2(self._square), ui.glide("re-entry", self._angle, TURN_MS))
        center = camera.center_of(pose.place)
        ui.surface.set_clip(camera.frame)
        mark(ui, camera, pose.place, theme.GOLD)
        paint_headlight(ui.surface, center, camera.size, pose)
        paint_robot(ui.surface, self.show.model(self.robot.seat), center, camera.size, pose, not self._down)
        ui.surface.set_clip(None)

    def draw(self, ui: Ui, layout: Layout) -> None:
        self._draw_facings(ui, layout)
        draw_panel(ui, layout.hand, self._message())
        others = self.orders_button()
        if len(self._squares) > 1:
            others.insert(0, Button("next-square", _("Square"), self._next_square, pygame.K_n))
            for toward, key in MOVE_KEYS.items():
                ui.shortcut(key, partial(self._move, toward))
        label = _("Place") if self._question.after == "nothing" else _("Re-enter")
        send = Button("confirm", label, partial(self.answer, self.draft), pygame.K_RETURN, "main")
        down, is_wide = _("Come back powered down"), layout.actions.w >= 300
        switch = power_switch(down if is_wide else _("Power down"), self._flip)
        power, advice = switch if self._question.may_power_down else None, "" if is_wide else down
        draw_actions(ui, self.show, layout.actions, power, self._down, send, *others, advice=advice)

    @cached_property
    def _fate(self) -> Fate | None:
        wrecks = (event for event, _state in reversed(self.show.race.moments) if isinstance(event, Destroyed))
        return next((each.fate for each in wrecks if each.seat == self.robot.seat), None)

    def _downfall(self) -> str:
        return {
            Fate.PIT: _("{name} fell into a pit"),
            Fate.EDGE: _("{name} fell off the board"),
            Fate.DAMAGE: _("{name} took too much damage"),
            None: _("{name} was destroyed"),
        }[self._fate]

    def _message(self) -> MessageBox:
        after, seat = self._question.after, self.robot.seat
        text = _("Click a marked square, or move with W, A, S and D. Then choose a facing.")
        if after == "tag":
            title = _("{name} was tagged")
        elif after == "nothing" and self.view.state.flags:
            title = _("{name} starts at home")
        elif after == "nothing":
            title = _("{name} picks the home")
            text = _("The board that you start on becomes your team’s home.") + " " + text
        elif len(self._squares) > 1:
            title = self._downfall()
            text = _("Your archive square is taken. Click a marked square near it, and choose a facing.")
        else:
            title = self._downfall()
            text = _("You come back on your archive square. Choose a facing, with the arrow keys or a click.")
        return MessageBox(
            title.format(name=self.show.name(seat)), text, icon="archive", color=self.show.color(seat)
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
