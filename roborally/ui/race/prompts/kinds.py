"""The panel for each kind of prompt."""

from roborally.presenter.prompts.base import PromptPresenter
from roborally.presenter.prompts.option_choice import OptionPrompt
from roborally.presenter.prompts.power_down import PowerPrompt
from roborally.presenter.prompts.program import ProgramPrompt
from roborally.presenter.prompts.reentry import ReentryPrompt
from roborally.ui.race.prompts.base import PromptPanel
from roborally.ui.race.prompts.option_choice import OptionPanel
from roborally.ui.race.prompts.power_down import PowerPanel
from roborally.ui.race.prompts.program import ProgramPanel
from roborally.ui.race.prompts.reentry import ReentryPanel


def panel_for(prompt: PromptPresenter) -> PromptPanel:
    """A panel lasts for one frame. All that lasts longer is in the prompt."""
    match prompt:
        case ProgramPrompt():
            return ProgramPanel(prompt)
        case PowerPrompt():
            return PowerPanel(prompt)
        case ReentryPrompt():
            return ReentryPanel(prompt)
        case OptionPrompt():
            return OptionPanel(prompt)
    raise TypeError(f"The window has no panel for a {type(prompt).__name__}.")
