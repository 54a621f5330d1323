"""Lasers, and the damage that they do."""

from collections.abc import Iterator, Mapping

from roborally.engine.board import Laser
from roborally.engine.dealing import restock
from roborally.engine.events import Damaged, Destroyed, Fate, Fired, RegisterFilled, Shot
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import FATAL_DAMAGE, Robot, Seat

Occupants = Mapping[Square, Robot]


def fire_lasers(game: Game) -> Rule:
    """All at once, so that a robot which is shot down has still fired."""
    shots = tuple(_aim(game))
    yield Fired(shots)
    points: dict[Seat | None, int] = {}
    for shot in shots:
        points[shot.target] = points.get(shot.target, 0) + shot.damage
    for robot in game.on_board():
        if robot.seat in points:
            yield from damage(game, robot.seat, points[robot.seat])


def _aim(game: Game) -> Iterator[Shot]:
    occupants = game.occupants()
    for laser in game.board.lasers:
        yield _board_shot(game, occupants, laser)
    for robot in game.running():
        yield _shot(game, occupants, robot.square, robot.facing, 1, robot.seat)


def _board_shot(game: Game, occupants: Occupants, laser: Laser) -> Shot:
    if robot := occupants.get(laser.square):
        return Shot(laser.square, laser.toward, laser.square, laser.beams, None, robot.seat)
    return _shot(game, occupants, laser.square, laser.toward, laser.beams, None)


def _shot(
    game: Game, occupants: Occupants, start: Square, toward: Direction, points: int, shooter: Seat | None
) -> Shot:
    end = start
    for end in game.board.line_of_sight(start, toward):
        if end in occupants:
            return Shot(start, toward, end, points, shooter, occupants[end].seat)
    return Shot(start, toward, end, points, shooter, None)


def damage(game: Game, seat: Seat, points: int) -> Rule:
    yield Damaged(seat, points)
    robot = game.robot(seat)
    if robot.damage >= FATAL_DAMAGE:
        return
    for register in reversed(robot.locked):
        if robot.registers[register] is None:
            yield from restock(game)
            yield RegisterFilled(seat, register)


def destroy_the_worn_out(game: Game) -> Rule:
    for robot in game.on_board():
        if robot.damage >= FATAL_DAMAGE:
            yield Destroyed(robot.seat, Fate.DAMAGE)
