"""Stands in for the window while a frame is drawn, and then paints only what differs from the frame before.

Pictures are told apart by identity, so one that has been drawn must not be changed: make another.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, count, filterfalse, zip_longest
from operator import itemgetter, ne
from typing import NamedTuple, cast

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from roborally.ui.kit.theme import Color

Bounds = tuple[int, ...]
# The pixels that it touches, and then a picture with its corner, a colour with its blending, or a bundle
Stroke = tuple[Bounds, "Surface | Color | tuple[int, int, int] | Bundle", tuple[int, int], int]

BAND = 16  # pixels high


class Bundle:
    """Strokes that come back together, and so are compared as one."""

    def __init__(self, strokes: list[Stroke]) -> None:
        self.strokes = strokes
        self.places = list(map(Rect, map(itemgetter(0), strokes)))

    def within(self, patch: Rect) -> list[Stroke]:
        """Bundles among them are opened."""
        found = []
        for index in patch.collidelistall(self.places):
            stroke = self.strokes[index]
            if isinstance(stroke[1], Bundle):
                found += stroke[1].within(patch)
            else:
                found.append(stroke)
        return found


class _Animation(NamedTuple):
    draw: Callable[[], None]
    clip: Rect
    strokes: slice  # where in the frame's list it drew


class Sheet:
    """A list of the frame's blits and fills. Its drawing methods are those of a `Surface`."""

    def __init__(self, window: Surface) -> None:
        self.strokes: list[Stroke] = []
        self._shown: list[Stroke] | None = None  # None if the window could hold anything
        self._animations: list[_Animation] = []
        self.window = window
        self.size = self.width, self.height = window.size
        self._clip = self.get_rect()

    def forget(self) -> None:
        self._shown = None

    def begin(self, window: Surface) -> None:
        if window is not self.window:
            self.window, self._shown = window, None
        self.strokes, self._animations, self._clip = [], [], self.get_rect()

    def get_rect(self) -> Rect:
        return Rect((0, 0), self.size)

    def get_clip(self) -> Rect:
        return self._clip.copy()

    def set_clip(self, rect: Rect | None) -> None:
        self._clip = self.get_rect() if rect is None else rect.clip(self.get_rect())

    def blit(self, picture: Surface, at: Point | Rect = (0, 0)) -> None:
        corner = (int(at[0]), int(at[1]))
        if bounds := self._clip.clip(corner, picture.size):
            self.strokes.append((tuple(bounds), picture, corner, 0))

    def fill(
        self, color: Color | tuple[int, int, int], rect: Rect | None = None, special_flags: int = 0
    ) -> None:
        if bounds := self._clip if rect is None else self._clip.clip(rect):
            self.strokes.append((tuple(bounds), color, (0, 0), special_flags))

    def bundle(self, first: int) -> list[Stroke]:
        """Makes one stroke of all from `first` on, if there are any, and returns what now stands there."""
        if places := (bundle := Bundle(self.strokes[first:])).places:
            self.strokes[first:] = [(tuple(places[0].unionall(places)), bundle, (0, 0), 0)]
        return self.strokes[first:]

    def animate(self, draw: Callable[[], None]) -> None:
        """Calls `draw`, and keeps it for `advance`."""
        first, clip = len(self.strokes), self.get_clip()
        draw()
        self._animations.append(_Animation(draw, clip, slice(first, len(self.strokes))))

    def advance(self) -> None:
        """Makes a new frame from the last, by drawing only its animations again."""
        before, animations, done = self.strokes, self._animations, 0
        self.begin(self.window)
        for draw, clip, place in animations:
            self.strokes += before[done : place.start]
            self.set_clip(clip)
            self.animate(draw)
            done = place.stop
        self.strokes += before[done:]

    def show(self) -> None:
        strokes, shown = self.strokes, self._shown
        if patches := [self.get_rect()] if shown is None else _merged(_differences(shown, strokes)):
            whole = Bundle(strokes)
            for patch in patches:
                self._paint(patch, whole.within(patch))
        self.window.set_clip(None)
        self._shown = strokes

    def _paint(self, patch: Rect, strokes: list[Stroke]) -> None:
        window = self.window
        wide = (at for at in reversed(range(len(strokes))) if strokes[at][0][2] >= patch.w)
        lowest = next((at for at in wide if _hides(strokes[at], patch)), 0)
        for bounds, paint, corner, blend in strokes[lowest:]:
            window.set_clip(part := patch.clip(bounds))
            if isinstance(paint, Surface):
                window.blit(paint, corner)
            elif blend:
                window.fill(cast(Color, paint), part, blend)
            else:
                band = _band(paint, self.width)
                window.fblits([(band, (0, y)) for y in range(part.top, part.bottom, BAND)])


Target = Surface | Sheet


@lru_cache(32)
def _band(color: Color | tuple[int, int, int], width: int) -> Surface:
    """Copying it is far quicker than SDL's fill, which bypasses the processor's cache.

    So does SDL's copying of rows that are a multiple of four pixels long, hence the odd width.
    """
    band = Surface((width | 1, BAND))
    band.fill(color)
    return band


def _hides(stroke: Stroke, patch: Rect) -> bool:
    bounds, paint, _corner, blend = stroke
    if blend or not Rect(bounds).contains(patch):
        return False
    return not isinstance(paint, Surface) or not (paint.get_flags() & (pygame.SRCALPHA | pygame.SRCCOLORKEY))


def _differences(before: list[Stroke], after: list[Stroke]) -> Iterator[Bounds]:
    """Where strokes have come, gone or changed their order."""
    if before == after:
        return
    before, after = _without_common_ends(before, after)
    changed = set(before).symmetric_difference(after)
    # Much of a new bundle is often as in the old one.
    while bundles := {paint for _bounds, paint, _corner, _blend in changed if isinstance(paint, Bundle)}:
        before, after = _opened(before, bundles), _opened(after, bundles)
        changed = set(before).symmetric_difference(after)
    yield from (stroke[0] for stroke in changed)
    stayed = (list(filterfalse(changed.__contains__, strokes)) for strokes in (before, after))
    for old, new in zip_longest(*_without_common_ends(*stayed)):
        if old != new:
            yield from (stroke[0] for stroke in (old, new) if stroke)


def _opened(strokes: list[Stroke], bundles: set[Bundle]) -> list[Stroke]:
    found = []
    for stroke in strokes:
        if isinstance(stroke[1], Bundle) and stroke[1] in bundles:
            found += stroke[1].strokes
        else:
            found.append(stroke)
    return found


def _without_common_ends(before: list[Stroke], after: list[Stroke]) -> tuple[list[Stroke], list[Stroke]]:
    """Comparing is quicker than hashing."""
    for _end in range(2):
        same = next(compress(count(), map(ne, before, after)), min(len(before), len(after)))
        before, after = before[same:][::-1], after[same:][::-1]
    return before, after


def _merged(places: Iterable[Bounds]) -> list[Rect]:
    """Two patches become one unless that is more to paint. It does no harm that some overlap."""
    patches: list[Rect] = []
    for patch in sorted(map(Rect, set(places)), key=_area, reverse=True):
        for other in patch.collideobjectsall(patches):
            if _area(patch.union(other)) <= _area(patch) + _area(other):
                other.union_ip(patch)
                break
        else:
            patches.append(patch)
    return patches


def _area(rect: Rect) -> int:
    return rect.w * rect.h
