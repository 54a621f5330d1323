"""Settings that a group keeps under a name, to pick again another evening."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from roborally.engine.settings import Settings
from roborally.presenter.messages import Action, Message
from roborally.table.commands import ChooseSettings
from roborally.table.link import TableLink
from roborally.table.players import clean_text
from roborally.table.views import LobbyView
from roborally.words import _

MAX_SETTINGS_NAME = 32


class SavedRow(NamedTuple):
    name: str
    use: Action
    delete: Action


class SavedSettings:
    """The list of saved settings. Anyone can add those of the table, and the opener can pick from it."""

    def __init__(
        self, table: TableLink, saved: Mapping[str, Settings], store: Callable[[dict[str, Settings]], object]
    ) -> None:
        self.is_open = False
        self._table, self._saved, self._store = table, dict(saved), store
        self._to_delete: str | None = None  # a second press deletes it

    def open(self) -> None:
        self.is_open, self._to_delete = True, None

    def close(self) -> None:
        self.is_open = False

    def open_action(self) -> Action:
        return Action("saved-settings", _("Saved"), self.open)

    def message(self, lobby: LobbyView) -> Message:
        text = _("Save this table’s settings under a name, and pick them again another evening.")
        if not lobby.i_am_opener:
            text += " " + _("Only whoever opened a table can change its settings.")
        close = Action("close-saved", _("Done"), self.close)
        return Message(_("Saved settings"), text, (close,), "icon-table")

    def name_hint(self) -> str:
        return _("A name, such as Friday rules")

    def rows(self, lobby: LobbyView) -> list[SavedRow]:
        return [self._row(lobby, name) for name in sorted(self._saved, key=str.casefold)]

    def save_action(self, lobby: LobbyView, typed: str) -> Action:
        name = clean_text(typed, MAX_SETTINGS_NAME)
        label = _("Replace") if name in self._saved else _("Save")
        save = partial(self._keep, self._saved | {name: lobby.settings}) if name else None
        return Action("save-settings", label, save, "main")

    def _row(self, lobby: LobbyView, name: str) -> SavedRow:
        in_use = self._saved[name] == lobby.settings
        pick = partial(self._use, name) if lobby.i_am_opener and not in_use else None
        use = Action(f"use-saved:{name}", _("In use") if in_use else _("Use"), pick)
        if name != self._to_delete:
            return SavedRow(name, use, Action(f"delete-saved:{name}", _("Delete"), partial(self._ask, name)))
        delete = partial(self._keep, {other: kept for other, kept in self._saved.items() if other != name})
        return SavedRow(name, use, Action(f"really-delete:{name}", _("Really?"), delete, "danger"))

    def _ask(self, name: str) -> None:
        self._to_delete = name

    def _use(self, name: str) -> None:
        self._table.send(ChooseSettings(self._saved[name]))
        self.close()

    def _keep(self, saved: dict[str, Settings]) -> None:
        self._saved, self._to_delete = saved, None
        self._store(saved)
