"""The lobby's settings: their pages, who may change them, and the presets."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from roborally.courses.library import built_in
from roborally.engine.setting_up import options_in_deck
from roborally.engine.settings import Settings, Timer
from roborally.presenter.messages import Action
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import every_option, option_icon
from roborally.presenter.text.settings import (
    Setting,
    aid_settings,
    options_setting,
    rule_settings,
    timer_settings,
)
from roborally.table.commands import ChooseCourse, ChooseSettings
from roborally.table.link import TableLink
from roborally.table.plans import usual_settings
from roborally.table.views import LobbyView
from roborally.words import _

FIRST_GAME = Settings(lives=None, prompt_seconds=None)
BY_THE_BOOK = Settings(
    who_powers_down="damaged",
    options=True,
    timer=Timer("last", 30),
    prompt_seconds=None,
    preview=False,
    suggestions=False,
)
NAMED = 3  # more Options than this that are left out are only counted


class SettingRow(NamedTuple):
    setting: Setting
    value: object
    choose: Callable[[object], None] | None  # None if this screen may only look


class DeckCard(NamedTuple):
    """An Option in the lobby. Its action takes it out of the deck, or puts it back."""

    action: Action
    is_in: bool
    tip: str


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
        return [("rules", _("Rules")), ("options", _("Options")), ("timers", _("Timers and aids"))]

    def turn_to(self, page: str) -> None:
        self.page = page

    def rows(self, lobby: LobbyView) -> list[SettingRow]:
        settings = {
            "rules": rule_settings(lobby),
            "options": [options_setting()],
            "timers": [*timer_settings(lobby), *aid_settings()],
        }
        return [self._row(lobby, setting) for setting in settings[self.page]]

    def deck(self, lobby: LobbyView) -> list[DeckCard]:
        """Every Option, on the page that shows them."""
        if self.page != "options" or not lobby.settings.options:
            return []
        board, cards = lobby.course.board, []
        allowed, in_deck = options_in_deck(board, Settings()), options_in_deck(board, lobby.settings)
        for option, (name, description) in every_option().items():
            may_change = lobby.i_am_opener and option in allowed
            flip = partial(self._flip, lobby.settings, option) if may_change else None
            left_out = _("It is left out.") if option in allowed else _("This course leaves it out.")
            tip = "\n".join((name, description, _("It is in the deck.") if option in in_deck else left_out))
            action = Action(f"deck:{option}", name, flip, icon=option_icon(option))
            cards.append(DeckCard(action, option in in_deck, tip))
        return cards

    def deck_note(self, lobby: LobbyView) -> str:
        left_out = [card.action.label for card in self.deck(lobby) if not card.is_in]
        if len(left_out) > NAMED:
            return _("{count} are left out.").format(count=len(left_out))
        if left_out:
            return _("Left out: {names}.").format(names=listed(left_out))
        return _("Click an Option to leave it out.") if lobby.i_am_opener else _("All are in the deck.")

    def presets(self, lobby: LobbyView, on_network: bool) -> list[Preset]:
        if not lobby.i_am_opener:
            return []
        usual = ChooseSettings(usual_settings(on_network, lobby.course.timer))
        printed = ChooseSettings(replace(BY_THE_BOOK, timer=lobby.course.timer or BY_THE_BOOK.timer))
        return [
            Preset(
                Action("first-game", _("First game"), self._choose_first_game),
                _("The easiest course, with unlimited lives and both aids, and no Options or timer."),
            ),
            Preset(
                Action("standard", _("Standard"), partial(self._table.send, usual)),
                _("The usual rules, with three lives and Options."),
            ),
            Preset(
                Action("by-the-book", _("By the book"), partial(self._table.send, printed)),
                _("As printed: only a damaged robot powers down, with all Options, the timer, and no aids."),
            ),
        ]

    def _row(self, lobby: LobbyView, setting: Setting) -> SettingRow:
        field = setting.field.partition(".")[0]  # "timer" and "timer.seconds" both set the timer

        def choose(value: object) -> None:
            self._table.send(ChooseSettings(replace(lobby.settings, **{field: value})))

        may_change = lobby.i_am_opener and len(setting.options) > 1
        return SettingRow(setting, getattr(lobby.settings, field), choose if may_change else None)

    def _flip(self, settings: Settings, option: str) -> None:
        left_out = tuple(sorted({*settings.options_left_out} ^ {option}))
        self._table.send(ChooseSettings(replace(settings, options_left_out=left_out)))

    def _choose_first_game(self) -> None:
        self._table.send(ChooseCourse(built_in()[0]))
        self._table.send(ChooseSettings(FIRST_GAME))
