"""Colours and spacing. Red means harm and gold "next"; colour never carries a meaning alone."""

from functools import cache

import pygame

Color = str  # "#rrggbb"

WINDOW = "#0e121a"
PANEL = "#191f2b"
ROW = "#202736"
RAISED = "#252d3d"
LINE = "#364156"
BUTTON = "#2c3649"
CHOSEN = "#4a5874"
INK = "#12161f"
TEXT = "#f3efe4"
WHITE = "#ffffff"
MUTED = "#9aa7bb"
FAINT = "#66738a"
GOLD = "#ffc53d"
DANGER = "#ff5566"
DAMAGE = "#ff9a5c"
GOOD = "#5fd6a2"

ROBOT_COLORS = {
    "shim": "#6fd3ff",
    "pip": "#f9ee5a",
    "brunt": "#f79a1e",
    "nip": "#e2432a",
    "auger": "#14a586",
    "tine": "#4577ff",
    "mite": "#e584c4",
    "wisp": "#f1f1ee",
}

GAP = 8
PAD = 14
RADIUS = 10


@cache
def mix(base: Color, other: Color, share: float) -> Color:
    red, green, blue, _alpha = pygame.Color(base).lerp(other, share)
    return f"#{red:02x}{green:02x}{blue:02x}"


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)
