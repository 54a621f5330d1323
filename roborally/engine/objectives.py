"""What a robot is after under the course's rules, and how far it has got."""

from collections.abc import Iterable

from roborally.engine.amendments import Objective
from roborally.engine.board import Board
from roborally.engine.game import flag_squares
from roborally.engine.state import Robot, Seat, State
from roborally.engine.variants import COURSE_RULES
from roborally.engine.variants.capture_the_flag import is_carrying

__all__ = [
    "Objective",
    "awaits_placing",
    "counts_flags_in_order",
    "has_archive",
    "is_carrying",
    "objectives",
    "place_of",
    "progress",
]


def objectives(board: Board, state: State, robot: Robot) -> list[Objective]:
    """The nearest first. A robot that no longer races has none."""
    if state.result or not robot.racing:
        return []
    found = _next_flag(board, state, robot)
    for name in board.rules:
        found = COURSE_RULES[name].objectives(board, state, robot, found)
    return sorted(found, key=lambda each: robot.square.steps_to(each.square))


def _next_flag(board: Board, state: State, robot: Robot) -> Iterable[Objective]:
    """A flag that has fallen will come back where it started."""
    if robot.flags < len(board.flags):
        square = flag_squares(board, state)[robot.flags] or board.flags[robot.flags]
        yield Objective(square, "next_flag", robot.flags + 1)


def progress(board: Board, state: State, robot: Robot) -> tuple[bool, ...]:
    """For each flag that the robot needs, whether it or its team has that one."""
    found = tuple(flag < robot.flags for flag in range(len(board.flags)))
    for name in board.rules:
        found = COURSE_RULES[name].progress(state, robot, found)
    return found


def counts_flags_in_order(board: Board) -> bool:
    return bool(board.flags) and all(COURSE_RULES[name].counts_flags_in_order for name in board.rules)


def awaits_placing(state: State, robot: Robot) -> bool:
    """It is off the board without being a wreck: before the first round, or after a tag."""
    return robot.racing and not robot.on_board and robot.seat not in state.wrecks


def has_archive(state: State, robot: Robot) -> bool:
    """A robot that has yet to be placed has none."""
    return robot.racing and (robot.on_board or state.round > 0)


def place_of(state: State, seat: Seat) -> int:
    """From 1, in a race that has ended. Teammates share a place, and so do joint winners."""
    assert state.result
    if any(state.robots[seat].sides_with(state.robots[each]) for each in state.result.winners):
        return 1
    robots = [state.robots[each] for each in state.result.places]
    if (team := state.robots[seat].team) is not None:
        return list(dict.fromkeys(each.team for each in robots)).index(team) + 1
    return state.result.places.index(seat) + 1
