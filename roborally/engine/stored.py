"""Whether a state from a file or another computer is one that the rules can take up."""

from roborally.engine.board import Board
from roborally.engine.cards import ALL_CARDS, REGISTERS
from roborally.engine.options import OPTIONS
from roborally.engine.orders import possible_orders
from roborally.engine.state import FATAL_DAMAGE, Robot, State
from roborally.engine.variants import team_count
from roborally.engine.variants.rotating_boards import board_at


def can_take_up(state: State, board: Board, seats: int) -> bool:
    """That is, just after a deal, or at the end of the race."""
    cards = [*state.deck, *state.discards, *(card for robot in state.robots for card in robot.cards)]
    squares = [robot.square for robot in state.robots if robot.on_board]
    return (
        [robot.seat for robot in state.robots] == list(range(seats))
        and (_is_over(state) if state.result else _is_dealt(state))
        and sorted(cards) == list(ALL_CARDS)
        and len(set(squares)) == len(squares)
        and _has_sound_options(state)
        and _fits_course_rules(state, board)
        and all(_is_sound(robot, board, state) for robot in state.robots)
    )


def _is_over(state: State) -> bool:
    seats, result = range(len(state.robots)), state.result
    return bool(result and sorted(result.places) == list(seats) and {*result.winners} <= {*seats})


def _is_dealt(state: State) -> bool:
    waiting = [robot.seat for robot in state.robots if robot.racing and not robot.on_board]
    return sorted(state.wrecks) == waiting and all(map(_can_program, state.robots))


def _can_program(robot: Robot) -> bool:
    if not robot.racing:
        return not (robot.on_board or robot.cards_in_play)
    filled = [register for register, card in enumerate(robot.registers) if card is not None]
    has_cards = not robot.running or len(robot.hand) + len(filled) >= REGISTERS
    is_unmarked = all(mark.lasting for mark in robot.marks)
    return filled == list(robot.locked) and has_cards and is_unmarked


def _has_sound_options(state: State) -> bool:
    held = [each for robot in state.robots for each in robot.options]
    names = [*state.option_deck, *(each.name for each in held)]
    return (
        len(OPTIONS.keys() & names) == len(names)
        and all(0 <= each.worn < (OPTIONS[each.name].uses or 1) for each in held)
        and all(order in possible_orders(name) for robot in state.robots for name, order in robot.orders)
    )


def _fits_course_rules(state: State, board: Board) -> bool:
    seats, teams = range(len(state.robots)), team_count(board, len(state.robots))
    return (
        all(robot.team == (robot.seat % teams if teams else None) for robot in state.robots)
        and len(state.turns) < 4 * len(board.panels) + 1
        and all(0 <= panel < len(board.panels) for panel in state.turns)
        and tuple(flag.start for flag in state.flags) in ((), board.flags)
        and all(flag.carrier in (None, *seats) for flag in state.flags)
        and all(mark.by in (None, *seats) for robot in state.robots for mark in robot.marks)
    )


def _is_sound(robot: Robot, board: Board, state: State) -> bool:
    return (
        (0 <= robot.damage < FATAL_DAMAGE or robot.retired)
        and 0 <= robot.flags <= len(board.flags)
        and len(robot.registers) == REGISTERS
        and len({*robot.pins} & {*range(REGISTERS)}) == len(robot.pins) <= robot.damage
        and all(pair.register in range(REGISTERS) for pair in robot.pairs)
        and board.contains(robot.archive)
        and not (robot.on_board and board_at(board, state).is_fatal(robot.square))
    )
