"""A course as a PNG file. It needs no window and no display."""

from io import BytesIO
from pathlib import Path

import pygame

from roborally import Refusal
from roborally.courses.course import Course
from roborally.courses.floorings import flooring_of
from roborally.ui.board.floor import whole_picture
from roborally.words import _

SQUARE_PIXELS = 64
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def save_picture(course: Course, path: Path) -> None:
    """It replaces an earlier picture, but no other file."""
    try:
        if _holds_something_else(path):
            message = _("{path} is not a PNG picture, so it is left as it is. Choose another name.")
            raise Refusal(message.format(path=path))
        png = BytesIO()
        pygame.image.save(whole_picture(course.board, SQUARE_PIXELS, flooring_of(course)), png, "png")
        path.write_bytes(png.getvalue())
    except OSError as error:
        message = _("Cannot write the picture to {path}: {cause}.")
        raise Refusal(message.format(path=path, cause=error.strerror)) from error


def _holds_something_else(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(PNG_SIGNATURE)) not in (PNG_SIGNATURE, b"")
