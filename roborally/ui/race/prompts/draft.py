"""The draft before the start: its cards take most of the window, beside a picture of the course."""

from functools import partial

import pygame
from pygame import Rect

from roborally.courses.floorings import flooring_of
from roborally.presenter.prompts.draft import DraftPrompt
from roborally.ui.board.floor import thumbnail
from roborally.ui.common.option_card import draw_option_card, words_height
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import around, columns, cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.kit.widgets import Button, draw_button, link, pressable
from roborally.ui.race.keys import button_for

LIFT = 10  # of the card that is picked
WIDEST, TALLEST = 272, 480


def draw_draft(ui: Ui, panel: Rect, beside: Rect, prompt: DraftPrompt) -> None:
    race = prompt.context.race
    ui.place(thumbnail(race.board, ui.pixels(beside).size, flooring_of(race.course)), beside.center)
    ui.box(panel)
    inner = panel.inflate(-2 * PAD, -2 * GAP)
    above, foot = cut(inner, "top", 24), cut(inner, "bottom", 54, GAP).move(0, -4)
    ui.text(prompt.decision.situation, above.center, plain(14), theme.MUTED, "center", above.w)
    _draw_cards(ui, inner, prompt)
    if (change := prompt.next_order_action()).perform:
        link(ui, foot.midleft, button_for(change))
    keep = cut(foot, "right", 380).inflate(0, -6)
    draw_button(ui, keep, button_for(prompt.confirm_action()), 18)


def _draw_cards(ui: Ui, room: Rect, prompt: DraftPrompt) -> None:
    cards = prompt.cards()
    cut(room, "top", LIFT + GAP)
    row = around(room.center, min(room.w, len(cards) * (WIDEST + PAD)), min(room.h, TALLEST))
    cells = columns(row, len(cards), PAD)
    words = max(words_height(ui, card, cells[0].w) for card in cards.values())
    for at, (cell, (pick, card)) in enumerate(zip(cells, cards.items(), strict=True)):
        key, is_picked = pygame.K_1 + at, pick in prompt.picked
        hovered = pressable(ui, cell, Button(f"pick:{at}", card.name, partial(prompt.choose, pick), key))
        place = cell.move(0, -round(ui.glide(pick, LIFT if is_picked else LIFT / 2 * hovered, 80)))
        if is_picked:
            ui.box(place.inflate(12, 12), None, 17, theme.GOLD, 3)
        draw_option_card(ui, place, card, key, words)
    ui.shortcut(pygame.K_LEFT, partial(prompt.step, -1))
    ui.shortcut(pygame.K_RIGHT, partial(prompt.step, 1))
