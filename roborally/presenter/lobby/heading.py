"""The top of the lobby: the table's name, who can reach it, and the way out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from roborally.presenter.messages import Action, Message
from roborally.table.views import LobbyView, TableView
from roborally.words import _


class Heading(NamedTuple):
    title: str
    reach: str  # who can join
    icon: str


def heading(view: TableView) -> Heading:
    if view.address is None:
        return Heading(_("Play here"), _("A game on this computer"), "icon-person")
    return Heading(view.name, _("Open to everyone on this network"), "icon-network")


def address_hint() -> str:
    return _("A friend who cannot see this table in their menu can join by this address.")


class LeavePrompt:
    """The way out of the lobby. It asks first if leaving would close the table on guests."""

    def __init__(self, leave: Callable[[], object]) -> None:
        self._leave = leave
        self._asking = False

    def action(self, lobby: LobbyView) -> Action:
        has_guests = lobby.i_am_opener and any(not (each.mine or each.player.bot) for each in lobby.seats)
        return Action("leave", _("Leave"), partial(self._ask, True) if has_guests else self._leave)

    def question(self) -> Message | None:
        if not self._asking:
            return None
        stay = Action("stay", _("Stay"), partial(self._ask, False))
        close = Action("close-table", _("Close the table"), self._leave, "danger")
        return Message(_("Leave the lobby?"), _("The table closes for everyone."), (stay, close))

    def _ask(self, asking: bool) -> None:
        self._asking = asking
