"""The top of the lobby: the table's name, who can reach it, and the way out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from roborally.presenter.door import who_gets_in
from roborally.presenter.messages import Action, Message, Tone
from roborally.table.views import LobbyView, TableView
from roborally.words import _


class Heading(NamedTuple):
    title: str
    reach: str  # who can join
    icon: str
    tone: Tone = Tone.GOOD


def heading(view: TableView) -> Heading:
    if view.address is None:
        return Heading(_("Play here"), _("A game on this computer"), "icon-person")
    if view.unadvertised:
        return Heading(view.name, _("Not advertised"), "icon-warning", Tone.WARNING)
    is_private = view.door.is_private
    return Heading(view.name, who_gets_in(is_private), "icon-lock" if is_private else "icon-network")


def address_hint() -> str:
    return _("A friend who cannot see this table in their menu can join by this address.")


def others_hint() -> str:
    return _("All the table’s addresses")


def unadvertised_message(reason: str, *actions: Action) -> Message:
    return Message(_("Friends might not find this table"), reason, actions, tone=Tone.WARNING)


class AddressBox:
    """The address for friends to type, and the list of the others that the same computer has."""

    def __init__(self, copy: Callable[[str], bool]) -> None:
        self._copy = copy  # returns whether the text reached the clipboard
        self._copied: str | None = None
        self._listing = False

    def copy_action(self, address: str, name: str = "copy") -> Action:
        label = _("Copied") if address == self._copied else _("Copy")
        return Action(name, label, partial(self._copy_address, address))

    def others_action(self, view: TableView) -> Action | None:
        if not view.other_addresses:
            return None
        return Action("other-addresses", f"+{len(view.other_addresses)}", partial(self._list, True))

    def others_message(self, view: TableView) -> Message | None:
        """What goes above the list of addresses, while that is open."""
        if not (self._listing and view.other_addresses):
            return None
        text = _(
            "The table can be reached on several networks. The first address is the likeliest. "
            "Friends on a VPN need the one that the VPN has given."
        )
        close = Action("close", _("Close"), partial(self._list, False))
        return Message(others_hint(), text, (close,), "icon-network", Tone.GOOD)

    def _copy_address(self, address: str) -> None:
        self._copied = address if self._copy(address) else None

    def _list(self, listing: bool) -> None:
        self._listing = listing


class LeavePrompt:
    """The way out of the lobby. It asks first if leaving would close the table on guests."""

    def __init__(self, leave: Callable[[], object]) -> None:
        self._leave = leave
        self._asking = False

    def action(self, lobby: LobbyView) -> Action:
        others = any(not (each.mine or each.player.bot) for each in lobby.seats)
        has_guests = others and lobby.i_am_opener and not lobby.is_for_opener
        return Action("leave", _("Leave"), partial(self._ask, True) if has_guests else self._leave)

    def question(self) -> Message | None:
        if not self._asking:
            return None
        stay = Action("stay", _("Stay"), partial(self._ask, False))
        close = Action("close-table", _("Close the table"), self._leave, "danger")
        return Message(_("Leave the lobby?"), _("The table closes for everyone."), (stay, close))

    def _ask(self, asking: bool) -> None:
        self._asking = asking
