"""The questions of powering down and of staying down."""

from roborally.presenter.prompts.power_down import PowerPrompt
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_panel
from roborally.ui.race.keys import box_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import PromptPanel


class PowerPanel(PromptPanel):
    """A message with the two answers as buttons."""

    def __init__(self, prompt: PowerPrompt) -> None:
        self._prompt = prompt

    def draw(self, ui: Ui, layout: Layout) -> None:
        draw_panel(ui, layout.console, box_for(self._prompt.message()))
