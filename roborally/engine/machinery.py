"""Belts, pushers and gears."""

from roborally.engine.board import Belt, Gear
from roborally.engine.events import Cause, Move
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import move, push
from roborally.engine.state import Robot


def run_express_belts(game: Game) -> Rule:
    yield from move(game, Cause.EXPRESS, _belt_moves(game, express_only=True))


def run_all_belts(game: Game) -> Rule:
    yield from move(game, Cause.BELT, _belt_moves(game, express_only=False))


def _belt_moves(game: Game, express_only: bool) -> list[Move]:
    wanted: dict[Square, Move] = {}
    for robot in game.on_board():
        belt = game.board.tile(robot.square)
        if not isinstance(belt, Belt) or (express_only and not belt.express):
            continue
        if not game.board.has_wall(robot.square, belt.toward):
            wanted[robot.square] = _carried(game, robot, belt.toward)

    targets = [each.square for each in wanted.values()]
    moves = {
        start: each
        for start, each in wanted.items()
        if targets.count(each.square) == 1
        and not (each.square in wanted and wanted[each.square].square == start)
    }
    # A belt never pushes, so each robot that stays holds up the one behind it.
    occupants = game.occupants()
    while held := [
        start for start, each in moves.items() if each.square in occupants and each.square not in moves
    ]:
        for start in held:
            del moves[start]
    return list(moves.values())


def _carried(game: Game, robot: Robot, toward: Direction) -> Move:
    """A robot turns with the belt that it is carried onto."""
    square = robot.square.step(toward)
    onto = game.board.tile(square)
    bend = toward.quarters_to(onto.toward) if isinstance(onto, Belt) else 0
    return Move(robot.seat, square, robot.facing.turned(bend) if abs(bend) == 1 else robot.facing)


def run_pushers(game: Game) -> Rule:
    """Pushes that would touch the same square cancel."""
    occupants = game.occupants()
    pushes = [
        (moves, [pusher.square, *(each.square for each in moves)])
        for pusher in game.board.pushers
        if game.state.phase in pusher.phases
        and pusher.square in occupants
        and (moves := push(game, occupants[pusher.square], pusher.toward))
    ]
    touched = [square for _, squares in pushes for square in squares]
    alone = [moves for moves, squares in pushes if all(touched.count(square) == 1 for square in squares)]
    yield from move(game, Cause.PUSHER, (each for moves in alone for each in moves))


def turn_gears(game: Game) -> Rule:
    turns = (
        Move(robot.seat, robot.square, robot.facing.turned(gear.quarters))
        for robot in game.on_board()
        if isinstance(gear := game.board.tile(robot.square), Gear)
    )
    yield from move(game, Cause.GEAR, turns)
