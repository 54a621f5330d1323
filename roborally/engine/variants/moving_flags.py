"""Belts carry the flags, and the archives that were made on them."""

from roborally.engine.amendments import CourseRule
from roborally.engine.events import Cause, Event
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Square
from roborally.engine.machinery import carried_together, running_belts
from roborally.engine.option_events import FlagsSetOut
from roborally.engine.state import Flag, State


def _put(state: State, flag: int, square: Square | None) -> State:
    for robot in state.robots:
        if robot.archive_flag == flag:
            state = state.with_robot(robot.seat, archive=square or state.flags[flag - 1].start)
    return state.with_flag(flag, square=square)


class FlagsCarried(Event, frozen=True):
    cause: Cause
    moves: tuple[tuple[int, Square], ...]  # each a flag, from 1, and where it goes

    def apply(self, state: State) -> State:
        for flag, square in self.moves:
            state = _put(state, flag, square)
        return state


class FlagFell(Event, frozen=True):
    flag: int

    def apply(self, state: State) -> State:
        return _put(state, self.flag, None)


class FlagRestored(Event, frozen=True):
    flag: int

    def apply(self, state: State) -> State:
        return _put(state, self.flag, state.flags[self.flag - 1].start)


class MovingFlags(CourseRule):
    """Belts carry the flags, which hold each other up as robots do. One that falls is soon back."""

    name = "moving_flags"

    def set_up(self, game: Game) -> Rule:
        if not game.state.flags:
            yield FlagsSetOut(tuple(Flag(square, square) for square in game.board.flags))

    def begin_phase(self, game: Game) -> Rule:
        for number, flag in enumerate(game.state.flags, 1):
            if not flag.square:
                yield FlagRestored(number)

    def after_belts(self, game: Game, cause: Cause) -> Rule:
        belts, squares = running_belts(game.board, cause), game.flag_squares()
        wanted = {square: square.step(belts[square]) for square in squares if square and square in belts}
        free = carried_together(wanted, squares)
        moves = tuple(
            (number, wanted[square]) for number, square in enumerate(squares, 1) if square and square in free
        )
        if moves:
            yield FlagsCarried(cause, moves)
        for number, square in moves:
            if game.board.is_fatal(square):
                yield FlagFell(number)

    def anchor(self, game: Game, square: Square) -> int:
        return next((number for number, flag in enumerate(game.state.flags, 1) if flag.square == square), 0)
