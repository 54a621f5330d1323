"""Small signs on the board, which say who or what is meant."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2
from pygame.typing import Point

from roborally.engine.geometry import Direction
from roborally.ui.board.camera import COMFORTABLE, Camera
from roborally.ui.board.robots import ahead, angle_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.theme import Color

ABOVE, BELOW = Direction.N, Direction.S


def mark(ui: Ui, camera: Camera, place: Point, color: Color) -> None:
    ui.sprite("brackets", camera.center_of(place) / ui.scale, camera.size * 1.14 / ui.scale, color)


def frame(ui: Ui, camera: Camera, place: Point, color: Color, label: str, taken: Sequence[Rect]) -> None:
    """The label stays on the square, and is left out where it finds no room."""
    square = ui.points(camera.rect_of(place))
    ui.box(square.inflate(2, 2), None, 6, color, 2.5)
    tab = around((square.centerx, square.bottom - 5), ui.measure(label, bold(12)) + 6, 13)
    fits = square.h >= COMFORTABLE and tab.w <= square.w + 6 and tab.inflate(0, 4).collidelist(taken) < 0
    if label and fits:
        ui.box(tab, color, 4)
        ui.text(label, tab.center, bold(12), theme.INK, "center")


class Tag(NamedTuple):
    """A label beside a square, or on its other side where the board ends."""

    place: Point
    side: Direction
    text: str
    color: Color
    icon: str | None = None


def draw_tag(
    ui: Ui, camera: Camera, place: Point, side: Direction, text: str, color: Color, icon: str | None = None
) -> None:
    paint_tags(ui, lay_out_tags(ui, camera, [Tag(place, side, text, color, icon)]))


def lay_out_tags(
    ui: Ui, camera: Camera, tags: Iterable[Tag], taken: Sequence[tuple[Rect, Tag]] = ()
) -> list[tuple[Rect, Tag]]:
    """Places each tag clear of those before it. One with no room, or out of view, is left out."""
    laid: list[tuple[Rect, Tag]] = []
    for tag in tags:
        others = [rect for rect, _tag in (*taken, *laid)]
        free = (rect for rect in _places(ui, camera, tag) if rect.collidelist(others) < 0)
        laid += [(rect, tag) for rect in islice(free, 1)]
    return laid


def _places(ui: Ui, camera: Camera, tag: Tag) -> Iterator[Rect]:
    center, outward = camera.center_of(tag.place), ahead(angle_of(tag.side))
    if not camera.frame.inflate(camera.size * 1.5, camera.size * 1.5).collidepoint(center):
        return
    if not camera.frame.collidepoint(center + outward * camera.size * 0.8):
        outward = -outward
    size = Vector2(ui.measure(tag.text, bold(12)) + (28 if tag.icon else 12), 18)
    for way, beyond in ((outward, 0), (outward, 19), (-outward, 0)):
        reach = size / 2 + Vector2(camera.size / ui.scale / 2 - 3 + beyond)
        rect = Rect((0, 0), size).move_to(center=center / ui.scale + reach.elementwise() * way)
        yield rect.clamp(ui.points(camera.frame))


def paint_tags(ui: Ui, laid: Iterable[tuple[Rect, Tag]]) -> None:
    for rect, tag in laid:
        ui.box(rect, tag.color, 9, theme.INK, 1.5)
        if tag.icon:
            ui.sprite(tag.icon, (rect.x + 12, rect.centery), 12, theme.INK)
        ui.text(tag.text, (rect.right - 6, rect.centery), bold(12), theme.INK, "midright")


def point_toward(ui: Ui, camera: Camera, place: Point, icon: str, number: int) -> None:
    """At the edge of the view, shows the way to a goal that lies beyond it. 0 is no number."""
    inner, target = ui.points(camera.frame).inflate(-84, -84), camera.center_of(place) / ui.scale
    center = Vector2(around(target, 1, 1).clamp(inner).center)
    angle = Vector2(0, -1).angle_to(target - center)
    arrow = pygame.transform.rotozoom(
        art.sprite("icon-play", round(22 * ui.scale), theme.GOLD), 90 - angle, 1
    )
    ui.place(arrow, center + Vector2(0, -28).rotate(angle))
    ui.disc(center, 36, theme.GOLD, theme.INK)
    ui.sprite(icon, center - Vector2(6 if number else 0, 0), 15 if number else 20, theme.INK)
    ui.text(str(number or ""), center + Vector2(7, 0), bold(15), theme.INK, "center")
