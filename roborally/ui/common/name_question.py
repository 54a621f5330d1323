"""The box in which a first-time player types their name."""

from pygame import Rect

from roborally.presenter.lobby.name import give_name, name_question
from roborally.table.players import MAX_NAME
from roborally.ui.kit import theme
from roborally.ui.kit.canvas import cut
from roborally.ui.kit.controls import Ui
from roborally.ui.kit.fonts import bold
from roborally.ui.kit.text_input import TextInput
from roborally.ui.kit.widgets import text_field
from roborally.ui.state.app_state import AppState

FIELD = "first-name"
HEIGHT = 84


class NameQuestion:
    """Shows until the player has a name. It is no dialog, so it never stands in the way of a race."""

    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._input = TextInput(MAX_NAME, self._answer, submits_on_leaving=True)
        self._has_been_shown = False

    @property
    def room_needed(self) -> int:
        """With a gap above it."""
        return 0 if self._app_state.name else HEIGHT + theme.PAD

    def draw(self, ui: Ui, area: Rect, takes_focus: bool = False) -> None:
        """Takes the room that it needs off the top of `area`."""
        if self._app_state.name:
            return
        if takes_focus and not self._has_been_shown:
            ui.move_focus(FIELD)
        self._has_been_shown = True
        question, rect = name_question(), cut(area, "top", HEIGHT, theme.GAP)
        ui.box(rect, theme.mix(theme.PANEL, theme.GOLD, 0.14), edge=theme.mix(theme.PANEL, theme.GOLD, 0.5))
        inner = rect.inflate(-24, -16)
        head = cut(inner, "top", 28, 4)
        ui.sprite(question.icon, cut(head, "left", 20, 8).center, 19, theme.GOLD)
        ui.text(question.title, head.midleft, bold(15), theme.GOLD, width=head.w)
        text_field(ui, FIELD, inner, self._input, bold(15), question.text)

    def _answer(self, typed: str) -> None:
        give_name(typed, self._app_state.remember, self._app_state.table)
