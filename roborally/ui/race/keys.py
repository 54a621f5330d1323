"""The key for each of the presenter's actions in a race, and the hints that name keys or gestures."""

import pygame

from roborally.presenter.messages import Action, Message
from roborally.ui.common.presenting import as_box, as_button
from roborally.ui.kit.messages import MessageBox
from roborally.ui.kit.widgets import Button
from roborally.words import _

KEYS = {
    # Prompts
    "confirm": pygame.K_RETURN,
    "clear": pygame.K_DELETE,
    "suggest": pygame.K_g,
    "hand-over": pygame.K_SPACE,  # not Enter, which the player before has just pressed, and may press twice
    "stay-down": pygame.K_p,
    "next-square": pygame.K_n,
    "face:N": pygame.K_UP,
    "face:E": pygame.K_RIGHT,
    "face:S": pygame.K_DOWN,
    "face:W": pygame.K_LEFT,
    "give-time": pygame.K_m,
    # Options
    "option:crab_legs": pygame.K_c,
    "option:dual_processor": pygame.K_d,
    "option:flywheel": pygame.K_f,
    "option:conditional_program": pygame.K_v,
    "option:gyroscopic_stabilizer": pygame.K_y,
    "option:recompile": pygame.K_n,
    "keep-hand": pygame.K_RETURN,
    "redraw": pygame.K_SPACE,
    "for-good": pygame.K_a,
    "orders": pygame.K_o,
    "orders-done": pygame.K_RETURN,
    "more": pygame.K_m,
    # Playback
    "pause-playback": pygame.K_SPACE,
    "step": pygame.K_PERIOD,
    "step-back": pygame.K_COMMA,
    "skip": pygame.K_s,
    "skip-tour": pygame.K_s,
    "later": pygame.K_s,
    "rewatch": pygame.K_r,
    "from-the-start": pygame.K_r,
    "earlier": pygame.K_r,
    # The menu and the banners
    "menu": pygame.K_ESCAPE,
    "back": pygame.K_ESCAPE,
    "leave-race": pygame.K_l,
    "stop": pygame.K_s,
    # It may be pressed twice. So it is not Enter, which has just resumed the race, nor a key of any prompt.
    "play-on": pygame.K_q,
    "dismiss": pygame.K_k,
    "dismiss-option": pygame.K_k,
    "take-back": pygame.K_b,
    "to-results": pygame.K_e,
    "try-again": pygame.K_a,
    "agree": pygame.K_j,
    "withdraw": pygame.K_u,
}


def button_for(action: Action) -> Button:
    return as_button(action, KEYS.get(action.name))


def box_for(message: Message) -> MessageBox:
    return as_box(message, KEYS)


def hand_hint(cards: int) -> str:
    if cards == 1:
        return _("Click, drag or press 1")
    return _("Click, drag or press 1–{last}").format(last=cards) if cards else ""


def pointing_hint(by_key: bool) -> str:
    return _("Space: show your team") if by_key else _("Click: show your team")


def cursor_hint() -> str:
    return _("Arrows: move · Enter: the rule\nTab: the panels · Esc: done")
