"""A part of a course, fading into the panel that it lies on."""

from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from roborally.courses.course import Course
from roborally.courses.floorings import flooring_of
from roborally.ui.board.floor import Floor
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui

Fade = Literal["left", "right", "bottom"]

NEW_IN_A_FRAME = 3
OPACITIES = (255, 255, 255, 240, 170, 70, 10, 0)  # toward the side that fades


class _Detail(NamedTuple):
    course: Course
    size: tuple[int, int]  # pixels
    square: int  # pixels
    fade: Fade
    radius: float


class CourseDetails:
    """Draws such pictures. It renders only a few new ones in a frame, so that the window never halts."""

    def __init__(self) -> None:
        self._pictures: dict[_Detail, Surface] = {}
        self._earlier = self._pictures
        self._rendered = 0

    def begin_frame(self) -> None:
        self._earlier, self._pictures, self._rendered = self._pictures, {}, 0

    def draw(self, ui: Ui, rect: Rect, course: Course, square: int, fade: Fade) -> None:
        place = ui.pixels(rect)
        detail = _Detail(course, place.size, round(square * ui.scale), fade, 7 * ui.scale)
        picture = self._earlier.get(detail)
        if not picture and self._rendered < NEW_IN_A_FRAME:
            picture, self._rendered = _render(detail), self._rendered + 1
        if picture:
            self._pictures[detail] = picture
            ui.surface.blit(picture, place)
        else:
            ui.gliding = True


def _render(detail: _Detail) -> Surface:
    """It shows the first flag, away from the side that fades."""
    board, (width, height) = detail.course.board, detail.size
    square = max(detail.square, -(-width // board.width), -(-height // board.height))
    across, down = {"left": (0.65, 0.5), "right": (0.35, 0.5), "bottom": (0.5, 0.35)}[detail.fade]
    flag = board.flags[0]
    view = Rect(
        (flag.x + 0.5) * square - across * width, (flag.y + 0.5) * square - down * height, width, height
    )
    view.clamp_ip(0, 0, board.width * square, board.height * square)
    picture = Surface(detail.size, pygame.SRCALPHA)
    Floor(board, flooring_of(detail.course)).paint(picture, (-view.x, -view.y), square)
    corners = art.rounded(detail.size, detail.radius, theme.WHITE, None, 1, 0)
    for mask in (_fading(detail.size, detail.fade), corners):
        picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _fading(size: tuple[int, int], fade: Fade) -> Surface:
    strip = Surface((len(OPACITIES), 1), pygame.SRCALPHA)
    for x, opacity in enumerate(OPACITIES):
        strip.set_at((x, 0), (255, 255, 255, opacity))
    turned = pygame.transform.rotate(strip, {"right": 0, "left": 180, "bottom": -90}[fade])
    return pygame.transform.smoothscale(turned, size)
