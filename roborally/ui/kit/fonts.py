"""Text as pictures. Any string is safe here: what would make a font raise is left out."""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import pygame
from pygame import Surface

from roborally.ui.kit.theme import Color

SMALLEST = 12
LAST_SCRAP = re.compile(r" (\W?\d+\W*|…)$")  # as in "Move 1", which must not end on a line of its own


class Style(NamedTuple):
    face: str
    size: int


@cache
def plain(size: int) -> Style:
    return Style("NotoSans-Regular", size)


@cache
def bold(size: int) -> Style:
    return Style("NotoSans-Bold", size)


def mono(size: int) -> Style:
    return Style("FiraCode-Regular", size)


@lru_cache(64)
def _font(face: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    path = files("roborally.assets").joinpath("fonts", f"{face}.ttf")
    return pygame.Font(str(path), max(1, pixels))


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(c for c in composed if c.isprintable() and unicodedata.category(c) != "Mn")


@lru_cache(4096)
def measure(text: str, style: Style, scale: float) -> float:
    """The width in points, when it is drawn at this scale."""
    return _font(style.face, round(style.size * scale)).size(printable(text))[0] / scale


@lru_cache(1024)
def render(text: str, style: Style, scale: float, color: Color) -> Surface:
    font = _font(style.face, round(style.size * scale))
    return font.render(printable(text) if measure(text, style, scale) else "", True, color)


@lru_cache(1024)
def fit(text: str, style: Style, scale: float, width: float) -> tuple[str, Style]:
    """Makes the type smaller, then lighter, and only then cuts the text short."""
    while measure(text, style, scale) > width and style.size > SMALLEST:
        style = style._replace(size=style.size - 1)
    if measure(text, style, scale) > width and style == bold(style.size):
        style = plain(style.size)
    if measure(text, style, scale) > width:
        text = text[: _fitting(text, style, scale, width - measure("…", style, scale))].rstrip() + "…"
    return text, style


@lru_cache(1024)
def wrap(text: str, style: Style, scale: float, width: float) -> tuple[str, ...]:
    """Breaks at spaces and hyphens, and inside a word only if it is longer than a line."""
    lines = []
    for rest in text.splitlines():
        while measure(rest, style, scale) > width:
            end = max(1, _fitting(rest, style, scale, width))
            space = max(rest.rfind(" ", 1, end + 1), rest.rfind("-", 1, end) + 1)
            if LAST_SCRAP.match(rest, space) and " " in rest[1:space]:
                space = rest.rfind(" ", 1, space)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, style: Style, scale: float, width: float) -> int:
    """How many of the first letters fit."""
    return bisect(range(1, len(text) + 1), width, key=lambda end: measure(text[:end], style, scale))
