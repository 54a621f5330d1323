"""Paints one robot."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from roborally.engine.geometry import Direction
from roborally.table.players import Model
from roborally.ui.board.floor import quarters
from roborally.ui.kit import art
from roborally.ui.kit.sheet import Target
from roborally.ui.kit.theme import WHITE, Color

ASLEEP = "#8a8f9c"
SHADOW = "#00000059"


class Pose(NamedTuple):
    place: Vector2  # in squares
    angle: float  # degrees clockwise from north
    size: float = 1
    opacity: float = 1


def angle_of(facing: Direction) -> int:
    return 90 * quarters(facing)


def ahead(angle: float) -> Vector2:
    return Vector2(0, -1).rotate(angle)


def paint_headlight(surface: Target, center: Vector2, size: int, pose: Pose) -> None:
    _paint(surface, "headlight", None, center + ahead(pose.angle) * size * 0.6, size, pose)


def paint_stand(surface: Target, color: Color, center: Vector2, size: int, pose: Pose) -> None:
    for name, tint in (("stand", color), ("stand-top", None)):
        _paint(surface, name, tint, center, round(size * 1.55), pose)


def paint_robot(surface: Target, model: Model, center: Vector2, size: int, pose: Pose, awake: bool) -> None:
    _paint(surface, f"robot-{model}", SHADOW, center + Vector2(0.04, 0.07) * size, size, pose)
    _paint(surface, f"robot-{model}", None if awake else ASLEEP, center, size, pose)


@lru_cache(128)
def _sprite(name: str, size: int, tint: Color | None, turns: int) -> Surface:
    """Unlike that of plain art, this tint can be translucent."""
    picture = pygame.transform.rotate(art.sprite(name, size), -90 * turns)
    picture.fill(tint or WHITE, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _paint(surface: Target, name: str, tint: Color | None, center: Vector2, size: int, pose: Pose) -> None:
    if pose.angle % 90 or pose.size != 1:
        picture = pygame.transform.rotozoom(_sprite(name, size, tint, 0), -pose.angle, max(0.05, pose.size))
    else:
        picture = _sprite(name, size, tint, int(pose.angle // 90) % 4)
    if pose.opacity < 1:
        picture = art.faded(picture, pose.opacity)
    surface.blit(picture, (round(center.x - picture.width / 2), round(center.y - picture.height / 2)))
