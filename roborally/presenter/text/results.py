"""How each robot did in a race that has ended, measured by the course's own goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roborally.engine.state import Robot, Seat, State
from roborally.engine.variants.capture_the_flag import CaptureTheFlag, FlagPickedUp, Tagged
from roborally.engine.variants.flag_control import FlagClaimed, FlagControl
from roborally.engine.variants.teams import BLOCKER, TeamRelay
from roborally.table.views import RaceView
from roborally.ui.kit import theme
from roborally.ui.race.goals import counts_flags_in_order, is_carrying
from roborally.words import _


class Column(NamedTuple):
    title: str
    meaning: str
    values: Sequence[object]  # in seat order
    color: theme.Color = theme.TEXT


def goal_columns(race: RaceView, state: State) -> Iterator[Column]:
    def tally(seats: Iterator[Seat]) -> list[int]:
        counts = Counter(seats)
        return [counts[robot.seat] for robot in state.robots]

    happened, flags = [moment.event for moment in race.moments], len(race.board.flags)
    if CaptureTheFlag.name in race.board.rules:
        grabs = tally(each.seat for each in happened if isinstance(each, FlagPickedUp))
        yield Column(_("Grabs"), _("Times that it picked up the enemy flag."), grabs)
        tags = tally(each.by for each in happened if isinstance(each, Tagged))
        yield Column(_("Tags"), _("Enemies that it tagged."), tags)
    elif FlagControl.name in race.board.rules:
        claims = tally(each.seat for each in happened if isinstance(each, FlagClaimed))
        yield Column(_("Claims"), _("Times that it claimed a flag."), claims)
    elif flags:
        touched = ["–" if each.marked(BLOCKER) else f"{each.flags}/{flags}" for each in state.robots]
        yield Column(_("Flags"), _("Flags touched."), touched)
    elif race.settings.lives:
        yield Column(_("Lives"), _("Lives that it had left."), [each.lives for each in state.robots])


def place_of(state: State, seat: Seat) -> int:
    """Teammates share a place, and so do joint winners."""
    assert state.result
    robots = [state.robots[each] for each in state.result.places]
    if (team := state.robots[seat].team) is not None:
        return list(dict.fromkeys(each.team for each in robots)).index(team) + 1
    return 1 if seat in state.result.winners else state.result.places.index(seat) + 1


def outcome(race: RaceView, state: State, robot: Robot) -> str:
    if robot.finished:
        sentence = _("Home in round {round}, phase {phase}")
    elif robot.retired:
        sentence = _("Retired")
    elif robot.lives == 0:
        sentence = _("Out of lives")
    elif is_carrying(state, robot):
        sentence = _("Has the flag")
    elif robot.marked(BLOCKER) or not counts_flags_in_order(race.board):
        sentence = _("Still in the game")
    elif robot.flags and TeamRelay.name in race.board.rules:
        sentence = _("The team reached flag {flag}")
    elif robot.flags:
        sentence = _("Touched flag {flag} in round {round}")
    else:
        sentence = _("Touched no flag")
    return sentence.format(round=robot.last_touch[0], phase=robot.last_touch[1], flag=robot.flags)
