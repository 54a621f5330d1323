"""Random positions, in which the search then looks for a puzzle."""

from msgspec.structs import replace

from roborally.courses import editing
from roborally.courses.generator.rng import Rng
from roborally.engine.board import Belt, Board, Dock, Gear, Laser, Pit, Pusher, Tile, Wall
from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.geometry import Direction, Square
from roborally.engine.state import FULL_HAND
from roborally.puzzles.grades import Grade
from roborally.puzzles.position import Position, Rival
from roborally.puzzles.puzzle import Goal
from roborally.puzzles.solver import play

WAYS = tuple(Direction)
PUSHER_PHASES = ((1, 3, 5), (2, 4), (1, 3, 5), (2, 4), (2,), (3,), (4,))
RIVAL_DAMAGE = (0, 0, 0, 6, 7, 8)  # where it is to be wrecked
TRIES_FOR_A_PROGRAM = 30


def sketch(grade: Grade, goal: Goal, rng: Rng) -> Position | None:
    """A position with no hand and no flag yet. The player's damage suits a hand of the grade's size."""
    board = _board(grade, goal, rng)
    squares = rng.shuffled(square for square in board.squares() if _suits_a_robot(board, square))
    if len(squares) <= grade.rivals:
        return None
    docks = tuple(Dock(square, rng.pick(WAYS)) for square in squares[: 1 + grade.rivals])
    position = Position(replace(board, docks=docks), (), damage=FULL_HAND - grade.hand_for(goal))
    for dock in docks[1:]:
        if not (rival := _rival(position, dock, rng.pick(RIVAL_DAMAGE) if goal == "wreck" else 0, rng)):
            return None
        position = position._replace(rivals=(*position.rivals, rival))
    return position


def _suits_a_robot(board: Board, square: Square) -> bool:
    """A robot there must hide nothing: no wall, and no tile but a belt that goes on beyond it."""
    tile = board.tile(square)
    is_evident = not tile or (isinstance(tile, Belt) and board.tile(square.step(tile.toward)) == tile)
    return is_evident and not any(board.has_wall(square, side) for side in WAYS)


def squares_for_a_flag(board: Board) -> set[Square]:
    """Where a flag would hide nothing."""
    taken = {
        each.square for each in list[Dock | Laser | Pusher]((*board.docks, *board.lasers, *board.pushers))
    }
    return {square for square in board.squares() if not board.tile(square) and square not in taken}


def _rival(position: Position, dock: Dock, damage: int, rng: Rng) -> Rival | None:
    """One that visits at least five squares, and survives if it is left alone."""
    alone = Position(replace(position.board, docks=(dock,)), (), damage=damage)
    taken = {card for rival in position.rivals for card in rival.program}
    for _ in range(TRIES_FOR_A_PROGRAM):
        program = tuple(rng.shuffled(card for card in ALL_CARDS if card not in taken)[:REGISTERS])
        robots = [moment.state.robots[0] for moment in play(alone, program)]
        if robots[-1].on_board and len({robot.square for robot in robots}) >= REGISTERS:
            return Rival(program, damage)
    return None


def _board(grade: Grade, goal: Goal, rng: Rng) -> Board:
    """Where the goal is to survive, it has more pits."""
    side = grade.side
    board = Board(side, side, ((None,) * side,) * side, flags=(), docks=())
    for _ in range(grade.belts):
        board = editing.lay(board, _belt(board, rng))
    floor = rng.shuffled(square for square in board.squares() if not board.tile(square))
    pits = grade.pits * 2 if goal == "survive" else grade.pits
    tiles: list[Tile] = [*[Pit()] * pits, *(Gear(rng.pick((-1, 1))) for _ in range(grade.gears))]
    board = editing.lay(board, dict(zip(floor, tiles, strict=False)))
    free = floor[len(tiles) :]
    for square in free[: grade.pushers]:
        if toward := _aim_for_a_fixture(board, square, rng):
            board = editing.hang(board, Pusher(square, toward, rng.pick(PUSHER_PHASES)))
    for square in free[grade.pushers :][: grade.lasers]:
        if toward := _aim_for_a_fixture(board, square, rng):
            board = editing.hang(board, Laser(square, toward))
    walls = [
        Wall(square, way) for square in board.squares() for way in WAYS if _suits_a_wall(board, square, way)
    ]
    for wall in rng.shuffled(walls)[: grade.walls]:
        board = editing.add_wall(board, wall)
    return board


def _belt(board: Board, rng: Rng) -> dict[Square, Tile]:
    """A run with bends, which ends at the edge, or before it would meet a belt head on."""
    square, toward, express = rng.pick(list(board.squares())), rng.pick(WAYS), rng.one_in(3)
    run: dict[Square, Tile] = {}
    for _ in range(rng.between(3, 6)):
        if not board.contains(square) or board.tile(square) or square in run:
            break
        if run and (rng.one_in(3) or not board.contains(square.step(toward))):
            toward = toward.turned(rng.pick((-1, 1)))
        if isinstance(ahead := board.tile(square.step(toward)), Belt) and ahead.toward == toward.opposite:
            break
        run[square] = Belt(toward, express)
        square = square.step(toward)
    return run if len(run) > 1 else {}


def _aim_for_a_fixture(board: Board, square: Square, rng: Rng) -> Direction | None:
    """A random way with room ahead, unless the wall that a pusher or a laser hangs on would block a belt."""
    toward = next((way for way in rng.shuffled(WAYS) if board.line_of_sight(square, way)), None)
    return toward if toward and not _blocks_a_belt(board, square, toward.opposite) else None


def _blocks_a_belt(board: Board, square: Square, side: Direction) -> bool:
    return board.belts.get(square) == side or board.belts.get(square.step(side)) == side.opposite


def _suits_a_wall(board: Board, square: Square, side: Direction) -> bool:
    """A wall must not block a belt, a pusher or a laser."""
    fixtures = list[Laser | Pusher]((*board.lasers, *board.pushers))
    fronts = {Wall(each.square, each.toward) for each in fixtures}
    wall = Wall(square, side)
    return not (
        board.is_fatal(square) or _blocks_a_belt(board, square, side) or fronts & {wall, wall.other_face}
    )
