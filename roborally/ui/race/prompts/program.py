"""Making a program: the hand, the registers, the path on the board and the buttons."""

import pygame
from pygame import Rect

from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.text.labels import labels
from roborally.ui.board.camera import Camera
from roborally.ui.common.cards import ROOMY
from roborally.ui.common.presenting import as_button
from roborally.ui.kit import theme
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import plain
from roborally.ui.kit.messages import draw_panel
from roborally.ui.kit.theme import GAP, PAD
from roborally.ui.race.board.path import draw_flag_track, draw_path
from roborally.ui.race.keys import box_for, button_for, hand_hint
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.note import draw_note
from roborally.ui.race.prompts.base import PromptPanel, draw_actions
from roborally.ui.race.prompts.card_slots import CardSlots
from roborally.ui.race.prompts.hand import draw_suggestion_card
from roborally.ui.race.prompts.option_bar import draw_option_bar


class ProgramPanel(PromptPanel):
    """The console and the path of a robot that is being programmed."""

    def __init__(self, prompt: ProgramPrompt) -> None:
        self._prompt = prompt
        self._slots = CardSlots(prompt)

    def draw(self, ui: Ui, layout: Layout) -> None:
        prompt = self._prompt
        if question := prompt.redraw_question():
            draw_panel(ui, layout.console, box_for(question))
            return
        spare = self._slots.draw_hand(ui, layout)
        self._draw_over_hand(ui, layout.hand, prompt.path_caveat if layout.tray else "")
        suggest = prompt.suggest_action(short=not spare or spare.w < ROOMY)
        if spare and suggest:
            draw_suggestion_card(ui, spare, button_for(suggest))
        self._slots.draw_registers(ui, layout)
        if not layout.tray:
            ui.reuse(draw_note, layout.note, prompt.note_or_reminder, prompt.path_caveat)
        confirm = prompt.confirm_action()
        main = button_for(confirm) if confirm.perform else as_button(confirm)
        others = [prompt.clear_action(), *([suggest] if suggest and not spare else [])]
        draw_actions(ui, prompt.context, layout.actions, prompt.switch(), main, *map(button_for, others))
        self._slots.draw_cards(ui, layout)

    def draw_on_board(self, ui: Ui, camera: Camera) -> None:
        prompt, tried = self._prompt, self._slots.pointed
        draw_flag_track(ui, camera, prompt.flag_track)
        draw_path(ui, camera, prompt.context, prompt.robot, prompt.legs(tried), prompt.settled_legs(tried))

    def draw_on_top(self, ui: Ui) -> None:
        options = self._prompt.options
        self._slots.draw_dragged()
        if options.asks_to_redraw:
            ui.shortcut(pygame.K_ESCAPE, options.toggle_redraw)
        elif options.is_armed:
            ui.shortcut(pygame.K_ESCAPE, options.disarm)

    def _draw_over_hand(self, ui: Ui, panel: Rect, hint: str) -> None:
        if self._prompt.robot.options:
            row = Rect(panel.x + GAP, panel.y + 4, panel.w - 2 * GAP, 25)
            draw_option_bar(ui, row, *self._prompt.option_controls())
            return
        room = panel.right - PAD - GAP - ui.caption(labels().your_hand, (panel.x + PAD, panel.y + 18)).right
        hint = hint or hand_hint(len(self._prompt.question.hand))
        ui.text(hint, (panel.right - PAD, panel.y + 18), plain(12), theme.MUTED, "midright", room)
