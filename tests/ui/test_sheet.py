"""Painting only what has changed gives the picture that painting everything would."""

import random
from typing import get_args
from unittest.mock import patch

import pygame
from pygame import Event, Rect, Surface

from roborally.courses import editing
from roborally.engine.geometry import Direction, Square
from roborally.ui.editor.tools import Brush, Stroke, Tool
from roborally.ui.editor.viewport import Viewport
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.sheet import Sheet


def pixels(surface):
    return surface.get_buffer().raw


def afresh(window):
    """Straight on a surface: with no sheet, and so with nothing kept."""
    plain, use = Surface(window.ui.surface.size), Ui.use
    with patch.object(Ui, "use", lambda ui, sheet: use(ui, plain)):
        window.app._draw()
    return plain


def test_strokes_that_come_go_repeat_and_change_order_are_painted_as_on_a_surface():
    dice, window, plain = random.Random(1), Surface((200, 150)), Surface((200, 150))
    sheet, strokes = Sheet(window), []

    def anywhere():
        return Rect(dice.randrange(190), dice.randrange(140), dice.randrange(60), dice.randrange(60))

    def stroke():
        color, picture = dice.randbytes(4), Surface(anywhere().size, dice.choice((0, pygame.SRCALPHA)))
        picture.fill(tuple(color))
        fill = ("fill", tuple(color[:3]), anywhere())
        if dice.random() < 0.05:
            return None, ("fill", (200, 200, 220), None, pygame.BLEND_RGB_MULT)
        blit = ("blit", picture, anywhere().move(-20, -20))
        return dice.choice((None, None, anywhere())), dice.choice((fill, blit))

    for _frame in range(400):
        at = dice.randrange(len(strokes) + 1)
        strokes.insert(at, dice.choice([stroke(), *dice.sample(strokes, min(1, len(strokes)))]))
        strokes.insert(at, strokes.pop(dice.randrange(len(strokes))))
        del strokes[dice.randrange(12, 40) :]
        sheet.begin(window)
        for target in (sheet, plain):
            target.set_clip(None)
            target.fill(theme.WINDOW)
            for clip, (method, *arguments) in strokes:
                target.set_clip(clip)
                getattr(target, method)(*arguments)
        if dice.random() < 0.5:
            sheet.bundle(dice.randrange(len(sheet.strokes) + 1))
        sheet.show()
        assert pixels(window) == pixels(plain)


def test_only_what_has_changed_is_painted():
    window = Surface((400, 300))
    sheet = Sheet(window)
    for color in (theme.GOLD, theme.GOOD):
        window.fill(theme.DANGER)  # behind the sheet's back
        sheet.begin(window)
        sheet.fill(theme.WINDOW)
        sheet.fill(theme.PANEL, Rect(200, 200, 50, 50))
        sheet.fill(color, Rect(10, 10, 20, 20))
        sheet.show()
    expected = Surface(window.size)
    expected.fill(theme.DANGER)
    expected.fill(theme.GOOD, Rect(10, 10, 20, 20))
    assert pixels(window) == pixels(expected)


def test_a_large_box_looks_as_if_it_were_one_picture():
    pieced, whole = Surface((1280, 720)), Surface((1280, 720))
    Ui(pieced).box(Rect(10, 10, 301, 203))
    whole.blit(art.rounded((301, 203), theme.RADIUS, theme.PANEL, None, 1, 0), (10, 10))
    assert pygame.image.tobytes(pieced, "RGB") == pygame.image.tobytes(whole, "RGB")


def test_a_board_that_is_drawn_on_looks_as_if_it_were_opened_afresh():
    dice, board = random.Random(2), editing.blank_board()
    viewport, room = Viewport(board), Rect(0, 0, 300, 400)
    for tool in get_args(Tool)[:-1] * 8:
        start, end = (Square(dice.randrange(board.width), dice.randrange(board.height)) for _ in range(2))
        stroke = Stroke(board, Brush(tool, dice.choice(list(Direction))), start)
        stroke.reach(end)
        board, uis = stroke.result(), [Ui(Surface((1024, 640))) for _ in range(2)]
        for each, ui in zip((viewport, Viewport(board)), uis, strict=True):
            each.draw(ui, room, board, "foundry")
        same = pixels(uis[0].surface) == pixels(uis[1].surface)
        assert same, tool


def test_a_race_with_input_and_resizes_looks_as_if_each_frame_were_drawn_afresh(staged):
    window, _table = staged()
    dice, seen = random.Random(4), set()
    window.app.app_state.remember(speed=4.0)
    for frame in range(120):
        if frame in (10, 110):
            window.resize((1024, 640) if frame == 10 else (1500, 900))
        elif window.offers("confirm"):
            window.press(pygame.K_RETURN)
        elif window.race.prompts.current:
            window.press(dice.choice([*"123456789", pygame.K_TAB]))
        spot = [dice.randrange(length) for length in window.ui.surface.size]
        window.send(Event(pygame.MOUSEMOTION, pos=spot), ms=70)
        window.send(Event(pygame.KEYUP, key=0))  # what the pointer has set gliding is now under way
        same = pixels(window.ui.surface) == pixels(afresh(window))
        assert same, f"frame {frame}"
        if beat := window.race.context.playback.beat:
            seen.add(type(beat.event).__name__)
    assert {"Moved", "Fired"} <= seen
