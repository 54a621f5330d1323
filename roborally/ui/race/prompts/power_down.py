"""The question of staying powered down."""

from roborally.presenter.prompts.power_down import StayDownPrompt
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.messages import draw_panel
from roborally.ui.race.keys import box_for
from roborally.ui.race.layout import Layout
from roborally.ui.race.prompts.base import PromptPanel


class StayDownPanel(PromptPanel):
    """A message with the two answers as buttons."""

    def __init__(self, prompt: StayDownPrompt) -> None:
        self._prompt = prompt

    def draw(self, ui: Ui, layout: Layout) -> None:
        draw_panel(ui, layout.console, box_for(self._prompt.message()))
