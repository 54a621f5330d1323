"""A touch claims a flag for the team, and the team that holds them all wins."""

from collections.abc import Iterable, Sequence

from roborally.engine.amendments import Objective
from roborally.engine.board import Board
from roborally.engine.events import Event
from roborally.engine.flags import reach_for, touching
from roborally.engine.game import Game, Rule
from roborally.engine.geometry import Square
from roborally.engine.option_events import FlagsSetOut
from roborally.engine.state import Flag, Robot, Seat, State
from roborally.engine.variants.teams import Team, TeamGame


class FlagClaimed(Event, frozen=True):
    seat: Seat
    flag: int  # from 1

    def apply(self, state: State) -> State:
        return state.with_flag(self.flag, team=state.robots[self.seat].team)


class FlagControl(TeamGame):
    """A team game, won by holding every flag at once."""

    name = "flag_control"
    counts_flags_in_order = False

    def set_up(self, game: Game) -> Rule:
        yield FlagsSetOut(tuple(Flag(square, square) for square in game.board.flags))

    def earns_flags(self, robot: Robot) -> bool:
        return False

    def wanted_flags(self, game: Game, robot: Robot) -> Sequence[Square]:
        occupants = game.occupants()
        return [
            flag.start for flag in game.state.flags if flag.team != robot.team and flag.start not in occupants
        ]

    def after_flags(self, game: Game) -> Rule:
        # Settled beforehand, since a claim changes what a robot would reach for.
        touches = [(flag, next(touching(game, flag.square), None)) for flag in game.state.flags]
        for number, (flag, robot) in enumerate(touches, 1):
            if robot and flag.square and robot.team != flag.team:
                yield from reach_for(game, robot, flag.square)
                yield FlagClaimed(robot.seat, number)

    def score(self, game: Game, team: Team) -> int:
        return sum(flag.team == team[0].team for flag in game.state.flags)

    def has_won(self, game: Game, team: Team) -> bool:
        return self.score(game, team) == len(game.board.flags)

    def objectives(
        self, board: Board, state: State, robot: Robot, usual: Iterable[Objective]
    ) -> Iterable[Objective]:
        for number, flag in enumerate(state.flags, 1):
            if flag.team != robot.team:
                yield Objective(flag.start, "claim", number)

    def progress(self, state: State, robot: Robot, usual: tuple[bool, ...]) -> tuple[bool, ...]:
        return tuple(flag.team == robot.team for flag in state.flags) or usual
