"""What a screen says once the race has been stopped, and at the roll call when it is resumed."""

from functools import partial
from typing import NamedTuple

from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message, Note, Tone
from roborally.presenter.panels.holds import HoldBanner
from roborally.presenter.text.names import listed
from roborally.table.commands import PlayOn
from roborally.table.players import Model
from roborally.table.views import RollCall
from roborally.words import _, ngettext


class RollCallRow(NamedTuple):
    name: str
    model: Model
    status: Note


class RollCallPanel(NamedTuple):
    """It takes the place of the cards."""

    heading: str
    message: Message
    rows: list[RollCallRow]


def roll_call_panel(context: LiveRace, is_closed: bool, hold: HoldBanner) -> RollCallPanel | None:
    if not (call := context.race.roll_call):
        return None
    if call.is_closing:
        return RollCallPanel(_("Saved and stopped"), _stopped(context, call, is_closed), [])
    here, missing = Note(_("Here"), Tone.GOOD, "icon-ready"), Note(_("Not here"), Tone.NOTICE, "icon-away")
    rows = [
        RollCallRow(person.name, context.model(person.seats[0]), here if person.key in call.here else missing)
        for person in context.race.people
        if person.key in (*call.here, *call.missing)
    ]
    return RollCallPanel(_("Roll call"), _message(context, call, hold), rows)


def _stopped(context: LiveRace, call: RollCall, is_closed: bool) -> Message:
    back = Action(
        "leave", _("Back to the menu"), partial(context.screen.leave, False) if is_closed else None, "main"
    )
    if call.untold:
        title = _("{name} has stopped the race, but not for everyone").format(name=call.stopped_by)
        text = _("The stop did not reach {names}, who may play on. The race is saved here.")
        return Message(title, text.format(names=listed(call.untold)), (back,), "icon-away")
    return Message(
        _("{name} has stopped the race for everyone").format(name=call.stopped_by),
        _("The race is saved. To take it up again, each of you chooses Continue in the menu."),
        (back,),
        "icon-pause",
    )


def _title(missing: list[str]) -> str:
    if len(missing) > 1:
        title = ngettext("Waiting for {count} player", "Waiting for {count} players", len(missing))
        return title.format(count=len(missing))
    return _("Waiting for {name}").format(name=missing[0]) if missing else _("Everyone is here")


def _why_too_few(call: RollCall) -> str:
    if call.has_new_computers:
        return _("More than half of the computers must be back, and a new one does not count.")
    return _("Too few are here.")


def _message(context: LiveRace, call: RollCall, hold: HoldBanner) -> Message:
    missing = [person.name for person in context.race.people if person.key in call.missing]
    title = _title(missing)
    if call.can_go_on:
        risk = _("If you continue and the others do too, there will be two separate games.")
        text = f"{_why_too_few(call)} {risk}"
        title = title if missing else _("Waiting for the other computers")
        return hold.at_roll_call(Message(title, text, icon="icon-away"), missing)
    if call.lacks_majority and not call.can_play_on:
        way_on = _("A player can wait, or press Continue without them.")
        return Message(title, f"{_why_too_few(call)} {way_on}", icon="icon-away")
    if not call.can_play_on:
        return Message(title, _("The race goes on when a player presses Play on."), icon="icon-pause")
    play_on = Action("play-on", _("Play on"), context.sender(PlayOn()), "main")
    if missing:
        text = ngettext(
            "If you play on now, a bot drives that robot until its player is back.",
            "If you play on now, bots drive those robots until their players are back.",
            len(missing),
        )
        return Message(title, text, (play_on,), "icon-away")
    text = (
        _("{name} stopped the race. It goes on when one of you presses Play on.") if call.stopped_by else ""
    )
    return Message(title, text.format(name=call.stopped_by), (play_on,), "icon-ready", Tone.GOOD)
