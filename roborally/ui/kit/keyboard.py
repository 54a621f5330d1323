"""What a key press means, on any keyboard, and what a key is called."""

import sys
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Event

from roborally.words import _, language

ON_A_MAC = sys.platform == "darwin"

SAME_KEYS = {
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_KP_PLUS: pygame.K_PLUS,
    pygame.K_EQUALS: pygame.K_PLUS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
    pygame.K_RIGHTPAREN: pygame.K_MINUS,  # the key after 0 on AZERTY, whose own minus is on the 6
    pygame.K_KP0: pygame.K_0,
    **{pygame.K_KP1 + index: pygame.K_1 + index for index in range(9)},
}
# With Ctrl or Cmd, these stand for the keys that a laptop lacks.
STAND_INS = {
    pygame.K_BACKSPACE: pygame.K_DELETE,
    pygame.K_LEFT: pygame.K_HOME,
    pygame.K_RIGHT: pygame.K_END,
    pygame.K_UP: pygame.K_PAGEUP,
    pygame.K_DOWN: pygame.K_PAGEDOWN,
    pygame.K_r: pygame.K_F5,
}
SYMBOLS = {"+": pygame.K_PLUS, "-": pygame.K_MINUS, ".": pygame.K_PERIOD, ",": pygame.K_COMMA}


class KeyPress(NamedTuple):
    """A key and the modifiers that were held with it."""

    key: int
    symbol: int | None  # the key for what it typed, since layouts put symbols in different places
    shift: bool
    command: bool  # Ctrl or Cmd
    alt: bool

    @property
    def switches_full_screen(self) -> bool:
        return self.key == pygame.K_F11 or (self.key == pygame.K_RETURN and self.alt)


def key_press(event: Event) -> KeyPress:
    """Reads a KEYDOWN event. SDL itself reports the top row of an AZERTY keyboard as digits."""
    key, scancode = SAME_KEYS.get(event.key, event.key), event.dict.get("scancode", 0)
    if 127 < key < 0x110000 and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        key = pygame.K_a + scancode - pygame.KSCAN_A  # a Cyrillic or Greek key also has a Latin letter on it
    alt = bool(event.mod & pygame.KMOD_ALT)
    # Windows may report AltGr as Ctrl and Alt, and that types a letter.
    command = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not alt
    symbol = SYMBOLS.get(event.dict.get("unicode", ""))
    return KeyPress(key, symbol, bool(event.mod & pygame.KMOD_SHIFT), command, alt)


def key_name(key: int) -> str:
    """On a Mac, a key that a MacBook lacks is named by what is pressed in its place."""
    return _key_name(key, ON_A_MAC, language())


@cache
def _key_name(key: int, on_a_mac: bool, _language: str) -> str:
    names = {
        pygame.K_RETURN: _("Enter"),
        pygame.K_ESCAPE: _("Esc"),
        pygame.K_DELETE: _("Del"),
        pygame.K_BACKSPACE: _("Backspace"),
        pygame.K_SPACE: _("Space"),
        pygame.K_MINUS: "−",
    }
    if on_a_mac:
        names |= {
            pygame.K_DELETE: "Cmd+Del",  # its Backspace is marked "delete"
            pygame.K_PAGEUP: "Cmd+Up",
            pygame.K_PAGEDOWN: "Cmd+Down",
            pygame.K_F5: "Cmd+R",
            pygame.K_F11: "Opt+Enter",
        }
    return names.get(key) or pygame.key.name(key).title()
