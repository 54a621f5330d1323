"""SVG art and plain shapes, rendered afresh for each size and cached. None of it needs a display."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil

import pygame
from pygame import Surface

from roborally.ui.kit.theme import Color

Size = tuple[int, int]


@cache
def _source(name: str) -> str:
    return files("roborally.assets").joinpath("art", f"{name}.svg").read_text("utf-8")


@lru_cache(512)
def _render(svg: str, size: Size) -> Surface:
    """Shared by every tint and turn of a sprite, and by boxes that differ only in size."""
    # The copy has the window's byte order, and so is much quicker to draw.
    picture = Surface(size, pygame.SRCALPHA)
    picture.blit(pygame.image.load_sized_svg(BytesIO(svg.encode()), size))
    return picture


@lru_cache(1024)
def sprite(
    name: str, size: int, tint: Color | None = None, quarters: int = 0, mirror: bool = False, motion: str = ""
) -> Surface:
    """Art is mirrored, then turned clockwise. `motion` is an SVG transform for its moving part."""
    svg = _source(name).replace('id="moving"', f'transform="{motion}"' if motion else "")
    picture = pygame.transform.flip(_render(svg, (size, size)), mirror, False)
    if tint:
        picture.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.rotate(picture, -90 * quarters)


def faded(picture: Surface, opacity: float) -> Surface:
    copy = picture.copy()
    copy.set_alpha(round(255 * opacity))
    return copy


@lru_cache(512)
def rounded(
    size: Size, radius: float, fill: Color | None, edge: Color | None, line: int, dash: int
) -> Surface:
    """A box with smooth corners, which pygame's own drawing cannot give."""
    # SVG is slow over large areas, so a plain box is drawn small and its middle pulled out.
    corners = 2 * corner_size(radius, line) + 1
    width, height = min(size[0], corners), min(size[1], corners)
    inset = line / 2 if edge else 0
    stroke = f'stroke="{edge}" stroke-width="{line}"' if edge else ""
    picture = _render(
        f'<svg viewBox="0 0 {width} {height}"><rect x="{inset}" y="{inset}" width="{width - 2 * inset}" '
        f'height="{height - 2 * inset}" rx="{min(radius, min(size) / 2 - inset)}" fill="{fill or "none"}" '
        f"{stroke}/></svg>",
        (width, height),
    )
    picture = _pulled_out(picture, size)
    if dash:
        _cut_gaps(picture, ceil(radius), line, dash)
    picture.set_alpha(255, pygame.RLEACCEL)  # solid and empty runs are then copied or skipped, not blended
    return picture


def corner_size(radius: float, line: int) -> int:
    return ceil(radius) + line


def _cut_gaps(box: Surface, radius: int, line: int, dash: int) -> None:
    """The SVG renderer's own dashes now and then leave a stray bar."""
    gap, clear = max(1, dash * 2 // 3), (0, 0, 0, 0)
    for x in range(radius, box.width - radius - gap + 1, dash + gap):
        box.fill(clear, (x, 0, gap, line))
        box.fill(clear, (x, box.height - line, gap, line))
    for y in range(radius, box.height - radius - gap + 1, dash + gap):
        box.fill(clear, (0, y, line, gap))
        box.fill(clear, (box.width - line, y, line, gap))


def _pulled_out(small: Surface, size: Size) -> Surface:
    def thirds(length: int, wanted: int) -> list[tuple[int, int, int, int]]:
        """The start and the length of each part, before and after."""
        half, extra = length // 2, wanted - length
        rest = length - half - 1
        return [(0, half, 0, half), (half, 1, half, 1 + extra), (half + 1, rest, half + 1 + extra, rest)]

    large = Surface(size, pygame.SRCALPHA)
    for x, width, to_x, to_width in thirds(small.width, size[0]):
        for y, height, to_y, to_height in thirds(small.height, size[1]):
            if width and height:
                target = large.subsurface(to_x, to_y, to_width, to_height)
                pygame.transform.scale(small.subsurface(x, y, width, height), target.size, target)
    return large


def forget() -> None:
    """Frees the sizes that a resized window no longer needs."""
    _render.cache_clear()
    sprite.cache_clear()
    rounded.cache_clear()
