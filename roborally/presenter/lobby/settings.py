"""The lobby's settings: their pages, who may change them, and the presets."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.settings import Settings
from roborally.presenter.messages import Action
from roborally.presenter.text.settings import Setting, aid_settings, rule_settings, timer_settings
from roborally.table.commands import ChooseCourse, ChooseSettings
from roborally.table.link import TableLink
from roborally.table.plans import usual_settings
from roborally.table.views import LobbyView
from roborally.words import _

FIRST_GAME = Settings(lives=None, prompt_seconds=None)


class SettingRow(NamedTuple):
    setting: Setting
    value: object
    choose: Callable[[object], None] | None  # None if this screen may only look


class Preset(NamedTuple):
    action: Action
    meaning: str


class SettingsForm:
    """The table's settings, a page at a time. Everyone sees them, and the opener can change them."""

    def __init__(self, table: TableLink) -> None:
        self.page = "rules"
        self._table = table

    def pages(self) -> list[tuple[str, str]]:
        """The name and the label of each."""
        return [("rules", _("Rules")), ("timers", _("Timers and aids"))]

    def turn_to(self, page: str) -> None:
        self.page = page

    def rows(self, lobby: LobbyView) -> list[SettingRow]:
        settings = rule_settings(lobby) if self.page == "rules" else (*timer_settings(lobby), *aid_settings())
        return [self._row(lobby, setting) for setting in settings]

    def presets(self, lobby: LobbyView, on_network: bool) -> list[Preset]:
        if not lobby.i_am_opener:
            return []
        usual = ChooseSettings(usual_settings(on_network, lobby.course.timer))
        return [
            Preset(
                Action("first-game", _("First game"), self._choose_first_game),
                _("The easiest course, with unlimited lives and both aids, and no Options or timer."),
            ),
            Preset(
                Action("standard", _("Standard"), partial(self._table.send, usual)),
                _("The usual rules, with three lives and Options."),
            ),
        ]

    def _row(self, lobby: LobbyView, setting: Setting) -> SettingRow:
        field = setting.field.partition(".")[0]  # "timer" and "timer.seconds" both set the timer

        def choose(value: object) -> None:
            self._table.send(ChooseSettings(replace(lobby.settings, **{field: value})))

        may_change = lobby.i_am_opener and len(setting.options) > 1
        return SettingRow(setting, getattr(lobby.settings, field), choose if may_change else None)

    def _choose_first_game(self) -> None:
        self._table.send(ChooseCourse(built_in()[0]))
        self._table.send(ChooseSettings(FIRST_GAME))
