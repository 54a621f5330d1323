"""A clock, as a ring that runs down."""

from functools import lru_cache
from math import tau

import pygame
from pygame import Rect, Surface, Vector2

from roborally.presenter.panels.clocks import ClockFace
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold

RING, SMOOTHING = 48, 3


def draw_timer(ui: Ui, panel: Rect, face: ClockFace) -> None:
    """With the robot of whoever it times."""
    clock, is_urgent = face.clock, face.is_urgent
    color = color_of_clock(face)
    ui.box(panel, theme.mix(theme.PANEL, theme.DANGER, 0.25 * is_urgent), edge=color if is_urgent else None)
    ui.place(ring(round(RING * ui.scale), min(1, clock.seconds / clock.total), color), panel.center)
    ui.text(str(clock.seconds), panel.center, bold(22 if is_urgent else 18), theme.TEXT, "center", RING - 14)
    ui.sprite(f"robot-{face.model}", (panel.right - 12, panel.bottom - 12), 22)
    if not clock.running:
        ui.sprite("icon-pause", (panel.x + 9, panel.bottom - 10), 10, theme.MUTED)
    ui.explain(panel, face.tip)


def color_of_clock(face: ClockFace) -> theme.Color:
    return theme.DANGER if face.is_urgent else theme.GOLD if face.clock.running else theme.MUTED


@lru_cache(4)
def ring(pixels: int, share: float, color: theme.Color) -> Surface:
    radius = pixels * SMOOTHING // 2
    picture, middle = Surface((2 * radius, 2 * radius), pygame.SRCALPHA), Vector2(radius)
    pygame.draw.circle(picture, theme.LINE, middle, radius, radius // 6)
    rays = [Vector2(0, -radius).rotate_rad(tau * share * step / 48) for step in range(49)]
    outline = [*(middle + ray for ray in rays), *(middle + ray * 5 / 6 for ray in reversed(rays))]
    pygame.draw.polygon(picture, color, outline)
    return pygame.transform.smoothscale(picture, (pixels, pixels))
