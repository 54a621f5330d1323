"""What a screen says while nothing moves and nothing is asked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from roborally.engine.events import Fired
from roborally.engine.lookahead import possible_decisions
from roborally.engine.orders import EXCHANGE
from roborally.engine.state import Robot
from roborally.presenter.context import LiveRace
from roborally.presenter.messages import Action, Message, Tone
from roborally.presenter.panels.clocks import give_time_actions, time_left
from roborally.presenter.panels.confirmed import is_programmed, knows_program
from roborally.presenter.text.names import listed
from roborally.presenter.text.options import option_words
from roborally.table.commands import AskForSeat
from roborally.words import _, ngettext


def waiting_message(context: LiveRace) -> Message:
    """The clocks say who is still choosing, as long as they are few."""
    message = _message(context)
    if not 0 < len(clocks := context.race.clocks) <= 2 or message.actions:
        return message
    text = " ".join([*_what_is_asked(context), *(time_left(context, each) for each in clocks)])
    return replace(message, text=text, actions=give_time_actions(context))


def waiting_title(context: LiveRace) -> str:
    thinkers = _thinkers(context)
    if context.race.paused_by:
        return _("The table is paused")
    if len(thinkers) == 1:
        return _("Waiting for {name}").format(name=thinkers[0])
    if thinkers:
        return ngettext("Waiting for {count} player", "Waiting for {count} players", len(thinkers)).format(
            count=len(thinkers)
        )
    return _("One moment…")


def _thinkers(context: LiveRace) -> list[str]:
    return [each.player.name for each in context.race.seats if each.thinking]


def _what_is_asked(context: LiveRace) -> list[str]:
    """What one player is asked in mid-round. The question is theirs alone, but the board narrows it down."""
    asked = [robot for robot in context.state.robots if context.race.seats[robot.seat].thinking]
    if len(asked) != 1 or not context.state.phase:
        return []
    if not (robot := asked[0]).on_board:
        return [_("It is about their return to the race.")]
    if not (robot.running and (subjects := _subjects(context, robot))):
        return []
    if len(subjects) > 2:
        return [_("It is about one of their Options.")]
    text = _("It is about {one}.") if len(subjects) == 1 else _("It is about {one} or {other}.")
    return [text.format(one=subjects[0], other=subjects[-1])]


def _subjects(context: LiveRace, robot: Robot) -> list[str]:
    this_phase = takewhile(
        lambda each: each.state.phase == context.state.phase, reversed(context.race.moments)
    )
    fired = next((event for event, _state in this_phase if isinstance(event, Fired)), None)
    decisions = possible_decisions(robot, fired)
    return [_("stopping damage") if each == EXCHANGE else option_words(each).name for each in decisions]


def _message(context: LiveRace) -> Message:
    race, own, thinkers = context.race, context.own_robot, _thinkers(context)
    text = ""
    if choosing := [each.player.name for each in race.seats if each.thinking and not each.away]:
        text = ngettext("{names} is still choosing.", "{names} are still choosing.", len(choosing))
        text = text.format(names=listed(choosing))
    if not context.state.robots:
        return Message(_("The race is starting"), _("The docks are being drawn."), icon="icon-flag")
    if not context.racing_seats:
        if race.asked_for is not None:
            text = _("You have asked to drive for {name}. One of the players has to let you in.")
            cancel = Action("ask-for:none", _("Never mind"), context.sender(AskForSeat(None)))
            return Message(
                _("Waiting to be let in"),
                text.format(name=context.name(race.asked_for)),
                (cancel,),
                "icon-person",
            )
        if race.open_seats:
            text = _("You can ask the players to let you take over a bot’s robot.")
        return Message(
            _("You are watching"), text, list(ask_for_seat_actions(context)), "icon-person", Tone.MUTED
        )
    if own and race.seats[own.seat].stand_in:
        return Message(_("A bot is driving for you"), text, icon="icon-bot")
    if subject := _what_is_asked(context):
        title = _("{name} is deciding").format(name=thinkers[0])
        return Message(title, subject[0], icon="icon-thinking", tone=Tone.MUTED)
    if own and own.on_board and own.powered_down:
        round_down = context.state.round + (1 if context.state.phase else 0)
        title = _("You are powered down in round {round}").format(round=round_down)
        return Message(title, text, icon="icon-power", tone=Tone.MUTED)
    if own and is_programmed(context, own):
        title = _("Your program is in") if knows_program(context, own) else _("This round is programmed")
        return Message(title, text, icon="icon-ready", tone=Tone.GOOD)
    return Message(_("Nothing to do for now"), text, icon="icon-thinking", tone=Tone.MUTED)


def ask_for_seat_actions(context: LiveRace) -> Iterator[Action]:
    for seat in context.race.open_seats:
        label = _("Drive for {name}").format(name=context.name(seat))
        yield Action(f"ask-for:{seat}", label, context.sender(AskForSeat(seat)))
