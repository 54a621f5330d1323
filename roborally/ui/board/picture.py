"""A course as a PNG file. It needs no window and no display."""

from io import BytesIO
from pathlib import Path

import pygame

from roborally import Refusal
from roborally.courses.course import Course
from roborally.ui.board.floor import whole_picture
from roborally.words import _

SQUARE_PIXELS = 64


def save_picture(course: Course, path: Path) -> None:
    png = BytesIO()
    pygame.image.save(whole_picture(course.board, SQUARE_PIXELS), png, "png")
    try:
        path.write_bytes(png.getvalue())
    except OSError as error:
        message = _("Cannot write the picture to {path}: {cause}.")
        raise Refusal(message.format(path=path, cause=error.strerror)) from error
