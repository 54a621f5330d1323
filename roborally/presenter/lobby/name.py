"""Asking a first-time player what they are called."""

from collections.abc import Callable

from roborally.presenter.messages import Message, Tone
from roborally.table.commands import KnockAs, Rename
from roborally.table.link import TableLink
from roborally.table.players import MAX_NAME, clean_text
from roborally.words import _


def name_question() -> Message:
    return Message(_("What is your name?"), _("Type it here"), icon="icon-person", tone=Tone.NOTICE)


def give_name(typed: str, remember: Callable[..., object], table: TableLink | None) -> None:
    """Stores the name, and gives it to the first person at this screen if they are in a lobby, or knock."""
    if not (name := clean_text(typed, MAX_NAME)):
        return
    remember(name=name)
    if table and table.view.is_knocking:
        table.send(KnockAs(name))
    seats = table.view.lobby.seats if table and table.view.lobby else ()
    if table and (own := [seat for seat, each in enumerate(seats) if each.mine]):
        table.send(Rename(own[0], name))
