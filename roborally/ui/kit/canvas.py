"""Drawing in points. One scale turns points into pixels, so that everything is sharp at any size."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Literal, Self, TypeVarTuple

from pygame import Rect, Surface
from pygame.typing import Point

from roborally.ui.kit import art, fonts
from roborally.ui.kit.fonts import Style, bold
from roborally.ui.kit.sheet import Sheet, Stroke, Target
from roborally.ui.kit.theme import MUTED, PANEL, RADIUS, TEXT, Color
from roborally.words import language

SMALLEST_LAYOUT = (1024, 640)  # anything smaller is scaled down
FULL_WINDOW = (1280, 720)  # anything larger is scaled up
PANEL_SIZE = 120  # pixels

Anchor = Literal["midleft", "center", "midright"]
Shown = TypeVarTuple("Shown")


class Canvas:
    """Draws shapes, sprites and text on a surface, with all sizes given in points."""

    def __init__(self, surface: Target) -> None:
        self._drawn: dict[Hashable, list[Stroke]] = {}
        self._drawn_before = self._drawn
        self.use(surface)

    def use(self, surface: Target, spare: int = 0) -> None:
        """So many rows of pixels at its foot are left out of `area`."""
        width, height = surface.width, surface.height - spare
        grown = min(width / FULL_WINDOW[0], height / FULL_WINDOW[1])
        shrunk = min(width / SMALLEST_LAYOUT[0], height / SMALLEST_LAYOUT[1])
        self.surface = surface
        self.scale = max(grown, min(1, shrunk))
        self.area = Rect(0, 0, round(width / self.scale), round(height / self.scale))

    def pixels(self, rect: Rect) -> Rect:
        return Rect(_scaled_up(rect.x, rect.y, rect.w, rect.h, self.scale))

    def points(self, pixels: Rect) -> Rect:
        return Rect(_scaled_down(pixels.x, pixels.y, pixels.w, pixels.h, self.scale))

    def begin_frame(self) -> None:
        self._drawn_before, self._drawn = self._drawn, {}

    def reuse(self, draw: Callable[[Self, Rect, *Shown], None], rect: Rect, *shown: *Shown) -> None:
        """Calls `draw`, unless the frame before called it with equal arguments, and so drew the same.

        It must depend on its arguments alone, and declare no controls.
        """
        sheet = self.surface
        if not isinstance(sheet, Sheet):
            return draw(self, rect, *shown)
        call = (draw, tuple(rect), shown, self.scale, tuple(sheet.get_clip()), language())
        first = len(sheet.strokes)
        if (strokes := self._drawn_before.get(call)) is None:
            draw(self, rect.copy(), *shown)
            strokes = sheet.bundle(first)
        sheet.strokes[first:] = self._drawn[call] = strokes

    def fill(self, rect: Rect, color: Color) -> None:
        self.surface.fill(color, self.pixels(rect))

    def box(
        self,
        rect: Rect,
        fill: Color | None = PANEL,
        radius: float = RADIUS,
        edge: Color | None = None,
        line: float = 1,
        dash: float = 0,
    ) -> None:
        target, scale = self.pixels(rect), self.scale
        if target.w <= 0 or target.h <= 0:
            return
        radius, thickness = radius * scale, max(1, round(line * scale))
        if fill and not edge and not dash and min(target.size) > max(PANEL_SIZE, 4 * radius):
            self._panel(target, fill, radius, thickness)
        else:
            shape = art.rounded(target.size, radius, fill, edge, thickness, round(dash * scale))
            self.surface.blit(shape, target)

    def _panel(self, target: Rect, fill: Color, radius: float, line: int) -> None:
        """A plain fill between two ends needs no large picture, and spares painting what lies under it."""
        end = art.corner_size(radius, line)
        shape = art.rounded((target.w, 2 * end + 1), radius, fill, None, line, 0)
        self.surface.blit(shape, target)
        self.surface.blit(shape, shape.get_rect(bottomleft=target.bottomleft))
        self.surface.fill(fill, target.inflate(0, -2 * end).clip(self.surface.get_clip()))

    def disc(self, center: Point, size: int, fill: Color | None, edge: Color | None = None) -> None:
        self.box(around(center, size, size), fill, size, edge, 1.5)

    def place(self, picture: Surface, center: Point) -> None:
        x, y = center[0] * self.scale - picture.width / 2, center[1] * self.scale - picture.height / 2
        self.surface.blit(picture, (round(x), round(y)))

    def sprite(
        self, name: str, center: Point, size: float, tint: Color | None = None, quarters: int = 0
    ) -> None:
        self.place(art.sprite(name, max(1, round(size * self.scale)), tint, quarters), center)

    def measure(self, text: str, style: Style) -> int:
        return int(fonts.measure(text, style, self.scale)) + 1

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        color: Color = TEXT,
        anchor: Anchor = "midleft",
        width: float | None = None,
    ) -> Rect:
        """Draws one line, made to fit `width`, and returns where."""
        if width is not None:
            text, style = fonts.fit(text, style, self.scale, width)
        picture = fonts.render(text, style, self.scale, color)
        target = picture.get_rect(**{anchor: (round(at[0] * self.scale), round(at[1] * self.scale))})
        self.surface.blit(picture, target)
        return self.points(target)

    def caption(self, text: str, at: Point, color: Color = MUTED, width: float | None = None) -> Rect:
        return self.text(text.upper(), at, bold(12), color, width=width)

    def wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return fonts.wrap(text, style, self.scale, width)

    def paragraph_height(self, text: str, style: Style, width: float) -> int:
        return len(self.wrap(text, style, width)) * line_height(style)

    def paragraph(
        self, text: str, rect: Rect, style: Style, color: Color = MUTED, anchor: Anchor = "midleft"
    ) -> int:
        """Draws from the top of `rect` as many lines as it holds, and returns the y below them."""
        lines, step = self.wrap(text, style, rect.w), line_height(style)
        room = max(1, rect.h // step)
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 :]))
        x = getattr(rect, anchor)[0]
        for row, line in enumerate(lines):
            self.text(line, (x, rect.y + (row + 0.5) * step), style, color, anchor, rect.w)
        return rect.y + len(lines) * step


# Rounding is slow, and the same rectangles come back in every frame.
@lru_cache(4096)
def _scaled_up(x: int, y: int, width: int, height: int, scale: float) -> tuple[int, int, int, int]:
    return round(x * scale), round(y * scale), round(width * scale), round(height * scale)


@lru_cache(4096)
def _scaled_down(x: int, y: int, width: int, height: int, scale: float) -> tuple[int, int, int, int]:
    return round(x / scale), round(y / scale), round(width / scale), round(height / scale)


def line_height(style: Style) -> int:
    return round(style.size * 1.42)


def around(center: Point, width: int, height: int) -> Rect:
    return Rect(round(center[0] - width / 2), round(center[1] - height / 2), width, height)


def cut(rect: Rect, side: Literal["top", "bottom", "left", "right"], size: int, gap: int = 0) -> Rect:
    """Takes a strip off one side of `rect`, which shrinks by it and by the gap."""
    strip = rect.copy()
    if side in ("top", "bottom"):
        strip.h, rect.h = size, rect.h - size - gap
        rect.y += size + gap if side == "top" else 0
        strip.y = rect.bottom + gap if side == "bottom" else strip.y
    else:
        strip.w, rect.w = size, rect.w - size - gap
        rect.x += size + gap if side == "left" else 0
        strip.x = rect.right + gap if side == "right" else strip.x
    return strip


def columns(rect: Rect, count: int, gap: int = 0) -> list[Rect]:
    step = (rect.w + gap) / count
    return [Rect(round(rect.x + index * step), rect.y, int(step - gap), rect.h) for index in range(count)]


def rows(rect: Rect, count: int, gap: int = 0) -> list[Rect]:
    step = (rect.h + gap) / count
    return [Rect(rect.x, round(rect.y + index * step), rect.w, int(step - gap)) for index in range(count)]


def flow(widths: Iterable[int], room: int, height: int, gap: int = 0, row_gap: int = 0) -> list[Rect]:
    """Places in rows from (0, 0), like words in a paragraph. None is wider than `room`."""
    places, x, y = [], 0, 0
    for width in widths:
        if x and x + width > room:
            x, y = 0, y + height + row_gap
        places.append(Rect(x, y, min(width, room), height))
        x += width + gap
    return places
