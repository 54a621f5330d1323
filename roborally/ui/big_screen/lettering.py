"""The big screen's scale, and text that keeps its size."""

import re
from collections.abc import Mapping

from pygame import Rect
from pygame.typing import Point

from roborally.presenter.messages import Note
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import Anchor, Canvas, line_height
from roborally.ui.kit.fonts import SMALLEST, Style, bold
from roborally.ui.kit.theme import Color

# In points. So the smallest type of any widget is 29 pixels high on a screen of 1920 by 1080.
PICTURE = (800, 450)


def magnify(canvas: Canvas) -> None:
    """Sets the scale for the rest of this frame, and for the input that follows it."""
    width, height = canvas.surface.width, canvas.surface.height
    canvas.scale = min(width / PICTURE[0], height / PICTURE[1])
    canvas.area = Rect(0, 0, round(width / canvas.scale), round(height / canvas.scale))


def draw_name(
    canvas: Canvas,
    name: str,
    at: Point,
    size: int,
    width: float,
    color: Color = theme.TEXT,
    anchor: Anchor = "midleft",
) -> Rect:
    """A long name is cut short, and never shrunk."""
    shorter = (name[:length].rstrip() + "…" for length in reversed(range(1, len(name))))
    shown = next((each for each in (name, *shorter) if canvas.measure(each, bold(size)) <= width), "")
    return canvas.text(shown, at, bold(size), color, anchor)


def status_width(canvas: Canvas, status: Note) -> int:
    return canvas.measure(status.text, bold(12)) + 15


def draw_status(canvas: Canvas, status: Note, rect: Rect, color: Color | None = None) -> None:
    """From the left of `rect`. Where the words find no room, the icon stands alone."""
    color = color or color_of(status.tone)
    if status.icon:
        canvas.sprite(status.icon, (rect.x + 6, rect.centery), 12, color)
    if status_width(canvas, status) <= rect.w:
        canvas.text(status.text, (rect.x + 15, rect.centery), bold(12), color)


def largest_style(canvas: Canvas, text: str, room: Rect, most: int) -> Style:
    """The largest in which the text, wrapped between its words, fits."""

    def fits(style: Style) -> bool:
        longest = max((canvas.measure(word, style) for word in text.split()), default=0)
        return longest <= room.w and canvas.paragraph_height(text, style, room.w) <= room.h

    return next(filter(fits, map(bold, range(most, SMALLEST, -1))), bold(SMALLEST))


def draw_sentence(canvas: Canvas, text: str, room: Rect, most: int, names: Mapping[str, Color]) -> None:
    """As large as it fits, with each name in its colour."""
    style = largest_style(canvas, text, room, most)
    step = line_height(style)
    lines = canvas.wrap(text, style, room.w)[: max(1, room.h // step)]
    colors = [theme.TEXT] * len(text)
    for name, color in names.items():
        if found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            colors[found.start() : found.end()] = [color] * len(name)
    start = 0
    for row, line in enumerate(lines):
        start, y = text.index(line, start), room.centery + (row - (len(lines) - 1) / 2) * step
        for word in re.finditer(r"\S+", line):
            x = room.x + canvas.measure(line[: word.start()], style) - 1
            canvas.text(word[0], (x, y), style, colors[start + word.start()])
        start += len(line)


def legible(color: Color) -> Color:
    """A robot's colour, light enough for text on a dark or red ground."""
    return theme.mix(color, theme.WHITE, 0.25)
