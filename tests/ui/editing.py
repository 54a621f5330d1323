"""Draws in the editor as a player does."""

from concurrent.futures import Future

import pygame
from pygame import Event, Vector2

from roborally.engine.geometry import Square


def work_on_the_spot(worker, task):
    """In place of `Worker.start`, for tests that have no use for a second process."""
    future = Future()
    future.set_result(task())
    return future


def never_finish(worker, task):
    return Future()


def course(window):
    return window.app.app_state.editor.document.course


def board(window):
    return course(window).board


def pixel(window, place):
    """A whole number is the middle of a square, so (3, 1.6) is near the top edge of (3, 2)."""
    first = window.app.app_state.editor.board_view.viewport.pixels(Square(0, 0))
    return Vector2(first.center) + Vector2(place) * first.w


def stroke(window, *places, button=pygame.BUTTON_LEFT):
    pixels = [pixel(window, each) for each in places]
    window.send(
        Event(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button),
        *(Event(pygame.MOUSEMOTION, pos=each) for each in pixels[1:]),
        Event(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button),
    )


def write(window, field, text):
    window.click(field)
    window.type(text)
    window.press(pygame.K_RETURN)


def drop(window, path):
    waiting = len(window.app.app_state.library.import_results)
    window.send(Event(pygame.DROPFILE, file=str(path)))
    window.until(lambda: len(window.app.app_state.library.import_results) > waiting)
