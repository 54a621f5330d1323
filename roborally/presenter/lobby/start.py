"""The lobby's main action, which leads towards the start of the race, and the note under it."""

from dataclasses import replace
from functools import partial

from roborally.presenter.messages import Action, Note, Tone
from roborally.presenter.text.names import listed
from roborally.table.commands import FillWithBots, SetReady, SitDown, StandUp, StartRace
from roborally.table.link import TableLink
from roborally.table.lobby.seating import capacity
from roborally.table.views import LobbyView
from roborally.words import _, ngettext


def start_action(table: TableLink, lobby: LobbyView, name: str = "") -> Action:
    """The opener starts the race, the others say whether they are ready, and a watcher can sit down."""
    if lobby.i_am_opener and (count := lobby.bots_wanted):
        label = ngettext("Fill up with {count} bot", "Fill up with {count} bots", count).format(count=count)
        return Action("fill-up", label, partial(table.send, FillWithBots()), icon="icon-bot")
    if lobby.i_am_opener:
        start = None if lobby.obstacle else partial(table.send, StartRace())
        return Action("start", _("Start the race"), start, "main")
    mine = [each for each in lobby.seats if each.mine]
    if not mine:
        sit = seat_action(table, lobby, name)
        return replace(sit, look="main") if sit.perform else Action("watching", _("You are watching"), None)
    if all(each.ready for each in mine):
        return Action("ready", _("Not ready after all"), partial(table.send, SetReady(False)))
    return Action("ready", _("I am ready"), partial(table.send, SetReady(True)), "main")


def seat_action(table: TableLink, lobby: LobbyView, name: str = "") -> Action:
    """Stands up to watch, or sits down to play. `name` is for a screen whose person has none yet."""
    if any(each.mine for each in lobby.seats):
        return Action("stand-up", _("Stand up and watch"), partial(table.send, StandUp()))
    has_room = sum(not each.player.bot for each in lobby.seats) < capacity(lobby.course)
    return Action(
        "sit-down", _("Sit down and play"), partial(table.send, SitDown(name)) if has_room else None
    )


def start_note(lobby: LobbyView) -> Note:
    if lobby.obstacle:
        return Note(lobby.obstacle, Tone.WARNING)
    if lobby.i_am_opener and (away := [each.player.name for each in lobby.seats if each.away]):
        return Note(
            _("Not answering: {names}. If you start, the race waits for them.").format(names=listed(away)),
            Tone.WARNING,
        )
    return Note(_who_is_ready(lobby) if lobby.i_am_opener else _who_starts(lobby))


def _who_starts(lobby: LobbyView) -> str:
    opener = next((each.player.name for each in lobby.seats if each.opener), None)
    return _("{name} starts the race.").format(name=opener) if opener else _("The opener starts the race.")


def _who_is_ready(lobby: LobbyView) -> str:
    unready = [each.player.name for each in lobby.seats if not (each.ready or each.opener or each.player.bot)]
    if not unready:
        return _("Everyone is ready.")
    if len(unready) == 1:
        return _("{name} is not ready yet. You can start anyway.").format(name=unready[0])
    return ngettext(
        "{count} player is not ready yet. You can start anyway.",
        "{count} players are not ready yet. You can start anyway.",
        len(unready),
    ).format(count=len(unready))
