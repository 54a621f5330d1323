"""Belts, pushers and gears."""

from collections.abc import Collection, Iterable, Mapping

from roborally.engine.board import Belt, Board
from roborally.engine.events import Cause, Move
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Direction, Square
from roborally.engine.movement import move, push
from roborally.engine.option_events import OptionUsed
from roborally.engine.state import Robot


def run_express_belts(game: Game) -> Rule:
    yield from _run_belts(game, Cause.EXPRESS)


def run_all_belts(game: Game) -> Rule:
    yield from _run_belts(game, Cause.BELT)


def _run_belts(game: Game, cause: Cause) -> Rule:
    if moves := _belt_moves(game, cause):
        yield from _move_steadily(game, cause, moves)
    for rule in game.rules:
        yield from rule.after_belts(game, cause)


def running_belts(board: Board, cause: Cause) -> Mapping[Square, Direction]:
    """The way that this belt step carries whatever lies on each square."""
    return board.belts if cause is Cause.BELT else board.express_belts


def _belt_moves(game: Game, cause: Cause) -> list[Move]:
    belts = running_belts(game.board, cause)
    wanted = {
        robot.square: _carried(game, robot, belts[robot.square])
        for robot in game.on_board()
        if robot.square in belts
    }
    if not wanted:
        return []
    free = carried_together({start: each.square for start, each in wanted.items()}, game.occupants())
    return [wanted[start] for start in free]


def carried_together(wanted: Mapping[Square, Square], occupied: Collection[Square | None]) -> list[Square]:
    """Of the squares whose load a belt would carry to another, those from which it does.

    Two loads that would meet on a square, or change places, both stay.
    """
    targets = list(wanted.values())
    free = [start for start, end in wanted.items() if targets.count(end) == 1 and wanted.get(end) != start]
    # A belt never pushes, so each load that stays holds up the one behind it.
    while held := [start for start in free if wanted[start] in occupied and wanted[start] not in free]:
        free = [start for start in free if start not in held]
    return free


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
    gears = game.board.gears
    turns = (
        Move(robot.seat, robot.square, robot.facing.turned(gears[robot.square]))
        for robot in game.on_board()
        if robot.square in gears
    )
    yield from _move_steadily(game, Cause.GEAR, turns)


def _move_steadily(game: Game, cause: Cause, moves: Iterable[Move]) -> Rule:
    """Leaves out the turns that a robot resists."""
    steadied = []
    for each in moves:
        robot = game.robot(each.seat)
        if each.facing != robot.facing and (
            gyro := next((one for one in game.amendments(robot) if one.holds_steady(robot)), None)
        ):
            yield OptionUsed(robot.seat, gyro.name)
            if each.square != robot.square:
                steadied.append(Move(robot.seat, each.square, robot.facing))
        else:
            steadied.append(each)
    yield from move(game, cause, steadied)
