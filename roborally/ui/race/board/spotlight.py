"""A highlight on the board: the rest is dimmed, and its words stand clear of what they are about."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from roborally.presenter.panels.highlights import Highlight
from roborally.ui.board.camera import Camera
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.canvas import around, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold, plain
from roborally.ui.kit.sheet import Bounds
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import button_width, draw_button
from roborally.ui.race.keys import button_for

DIMMING = {"flag": 70}  # of 255; there are several flags in a round
USUAL_DIMMING = 120
FADE = 0.08  # of a highlight, at each end
RAY_ANGLE, RAY_STEPS = 22.5, 8  # from one ray to the next
POOL_SQUARES = 4.4  # across a pool of light, with its soft edge


def draw_rays(ui: Ui, camera: Camera, highlight: Highlight) -> None:
    """Under the robots."""
    if highlight.kind in ("flag", "home", "win"):
        size = camera.size * (3 if highlight.kind == "flag" else 4)
        opacity = min(RAY_STEPS, round(6 * RAY_STEPS * min(highlight.progress, 1 - highlight.progress)))
        picture = _rays(size, int(2 * RAY_STEPS * highlight.progress) % RAY_STEPS, opacity)
        for square in highlight.squares:
            ui.place(picture, camera.center_of(square) / ui.scale)


@lru_cache(16)
def _rays(size: int, turned: int, opacity: int) -> Surface:
    """They turn and fade in steps, so that most frames need not paint them."""
    rays = pygame.transform.rotate(art.sprite("sunburst", size, theme.GOLD), -RAY_ANGLE * turned / RAY_STEPS)
    return art.faded(rays.subsurface(around(rays.get_rect().center, size, size)), opacity / RAY_STEPS)


def dim_the_rest(ui: Ui, camera: Camera, highlight: Highlight) -> None:
    """It fades in one step, since each costs a painting of the whole board."""
    dimming = DIMMING.get(highlight.kind, USUAL_DIMMING)
    if not FADE < highlight.progress < 1 - FADE:
        dimming //= 2
    lit = (camera.center_of(square) - Vector2(camera.frame.topleft) for square in highlight.squares)
    pools = tuple((round(x), round(y)) for x, y in lit)
    ui.surface.blit(
        _shade(camera.frame.size, pools, round(camera.size * POOL_SQUARES), dimming), camera.frame
    )


@lru_cache(2)
def _shade(size: tuple[int, int], pools: tuple[tuple[int, int], ...], across: int, dimming: int) -> Surface:
    shade, pool = Surface(size, pygame.SRCALPHA), art.sprite("spotlight", across)
    shade.fill((0, 0, 0, dimming))
    for center in pools:
        shade.blit(pool, pool.get_rect(center=center), special_flags=pygame.BLEND_RGBA_SUB)
    return shade


def draw_words(ui: Ui, camera: Camera, highlight: Highlight, clear_of: Sequence[Rect]) -> None:
    """`clear_of` is in points."""
    if not highlight.title:
        return
    frame, color = ui.points(camera.frame).inflate(-GAP, -GAP), color_of(highlight.tone)
    title, small = bold(26 if highlight.kind == "win" else 18), plain(14)
    skip = button_for(highlight.skip) if highlight.skip else None
    icon, extra = 2 * title.size, button_width(ui, skip) + GAP if skip else 0
    margins = icon + GAP + extra + 2 * PAD
    width = min(frame.w - margins, max(ui.measure(highlight.title, title), ui.measure(highlight.text, small)))
    heights = (
        ui.paragraph_height(highlight.title, title, width),
        ui.paragraph_height(highlight.text, small, width),
    )
    size = (width + margins, max(icon, sum(heights)) + 2 * GAP)
    follows = highlight.squares and highlight.kind != "tour"  # whose button must stay where it is
    near = ui.points(camera.rect_of(highlight.squares[-1])).centery if follows else frame.centery
    plate = _best_place(tuple(frame), size, near, tuple(map(tuple, clear_of)))
    ui.box(plate, theme.INK, 12, color, 2)
    inner = plate.inflate(-2 * PAD, 0)
    tint = None if highlight.icon.startswith("robot-") else color
    ui.sprite(highlight.icon, cut(inner, "left", icon, GAP).center, icon * (0.8 if tint else 1), tint)
    if skip:
        draw_button(ui, cut(inner, "right", extra - GAP, GAP).inflate(0, 32 - inner.h), skip)
    inner.inflate_ip(0, sum(heights) - inner.h)
    ui.paragraph(highlight.title, cut(inner, "top", heights[0]), title, theme.TEXT)
    ui.paragraph(highlight.text, inner, small, color)


@lru_cache(1)
def _best_place(room: Bounds, size: tuple[int, int], near: int, clear_of: tuple[Bounds, ...]) -> Rect:
    """It covers as little as it can, and is then as central and as near that height as it can be."""
    frame, rects = Rect(room), [*map(Rect, clear_of)]

    def awkwardness(plate: Rect) -> tuple[int, int]:
        covered = sum((part := plate.clip(rects[at])).w * part.h for at in plate.collidelistall(rects))
        return covered, abs(plate.centery - near) + 3 * abs(plate.centerx - frame.centerx)

    middles = product((frame.centerx, frame.left, frame.right), range(frame.top, frame.bottom, 12))
    return min((around(middle, *size).clamp(frame) for middle in middles), key=awkwardness)
