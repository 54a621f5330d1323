"""Announcing a power down, and staying down."""

from roborally.presenter.prompts.power_down import AnnouncePrompt, StayDownPrompt
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_panel
from roborally.ui.race.keys import box_for, button_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.panels.phase import draw_registers
from roborally.ui.race.prompts.base import PromptPanel, draw_actions


class AnnouncePanel(PromptPanel):
    """The confirmed program, with a countdown beside the switch."""

    def __init__(self, prompt: AnnouncePrompt) -> None:
        self._prompt = prompt

    def draw(self, ui: Ui, layout: Layout) -> None:
        prompt, context = self._prompt, self._prompt.context
        draw_registers(ui, layout.registers, layout, context, context.state.robots[prompt.robot.seat])
        draw_panel(ui, layout.hand, box_for(prompt.message()))
        draw_actions(ui, context, layout.actions, prompt.switch(), button_for(prompt.confirm_action()))


class StayDownPanel(PromptPanel):
    """A message with the two answers as buttons."""

    def __init__(self, prompt: StayDownPrompt) -> None:
        self._prompt = prompt

    def draw(self, ui: Ui, layout: Layout) -> None:
        draw_panel(ui, layout.console, box_for(self._prompt.message()))
