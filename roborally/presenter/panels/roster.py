"""Everyone's lives, damage, flags, status and Options."""

from typing import NamedTuple

from roborally.engine.cards import Card
from roborally.engine.objectives import progress
from roborally.engine.state import Robot, Seat
from roborally.presenter.context import RaceContext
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
    return [
        RosterEntry(
            seat=robot.seat,
            player=context.race.seats[robot.seat].player,
            is_own=robot.seat in own,
            is_you=robot.seat in own and not is_shared,
            dock=robot.dock,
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
    summary, status = tooltips.of_robot(context, robot), status_of(context, robot)
    return f"{summary}\n{status.text}" if status else summary
