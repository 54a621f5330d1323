"""The places of a hand, and what can lie in them."""

from math import ceil

import pygame
from pygame import Rect

from roborally.engine.cards import Card
from roborally.engine.state import FULL_HAND
from roborally.presenter.text.labels import labels
from roborally.ui.common import cards
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.keyboard import key_name
from roborally.ui.kit.widgets import Button, button_face, keycap
from roborally.ui.race.layout import Layout

HOVER_MS, FLIGHT_MS = 80, 140
LIFT = 5
KEYS = (*range(pygame.K_1, pygame.K_9 + 1), pygame.K_0, pygame.K_MINUS)


def hand_places(layout: Layout, count: int) -> list[Rect]:
    """Beside the board, an ordinary hand leaves one to spare. A larger one has narrower cards."""
    panel, (width, height) = layout.hand, layout.card
    across = max(FULL_HAND, count) if layout.tray else max(5, ceil(count / 2))
    size = (min(width, (panel.w - 10) // across - 2), height)
    if layout.tray:
        return cards.card_row(panel, panel.y + 33, size, across)
    step = height + min(16, (panel.h - 2 * height - 40) // 2)
    return [each for row in (0, 1) for each in cards.card_row(panel, panel.y + 38 + row * step, size, across)]


def draw_loose_card(ui: Ui, card: Card, home: Rect, key: int | None, spent: bool, option: str | None) -> None:
    """It flies to its home, or follows the pointer that drags it. `option` is the one that it came from."""
    dragged = ui.dragged == card
    target = around(ui.mouse, *home.size) if dragged else home
    flight = 0 if dragged else FLIGHT_MS
    x, y = ui.glide((card, "x"), target.x, flight), ui.glide((card, "y"), target.y, flight)
    lifted = ui.hovers(home) and ui.dragged is None
    rect = Rect(round(x), round(y - ui.glide((card, "lift"), LIFT * lifted, HOVER_MS)), *home.size)
    cards.draw_card(ui, rect, card, key_name(key) if key else "", spent)
    if option:
        cards.draw_badge(ui, rect, option)
    if lifted or dragged:
        cards.draw_outline(ui, rect)


def draw_lost_card(ui: Ui, place: Rect) -> None:
    ui.box(place, theme.INK, cards.CORNER)
    ui.sprite("icon-damage", (place.centerx, place.centery - 16), 20, theme.CHOSEN)
    if place.w >= cards.NARROW:
        words = Rect(place.x, place.centery, place.w, 36)
        ui.paragraph(labels().lost_to_damage, words, plain(12), theme.FAINT, "center")


def draw_suggestion_card(ui: Ui, place: Rect, button: Button) -> None:
    ink = button_face(ui, place, button)
    ui.sprite("icon-bot", (place.centerx, place.y + place.h * 0.19), 20, ink)
    words = around(place.center, place.w - 2, ui.paragraph_height(button.label, plain(12), place.w - 2))
    ui.paragraph(button.label, words.move(0, 2), plain(12), ink, "center")
    keycap(ui, pygame.K_g, (place.centerx, place.bottom - 13), "center")
