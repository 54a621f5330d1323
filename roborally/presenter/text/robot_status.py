"""How a robot is doing, in a word."""

from collections.abc import Iterator
from typing import NamedTuple

from roborally.engine.state import Robot
from roborally.engine.variants.hardships import SlowReentry
from roborally.ui.kit import theme
from roborally.ui.kit.theme import Color
from roborally.ui.race.context import Footage, Show
from roborally.ui.race.goals import awaits_placing
from roborally.words import _


class Status(NamedTuple):
    text: str
    icon: str
    color: Color = theme.MUTED


def status_of(show: Footage, robot: Robot) -> Status | None:
    return next(_statuses(show, robot), None)


def _statuses(show: Footage, robot: Robot) -> Iterator[Status]:
    """The most pressing first."""
    seat, playback, hold = show.race.seats[robot.seat], show.playback, show.race.hold
    choosing = isinstance(show, Show) and playback.caught_up and not show.state.result
    if (hit := sum(each.points for each in playback.badges if each.seat == robot.seat)) > 0:
        yield Status(_("Hit +{points}").format(points=hit), "icon-damage", theme.DANGER)
    if robot.finished:
        yield Status(_("Home"), "icon-flag", theme.GOLD)
    if robot.retired or seat.retiring:
        yield Status(_("Retired"), "icon-close")
    if not robot.racing:
        yield Status(_("Out"), "icon-close", theme.DANGER)
    if seat.away or (hold and hold.reason in ("missing", "minority") and seat.player.name in hold.names):
        yield Status(_("Away"), "icon-away", theme.GOLD)
    if seat.stand_in:
        yield Status(_("Bot drives"), "icon-bot", theme.GOLD)
    if choosing and seat.thinking:
        yield Status(_("Thinking"), "icon-thinking")
    if awaits_placing(show.state, robot):
        yield (
            Status(_("Tagged"), "icon-tag", theme.DAMAGE)
            if show.state.round
            else Status(_("Not placed"), "icon-wait")
        )
    if (mark := robot.marked(SlowReentry.name)) and mark.number == show.state.round:
        yield Status(_("Sits out"), "icon-wait", theme.DAMAGE)
    if not robot.on_board:
        yield Status(_("Destroyed"), "icon-damage", theme.DANGER)
    if robot.powered_down:
        yield Status(_("Powered down"), "icon-power")
    if robot.announced:
        yield Status(_("Down next"), "icon-power", theme.GOLD)
    if choosing and show.state.round and not show.state.phase:
        yield Status(_("Ready"), "icon-ready", theme.GOOD)
