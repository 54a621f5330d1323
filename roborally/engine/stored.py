"""Whether a state from a file or another computer is one that the rules can take up."""

from roborally.engine.board import Board
from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.state import FATAL_DAMAGE, Robot, State


def can_take_up(state: State, board: Board, seats: int) -> bool:
    """That is, just after a deal, or at the end of the race."""
    cards = [*state.deck, *state.discards, *(card for robot in state.robots for card in robot.cards)]
    squares = [robot.square for robot in state.robots if robot.on_board]
    if state.result:
        is_in_order = sorted(state.result.places) == list(range(seats)) and {*state.result.winners} <= {
            *range(seats)
        }
    else:
        is_in_order = not state.wrecks and all(map(_is_dealt, state.robots))
    return (
        is_in_order
        and [robot.seat for robot in state.robots] == list(range(seats))
        and sorted(cards) == list(ALL_CARDS)
        and len(set(squares)) == len(squares)
        and all(_is_sound(robot, board) for robot in state.robots)
    )


def _is_sound(robot: Robot, board: Board) -> bool:
    return (
        0 <= robot.damage < FATAL_DAMAGE
        and 0 <= robot.flags <= len(board.flags)
        and len(robot.registers) == REGISTERS
        and not board.is_fatal(robot.archive)
        and not (robot.on_board and board.is_fatal(robot.square))
    )


def _is_dealt(robot: Robot) -> bool:
    filled = [register for register, card in enumerate(robot.registers) if card is not None]
    can_program = not robot.running or len(robot.hand) + len(filled) >= REGISTERS
    return filled == list(robot.locked) and can_program and robot.on_board == robot.racing
