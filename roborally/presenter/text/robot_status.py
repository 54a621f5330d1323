"""How a robot is doing, in a word."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine.objectives import awaits_placing
from roborally.engine.state import Robot
from roborally.engine.variants.hardships import SlowReentry
from roborally.presenter.context import LiveRace, RaceContext
from roborally.presenter.messages import Tone
from roborally.words import _


class RobotStatus(NamedTuple):
    text: str
    icon: str
    tone: Tone = Tone.MUTED


def status_of(context: RaceContext, robot: Robot) -> RobotStatus | None:
    return next(_statuses(context, robot), None)


def _statuses(context: RaceContext, robot: Robot) -> Iterator[RobotStatus]:
    """The most pressing first."""
    seat, playback = context.race.seats[robot.seat], context.playback
    call = context.race.roll_call  # nobody is asked anything during it, and no bot drives
    choosing = isinstance(context, LiveRace) and playback.caught_up and not (context.state.result or call)
    if (hit := sum(each.points for each in playback.badges if each.seat == robot.seat)) > 0:
        yield RobotStatus(_("Hit +{points}").format(points=hit), "icon-damage", Tone.DANGER)
    if robot.finished:
        yield RobotStatus(_("Home"), "icon-flag", Tone.NOTICE)
    if robot.retired or seat.retiring:
        yield RobotStatus(_("Retired"), "icon-close")
    if not robot.racing:
        yield RobotStatus(_("Out"), "icon-close", Tone.DANGER)
    if _is_away(context, robot):
        yield RobotStatus(_("Away"), "icon-away", Tone.NOTICE)
    if seat.stand_in and not call:
        yield RobotStatus(_("Bot drives"), "icon-bot", Tone.NOTICE)
    if choosing and seat.thinking:
        yield RobotStatus(_("Thinking"), "icon-thinking")
    if awaits_placing(context.state, robot):
        yield (
            RobotStatus(_("Tagged"), "icon-tag", Tone.WARNING)
            if context.state.round
            else RobotStatus(_("Not placed"), "icon-wait")
        )
    if (mark := robot.marked(SlowReentry.name)) and mark.number == context.state.round:
        yield RobotStatus(_("Sits out"), "icon-wait", Tone.WARNING)
    if not robot.on_board:
        yield RobotStatus(_("Destroyed"), "icon-damage", Tone.DANGER)
    if robot.powered_down:
        yield RobotStatus(_("Powered down"), "icon-power")
    if robot.announced:
        yield RobotStatus(_("Down next"), "icon-power", Tone.NOTICE)
    if choosing and context.state.round and not context.state.phase:
        yield RobotStatus(_("Ready"), "icon-ready", Tone.GOOD)


def _is_away(context: RaceContext, robot: Robot) -> bool:
    """A roll call knows of people who have come or gone before their seats show it."""
    race = context.race
    if (call := race.roll_call) and not call.is_closing:
        return any(robot.seat in person.seats for person in race.people if person.key in call.missing)
    return race.seats[robot.seat].away
