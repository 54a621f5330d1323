"""Small signs on the board, which say who or what is meant."""

import pygame
from pygame import Rect, Vector2
from pygame.typing import Point

from roborally.engine.geometry import Direction
from roborally.ui.board.camera import Camera
from roborally.ui.board.robots import ahead, angle_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import Color

ABOVE, BELOW = Direction.N, Direction.S


def mark(ui: Ui, camera: Camera, place: Point, color: Color) -> None:
    ui.sprite("brackets", camera.center_of(place) / ui.scale, camera.size * 1.14 / ui.scale, color)


def draw_tag(
    ui: Ui, camera: Camera, place: Point, side: Direction, text: str, color: Color, icon: str | None = None
) -> None:
    """A label beside a square, or on its other side where the board ends."""
    center, outward = camera.center_of(place), ahead(angle_of(side))
    if not camera.frame.inflate(camera.size * 1.5, camera.size * 1.5).collidepoint(center):
        return
    if not camera.frame.collidepoint(center + outward * camera.size * 0.8):
        outward = -outward
    size = Vector2(ui.measure(text, bold(12)) + (28 if icon else 12), 18)
    reach = size / 2 + Vector2(camera.size / ui.scale / 2 - 3)
    rect = Rect((0, 0), size).move_to(center=center / ui.scale + reach.elementwise() * outward)
    rect.clamp_ip(ui.points(camera.frame))
    ui.box(rect, color, 9, theme.INK, 1.5)
    if icon:
        ui.sprite(icon, (rect.x + 12, rect.centery), 12, theme.INK)
    ui.text(text, (rect.right - 6, rect.centery), bold(12), theme.INK, "midright")


def point_toward(ui: Ui, camera: Camera, place: Point, number: int) -> None:
    """At the edge of the view, shows the way to a flag that lies beyond it."""
    inner, target = ui.points(camera.frame).inflate(-84, -84), camera.center_of(place) / ui.scale
    center = Vector2(around(target, 1, 1).clamp(inner).center)
    angle = Vector2(0, -1).angle_to(target - center)
    arrow = pygame.transform.rotozoom(
        art.sprite("icon-play", round(22 * ui.scale), theme.GOLD), 90 - angle, 1
    )
    ui.place(arrow, center + Vector2(0, -28).rotate(angle))
    ui.disc(center, 36, theme.GOLD, theme.INK)
    ui.sprite("icon-flag", center - Vector2(6, 0), 15, theme.INK)
    ui.text(str(number), center + Vector2(7, 0), bold(15), theme.INK, "center")
