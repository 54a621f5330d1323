"""Who leads while a race is still on. It is for showing, and decides nothing."""

from collections import deque
from functools import lru_cache

from roborally.engine.board import Board
from roborally.engine.geometry import Direction, Square
from roborally.engine.objectives import objectives, progress
from roborally.engine.state import Robot, State
from roborally.engine.variants.rotating_boards import board_at


def live_places(board: Board, state: State) -> tuple[int, ...]:
    """Each seat's place, from 1: by flags, and then by the steps to the next. A team has its best robot's."""
    ranked = sorted(state.robots, key=lambda robot: _rank(board, state, robot))
    sides = list(dict.fromkeys(map(_side, ranked)))
    return tuple(sides.index(_side(robot)) + 1 for robot in state.robots)


def _side(robot: Robot) -> int:
    return robot.seat if robot.team is None else robot.team


def _rank(board: Board, state: State, robot: Robot) -> tuple[object, ...]:
    """The lowest leads. With no flags to count, it is the side with the most lives left."""
    if robot.finished:
        return 0, robot.last_touch, robot.dock
    if not board.flags:
        lives = sum(each.lives or 0 for each in state.robots if each.racing and each.sides_with(robot))
        return 1, not robot.racing, -lives, robot.damage, robot.dock
    flags = sum(progress(board, state, robot))
    return 1, -flags, not robot.racing, _steps_to_go(board, state, robot), robot.last_touch, robot.dock


def _steps_to_go(board: Board, state: State, robot: Robot) -> int:
    """A wreck counts from its archive, where it will re-enter."""
    lying, out_of_reach = board_at(board, state), board.width * board.height
    start = robot.square if robot.on_board else robot.archive
    ways = (
        _steps_to(lying, each.square).get(start, out_of_reach) for each in objectives(lying, state, robot)
    )
    return min(ways, default=out_of_reach)


@lru_cache(maxsize=32)
def _steps_to(board: Board, goal: Square) -> dict[Square, int]:
    """From each square that has a way there, round walls and pits."""
    steps, frontier = {goal: 0}, deque([goal])
    while frontier:
        square = frontier.popleft()
        for side in Direction:
            beside = square.step(side)
            if not (beside in steps or board.has_wall(square, side) or board.is_fatal(beside)):
                steps[beside] = steps[square] + 1
                frontier.append(beside)
    return steps
