"""The places of a hand, and what can lie in them."""

import pygame
from pygame import Rect

from roborally.engine.cards import Card
from roborally.engine.state import FULL_HAND
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.widgets import Button, button_face, keycap
from roborally.ui.race import cards
from roborally.ui.race.layout import Layout
from roborally.words import _

HOVER_MS, FLIGHT_MS = 80, 140
LIFT = 5


def hand_places(layout: Layout) -> list[Rect]:
    """Beside the board there is one to spare."""
    panel, height = layout.hand, layout.card[1]
    if layout.tray:
        return cards.card_row(panel, panel.y + 33, layout.card, FULL_HAND)
    step = height + min(16, (panel.h - 2 * height - 40) // 2)
    return [
        each for row in (0, 1) for each in cards.card_row(panel, panel.y + 38 + row * step, layout.card, 5)
    ]


def draw_loose_card(ui: Ui, card: Card, home: Rect, key: int | None, spent: bool) -> None:
    """It flies to its home, or follows the pointer that drags it."""
    dragged = ui.dragged == card
    target = around(ui.mouse, *home.size) if dragged else home
    flight = 0 if dragged else FLIGHT_MS
    x, y = ui.glide((card, "x"), target.x, flight), ui.glide((card, "y"), target.y, flight)
    lifted = ui.hovers(home) and ui.dragged is None
    rect = Rect(round(x), round(y - ui.glide((card, "lift"), LIFT * lifted, HOVER_MS)), *home.size)
    cards.draw_card(ui, rect, card, key, spent)
    if lifted or dragged:
        ui.box(rect.inflate(6, 8).move(0, 1), None, 10, theme.GOLD, 2)


def draw_lost_card(ui: Ui, place: Rect) -> None:
    ui.box(place, theme.INK, cards.CORNER)
    ui.sprite("icon-damage", (place.centerx, place.centery - 16), 20, theme.CHOSEN)
    words = Rect(place.x, place.centery, place.w, 36)
    ui.paragraph(_("Lost to damage"), words, plain(12), theme.FAINT, "center")


def draw_suggestion_card(ui: Ui, place: Rect, button: Button) -> None:
    ink = button_face(ui, place, button)
    ui.sprite("icon-bot", (place.centerx, place.y + place.h * 0.19), 20, ink)
    ui.paragraph(button.label, around(place.center, place.w - 2, 34).move(0, 2), plain(12), ink, "center")
    keycap(ui, pygame.K_g, (place.centerx, place.bottom - 13), "center")
