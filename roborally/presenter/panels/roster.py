"""Everyone's lives, damage, flags, status and Options."""

from typing import NamedTuple

from roborally.engine.cards import Card
from roborally.engine.objectives import progress
from roborally.engine.state import Robot, Seat
from roborally.presenter.context import RaceContext
from roborally.presenter.panels.standings import has_places, place_in_words, places_of
from roborally.presenter.text import tooltips
from roborally.presenter.text.robot_status import RobotStatus, status_of
from roborally.presenter.text.tokens import Token, tokens_of
from roborally.table.players import Player


class RosterEntry(NamedTuple):
    """All that the roster shows of one robot."""

    seat: Seat
    player: Player
    is_own: bool  # its person is at this screen
    is_you: bool  # and is alone there
    dock: int
    place: int | None  # once the race is under way
    team: int | None
    lives: int | None  # None is unlimited
    starting_lives: int | None
    damage: int
    locked: tuple[Card | None, ...]
    flags: tuple[bool, ...]  # for each one that it needs, whether it has it
    running: bool
    announced: bool
    status: RobotStatus | None
    tokens: tuple[Token, ...]


def roster_of(context: RaceContext) -> list[RosterEntry]:
    own, is_shared = context.own_seats, context.is_shared
    places = places_of(context) if has_places(context) else None
    return [
        RosterEntry(
            seat=robot.seat,
            player=context.race.seats[robot.seat].player,
            is_own=robot.seat in own,
            is_you=robot.seat in own and not is_shared,
            dock=robot.dock,
            place=places[robot.seat] if places else None,
            team=robot.team,
            lives=robot.lives,
            starting_lives=context.race.settings.lives,
            damage=robot.damage,
            locked=tuple(robot.registers[register] for register in robot.locked),
            flags=progress(context.race.board, context.state, robot),
            running=robot.running,
            announced=robot.announced,
            status=status_of(context, robot),
            tokens=tokens_of(context, robot),
        )
        for robot in context.state.robots
    ]


def about_entry(context: RaceContext, robot: Robot) -> str:
    lines = [tooltips.of_robot(context, robot)]
    if has_places(context):
        lines.append(place_in_words(places_of(context)[robot.seat]))
    if status := status_of(context, robot):
        lines.append(status.text)
    return "\n".join(lines)
