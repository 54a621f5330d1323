"""A coin is tossed, and on heads a board turns under whatever stands on it."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from roborally.engine.board import Panel
from roborally.engine.variants.rotating_boards import Tossed
from roborally.presenter.context import RaceContext
from roborally.presenter.playback.durations import COIN_MS, TURN_MS, duration
from roborally.presenter.text.captions import coin_caption
from roborally.ui.board.camera import Camera
from roborally.ui.board.floor import Floor
from roborally.ui.board.marks import ABOVE, Tag
from roborally.ui.common.presenting import color_of
from roborally.ui.kit import art, theme
from roborally.ui.kit.controls import Ui

SPIN_MS = 400  # the coin then lies still, to be read
CLEAR = "#ff00ff"


def draw_turn(ui: Ui, camera: Camera, floor: Floor, toss: Tossed, progress: float) -> None:
    if not toss.heads:
        return
    panel, elapsed = floor.board.panels[toss.panel], progress * duration(toss)
    place = Rect(camera.rect_of((panel.x, panel.y)).topleft, (panel.size * camera.size,) * 2)
    if elapsed >= COIN_MS and not ui.reduced_motion:
        picture = _picture(floor, panel, camera.size)
        picture = pygame.transform.rotate(picture, -90 * theme.ease((elapsed - COIN_MS) / TURN_MS))
        ui.surface.fill(theme.INK, place)
        ui.surface.blit(picture, picture.get_rect(center=place.center))


def draw_coin(ui: Ui, camera: Camera, context: RaceContext, toss: Tossed, progress: float) -> list[Tag]:
    """Returns what the coin says, once it has landed."""
    square, spun = context.state.robots[toss.seat].square, progress * duration(toss) / SPIN_MS
    if spun >= 1 or ui.reduced_motion:
        caption = coin_caption(context, toss)
        return [Tag(caption.square, ABOVE, caption.text, color_of(caption.tone), caption.icon)]
    coin = art.sprite("icon-coin", camera.size * 2 // 3, theme.GOLD)
    coin = pygame.transform.smoothscale(coin, (coin.width, max(1, coin.height * abs(6 * spun % 2 - 1))))
    ui.place(coin, camera.center_of(Vector2(square) - Vector2(0, 4 * spun * (1 - spun))) / ui.scale)
    return []


@lru_cache(1)
def _picture(floor: Floor, panel: Panel, size: int) -> Surface:
    picture = Surface((panel.size * size,) * 2)
    floor.paint(picture, (-panel.x * size, -panel.y * size), size)
    picture.set_colorkey(CLEAR)  # for the corners that turning adds
    return picture
